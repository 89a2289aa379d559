package entry

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// Django's URL patterns, and the routers of Django REST framework.
var django = &framework{language: flow.Python, call: (*Finder).djangoCall, file: (*Finder).djangoFile, finish: (*Finder).djangoURLs,
	modules: []string{"django.urls", "django.conf.urls", "rest_framework.routers"}, marks: []string{"urlpatterns"},
	claims: func(file string) bool { return stem(file) == "settings" || strings.Contains(file, "/settings/") }}

type djangoState struct {
	// patterns are the calls of path and of a router's register, and prefixes what includes put before them.
	patterns   []*flow.Value
	prefixes   map[*flow.Value]*flow.Value
	middleware []*flow.Value
}

var djangoPatterns = words("path re_path url")

func (f *Finder) djangoCall(call *flow.Value) *flow.Value {
	isPattern := djangoPatterns[call.Name] && isFrom(f.Library(call), "django")
	if len(call.Items) < 2 || !isPattern && (call.Name != "register" || !f.Resolve(call.Items[0]).Is(flow.String) || !f.Resolve(call.Items[1]).Is(flow.Class)) {
		return nil
	}
	f.patterns = append(f.patterns, call)
	return call
}

// djangoFile reads the project's own classes from the setting MIDDLEWARE.
func (f *Finder) djangoFile(file *flow.File) {
	if file.Declaration("MIDDLEWARE") == nil || f.middleware != nil {
		return
	}
	for _, dotted := range f.list(f.Global(file, "MIDDLEWARE")) {
		if at := strings.LastIndexByte(dotted.Name, '.'); at > 0 {
			if module := f.pythonModule(dotted.Name[:at], file); module != nil {
				f.middleware = append(f.middleware, f.Global(module, dotted.Name[at+1:]))
			}
		}
	}
}

// pythonModule finds the file of a dotted name that lies nearest to another.
func (f *Finder) pythonModule(dotted string, near *flow.File) *flow.File {
	best, tail := "", "/"+strings.ReplaceAll(dotted, ".", "/")
	for _, ending := range []string{tail + ".py", tail + "/__init__.py"} {
		for _, file := range f.Called(path.Base(ending)) {
			if root, ok := strings.CutSuffix("/"+file, ending); ok && (best == "" || strings.HasPrefix("/"+near.Path, root)) {
				best = file
			}
		}
	}
	if best == "" {
		return nil
	}
	return f.File(best)
}

func (f *Finder) djangoURLs() {
	defer func() { f.patterns = nil }()
	f.prefixes = map[*flow.Value]*flow.Value{}
	for i := 0; i != len(f.patterns); i++ { // following an include may find more
		if view := f.Resolve(f.patterns[i].Items[1]); view.Is(flow.Call) && view.Name == "include" || view.Is(flow.List) {
			f.include(f.patterns[i], cmp.Or(view.Item(0), view))
		}
	}
	for _, pattern := range f.patterns {
		path := ""
		for outer, depth := pattern, 0; outer != nil && depth < 10; outer, depth = f.prefixes[outer], depth+1 {
			own, _ := f.path(outer.Items[0])
			path = strings.Trim(own, "^$") + path
		}
		f.djangoView(pattern, "/"+path, f.Resolve(pattern.Items[1]))
	}
}

// include notes that a pattern is the prefix of others.
func (f *Finder) include(outer, included *flow.Value) {
	if included = f.Resolve(included); included.Kind == flow.String {
		module := f.pythonModule(included.Name, outer.File)
		if module == nil {
			return
		}
		included = f.Global(module, "urlpatterns")
	}
	for _, inner := range f.list(included) {
		if inner = f.Resolve(inner); inner.Kind == flow.Call && inner != outer {
			f.prefixes[inner] = outer
		}
		for _, pattern := range f.patterns {
			if inner.Kind == flow.Member && inner.Name == "urls" && pattern.Of != nil && f.Resolve(pattern.Of) == f.Resolve(inner.Of) {
				f.prefixes[pattern] = outer
			}
		}
	}
}

func (f *Finder) djangoView(pattern *flow.Value, path string, view *flow.Value) {
	var wrappers []*flow.Value
	for view.Is(flow.Call) && view.Name != "as_view" && view.Name != "include" && len(view.Items) > 0 { // login_required(view)
		wrappers, view = append(wrappers, cmp.Or(view.Callee(), view)), f.Resolve(view.Items[0])
	}
	add := func(method, path string, serve func(*Visit) *flow.Value) *Point {
		point := f.add(&Point{Method: method, Path: path, File: pattern.File, Node: pattern.Node, serve: func(v *Visit) *flow.Value {
			v.djangoMiddleware()
			return serve(v)
		}})
		f.describe(point, wrappers...)
		return point
	}
	switch {
	case pattern.Name == "register":
		f.viewSet(view, path, add)
	case view.Is(flow.Call) && view.Name == "as_view" && f.Resolve(view.Of).Is(flow.Class):
		f.classView(f.Resolve(view.Of), view.Item(0), path, add)
	case view.Is(flow.Function) && view.Node != nil:
		f.functionView(view, path, add)
	case view.Name != "include" && view.Name != "urls" && view.Kind != flow.List: // a library's view
		add(anyMethod, path, func(*Visit) *flow.Value { return nil })
	}
}

// A djangoAdder adds one route of a pattern.
type djangoAdder func(method, path string, serve func(*Visit) *flow.Value) *Point

func (f *Finder) functionView(view *flow.Value, path string, add djangoAdder) {
	methods, defined := []string{anyMethod}, view.Definition()
	var permissions []*flow.Value
	for _, spelled := range defined.Node.Decorators {
		if spelled.LastName() == "api_view" && spelled.Item(0).Is(code.List) {
			methods = nil
			for _, method := range spelled.Items[0].Items {
				methods = append(methods, strings.ToUpper(method.Text))
			}
		} else if spelled.LastName() == "permission_classes" {
			permissions = f.list(f.Eval(defined.File, spelled.Item(0)))
		}
	}
	for _, method := range methods {
		point := add(method, path, func(v *Visit) *flow.Value {
			v.library = v.serializer
			v.permit(permissions, "has_permission", v.request, &flow.Value{})
			return v.Call(view, v.request, v.keywords())
		})
		f.describeDecorators(point, view)
		f.describe(point, permissions...)
	}
}

func (v *Visit) djangoMiddleware() {
	for _, factory := range v.finder.middleware {
		v.layer(true, func() {
			made := v.Call(factory, v.Native(v.handOn))
			if before := v.Methods(made, "process_request"); len(before) > 0 {
				flaskStyle.layer(v, v.Native(func([]*flow.Value) *flow.Value { return v.Call(before[0], v.request) }))
			} else if made != nil {
				v.Call(made, v.request)
			}
		})
	}
}

// permit demands that each of DRF's permissions grants a request, or an object.
func (v *Visit) permit(permissions []*flow.Value, question string, arguments ...*flow.Value) {
	for _, permission := range permissions {
		switch permission = v.Resolve(permission); {
		case permission.Kind == flow.Operation && permission.Name == "|":
			either := v.Open()
			for _, alternative := range permission.Items {
				v.Rewind(either)
				v.permit([]*flow.Value{alternative}, question, arguments...)
				v.Arrive(either, nil)
			}
			v.Close(either)
		case permission.Kind == flow.Operation && permission.Name == "&":
			v.permit(permission.Items, question, arguments...)
		case permission.Kind == flow.Class:
			permission = v.Instantiate(permission)
			fallthrough
		default:
			v.demand(func() *flow.Value {
				return v.Call(firstOf(v.Methods(permission, question)), slices.Clone(arguments)...)
			})
		}
	}
}
