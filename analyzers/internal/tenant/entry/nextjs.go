package entry

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

var nextJS = &framework{language: flow.TypeScript, file: (*Finder).nextJS,
	claims: func(file string) bool {
		return stem(file) == "route" && below(file, "app") != "" || below(file, "pages/api") != ""
	},
	marks: []string{"use server", "getServerSideProps", "export default async function"}}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// below returns the part of a path that follows a folder, with a slash before it, or nothing.
func below(file, folder string) string {
	if _, rest, ok := strings.Cut("/"+file, "/"+folder+"/"); ok {
		return "/" + rest
	}
	return ""
}

// routeGroup matches the folders that organise routes and are no part of their paths.
var routeGroup = regexp.MustCompile(`/(\([^/]*\)|@[^/]*)`)

func folderRoute(rest string) string {
	return "/" + strings.TrimPrefix(routeGroup.ReplaceAllString(path.Dir(rest), ""), "/")
}

func (f *Finder) nextJS(file *flow.File) {
	inApp, inPages := below(file.Path, "app"), below(file.Path, "pages")
	page := rooted(strings.TrimSuffix(strings.TrimSuffix(inPages, path.Ext(inPages)), "/index"))
	f.inlineActions(file)
	first := len(f.points)
	switch name := stem(file.Path); {
	case runsOnServer(file.Root):
		f.serverActions(file)
	case inApp != "" && name == "route":
		for _, verb := range verbs {
			f.exportedRoute(file, verb, verb, folderRoute(inApp), func(v *Visit) []*flow.Value { return slices.Insert(props(v), 0, v.request) })
		}
	case inApp != "" && (name == "page" || name == "layout"):
		f.exportedRoute(file, "default", "GET", folderRoute(inApp), props)
		f.exportedRoute(file, "generateMetadata", "GET", folderRoute(inApp), props)
	case strings.HasPrefix(inPages, "/api/"):
		f.exportedRoute(file, "default", anyMethod, page, func(v *Visit) []*flow.Value { return []*flow.Value{v.request, v.response} })
	case inPages != "":
		f.exportedRoute(file, "getServerSideProps", "GET", page, func(v *Visit) []*flow.Value { return []*flow.Value{v.context} })
	}
	folder := "pages"
	if inApp != "" {
		folder = "app"
	}
	for _, point := range f.points[first:] {
		if point.File == file && strings.HasPrefix(point.Path, "/") {
			f.screened(point, folder)
		}
	}
}

// exportedRoute adds the route that a module's export serves, if it has that export.
func (f *Finder) exportedRoute(module *flow.File, name, method, route string, arguments func(*Visit) []*flow.Value) {
	handler, file, n := f.exported(module, name)
	if handler == nil {
		return
	}
	point := f.add(&Point{Method: method, Path: route, File: file, Node: n, serve: func(v *Visit) *flow.Value { return v.Call(handler, arguments(v)...) }})
	for wrapper := n.Value; wrapper.Is(code.Call) && len(wrapper.Items) > 0; wrapper = wrapper.Items[0] {
		point.Before = append(point.Before, wrapper.LastName())
	}
}

// serverActions adds each export of a module as a route whose arguments are the request's.
func (f *Finder) serverActions(file *flow.File) {
	for _, unit := range Units(file) {
		if unit.Class != nil || !isExported(file, unit.Node) {
			continue
		}
		action := unit.value(f.Evaluator)
		if !f.taken[action.Node] && f.isFunction(action) {
			f.add(&Point{Method: "POST", Path: unit.Name, File: file, Node: unit.Node, serve: func(v *Visit) *flow.Value { return v.byType(action) }})
		}
	}
}

// props returns what a page is given.
func props(v *Visit) []*flow.Value {
	return []*flow.Value{v.NewObject(map[string]*flow.Value{"params": v.input("params"), "searchParams": v.input("query")})}
}

func runsOnServer(body *code.Node) bool {
	return body.Is(code.Block) && body.Item(0).Is(code.String) && body.Items[0].Text == "use server"
}

// inlineActions adds the functions that open with "use server". One within a component runs after
// that component, since it closes over what the component was given and has checked.
func (f *Finder) inlineActions(file *flow.File) {
	if runsOnServer(file.Root) || !strings.Contains(file.Source, "use server") {
		return
	}
	for _, unit := range Units(file) {
		name := unit.Name
		unit.Node.Walk(func(n *code.Node) bool {
			if n.Kind == code.Variable || n.Kind == code.Function && n.Text != "" {
				name = n.Text
			}
			if n.Kind == code.Function && runsOnServer(n.Body) {
				f.add(&Point{Method: "POST", Path: name, File: file, Node: n, serve: func(v *Visit) *flow.Value { return v.inlineAction(unit, n) }})
			}
			return true
		})
	}
}

func (v *Visit) inlineAction(unit Unit, action *code.Node) *flow.Value {
	if unit.Body() == action.Body {
		return v.byType(unit.value(v.Evaluator))
	}
	v.layer(false, func() { v.Call(unit.value(v.Evaluator), props(v)...) })
	if i := slices.IndexFunc(v.Closures(), func(closure *flow.Value) bool { return closure.Node == action }); i >= 0 {
		return v.byType(v.Closures()[i])
	}
	return v.byType(v.Eval(unit.File, action))
}
