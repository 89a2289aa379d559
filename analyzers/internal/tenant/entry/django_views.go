package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// An action is one that DRF's own classes give a view, if the name of a base has its word.
type action struct {
	name, method, word string
	isDetail           bool
}

var actions = []action{
	{"list", "GET", "List", false}, {"create", "POST", "Create", false}, {"retrieve", "GET", "Retrieve", true},
	{"update", "PUT", "Update", true}, {"partial_update", "PATCH", "Update", true}, {"destroy", "DELETE", "Destroy", true},
}

func inherits(e *flow.Evaluator, class *flow.Value, a action) bool {
	return slices.ContainsFunc(e.ExternalBases(class), func(base flow.Import) bool {
		return strings.Contains(base.Name, a.word) && !isFrom(base.Specifier, "django") || base.Name == "ModelViewSet" ||
			base.Name == "ReadOnlyModelViewSet" && (a.word == "List" || a.word == "Retrieve")
	})
}

func (f *Finder) defines(class *flow.Value, method string) bool {
	return slices.ContainsFunc(f.Lineage(class), func(ancestor *flow.Value) bool {
		return slices.ContainsFunc(ancestor.Node.Body.Items, func(member *code.Node) bool { return member.Text == method })
	})
}

func (f *Finder) viewSet(class *flow.Value, path string, add djangoAdder) {
	path = strings.TrimSuffix(path, "/") + "/"
	under := func(isDetail bool) string { return path + map[bool]string{true: "{pk}/"}[isDetail] }
	for _, a := range actions {
		if f.defines(class, a.name) || inherits(f.Evaluator, class, a) {
			f.viewRoute(class, a.name, a.method, under(a.isDetail), add)
		}
	}
	for _, owner := range f.Lineage(class) {
		for _, method := range owner.Node.Body.Items {
			if spelled := decorator(method, func(name string) bool { return name == "action" }); spelled != nil {
				extra := f.Eval(owner.File, spelled)
				for _, verb := range f.methodsOf(extra) {
					f.viewRoute(class, method.Text, verb, under(!extra.Keyword("detail").IsEmpty())+f.text(extra.Keyword("url_path"), method.Text)+"/", add)
				}
			}
		}
	}
}

func (f *Finder) classView(class, mapping *flow.Value, path string, add djangoAdder) {
	if mapping.Is(flow.Object) {
		for _, pair := range f.Items(mapping) {
			f.viewRoute(class, f.text(pair.Of, ""), strings.ToUpper(pair.Name), path, add)
		}
		return
	}
	for _, verb := range verbs {
		inherited := slices.ContainsFunc(actions, func(a action) bool { return a.method == verb && inherits(f.Evaluator, class, a) })
		if handler := strings.ToLower(verb); inherited || f.defines(class, handler) || f.answersGenerically(class, verb) {
			f.viewRoute(class, handler, verb, path, add)
		}
	}
}

func (f *Finder) viewRoute(class *flow.Value, handler, method, path string, add djangoAdder) {
	instance := f.Instantiate(class)
	if allowed := f.Resolve(f.Member(instance, "http_method_names")); allowed.Is(flow.List) &&
		!slices.ContainsFunc(allowed.Items, func(name *flow.Value) bool { return strings.EqualFold(name.Name, method) }) {
		return
	}
	point := add(method, path, func(v *Visit) *flow.Value {
		w := &view{Visit: v, class: class, self: v.Instantiate(class), handler: handler}
		v.library = w.inherited
		v.SetField(v.request, "method", &flow.Value{Kind: flow.String, Name: method})
		v.SetField(w.self, "action", &flow.Value{Kind: flow.String, Name: handler})
		v.SetField(w.self, "request", v.request)
		v.SetField(w.self, "kwargs", v.input("params"))
		return w.send("dispatch", v.request, v.keywords())
	})
	permissions := f.Resolve(f.Member(instance, "permission_classes"))
	if permissions.Is(flow.List) {
		f.describe(point, f.list(permissions)...)
	}
	point.Open = slices.Contains(point.Before, "AllowAny") || permissions.Is(flow.List) && len(permissions.Items) == 0
	f.describeDecorators(point, firstOf(f.Methods(instance, handler)))
	point.SignedIn = point.SignedIn || slices.ContainsFunc(f.ExternalBases(class), func(base flow.Import) bool {
		return strings.HasSuffix(base.Name, "RequiredMixin") || isFrom(base.Specifier, "rest_framework") && !point.Open
	})
}

// A view stands in for the methods that a class inherits from Django and DRF.
type view struct {
	*Visit
	class, self *flow.Value
	handler     string
}

func (w *view) send(method string, arguments ...*flow.Value) *flow.Value {
	return w.Send(w.self, method, arguments...)
}

func (w *view) inherited(call *flow.Value) *flow.Value {
	if call.Of != w.self {
		return w.serializer(call)
	}
	switch call.Name {
	case "dispatch":
		w.send("initial", w.request, w.keywords())
		if test := w.Methods(w.self, "test_func"); len(test) > 0 {
			w.demand(func() *flow.Value { return w.Call(test[0]) })
		}
		return w.send(w.handler, w.request, w.keywords())
	case "initial":
		return w.send("check_permissions", w.request)
	case "check_permissions":
		w.permit(w.list(w.send("get_permissions")), "has_permission", w.request, w.self)
	case "check_object_permissions":
		w.permit(w.list(w.send("get_permissions")), "has_object_permission", w.request, w.self, cmp.Or(call.Item(1), &flow.Value{}))
	case "get_permissions":
		return w.Member(w.self, "permission_classes")
	case "get_queryset":
		if declared := w.Member(w.self, "queryset"); declared.Kind != flow.Member {
			return declared
		}
		return w.allOfModel()
	case "filter_queryset":
		return w.filtered(cmp.Or(call.Item(0), &flow.Value{}))
	case "paginate_queryset":
		return call.Item(0)
	case "get_object":
		return w.object()
	case "get_serializer_context":
		return w.NewObject(map[string]*flow.Value{"request": w.request, "view": w.self})
	case "get_serializer":
		context := w.NewObject(map[string]*flow.Value{"context": w.send("get_serializer_context")})
		return w.Call(w.send("get_serializer_class"), append(slices.Clone(call.Items), context.Items...)...)
	case "get_serializer_class":
		return w.Member(w.self, "serializer_class")
	default:
		return w.perform(call)
	}
	return &flow.Value{}
}

func (w *view) list(v *flow.Value) []*flow.Value {
	if v = w.Resolve(v); v.Is(flow.Member) {
		return nil
	}
	return w.Items(v)
}

func (w *view) filtered(rows *flow.Value) *flow.Value {
	for _, backend := range w.list(w.Member(w.self, "filter_backends")) {
		if backend = w.Resolve(backend); backend.Kind == flow.Class {
			rows = cmp.Or(w.Call(firstOf(w.Methods(w.Instantiate(backend), "filter_queryset")), w.request, rows, w.self), rows)
		}
	}
	return rows
}

func (w *view) object() *flow.Value {
	constant := func(name, otherwise string) string {
		text, _ := w.Constant(w.Member(w.self, name))
		return cmp.Or(text, otherwise)
	}
	field := constant("lookup_field", "pk")
	parameter := constant("lookup_url_kwarg", constant("pk_url_kwarg", field))
	if slug := constant("slug_url_kwarg", "slug"); !strings.Contains(w.Path(), parameter+">") && strings.Contains(w.Path(), slug+">") && isGeneric(w.Evaluator, w.class, "View") {
		field, parameter = constant("slug_field", "slug"), slug
	}
	lookup := w.NewObject(map[string]*flow.Value{field: w.input("params", parameter)})
	row := w.Send(w.send("filter_queryset", w.send("get_queryset")), "get", lookup.Items...)
	w.send("check_object_permissions", w.request, row)
	return row
}

// perform runs the actions, and the verbs that lead to them.
func (w *view) perform(call *flow.Value) *flow.Value {
	data := w.NewObject(map[string]*flow.Value{"data": w.input("data")}).Items[0]
	switch call.Name {
	case "list":
		return w.Send(w.send("filter_queryset", w.send("get_queryset")), "iterator")
	case "retrieve":
		return w.send("get_object")
	case "create":
		return w.save("perform_create", data)
	case "update", "partial_update":
		return w.save("perform_update", w.send("get_object"), data)
	case "destroy":
		return w.send("perform_destroy", w.send("get_object"))
	case "perform_create", "perform_update":
		return w.Send(cmp.Or(call.Item(0), &flow.Value{}), "save")
	case "perform_destroy":
		return w.Send(cmp.Or(call.Item(0), &flow.Value{}), "delete")
	}
	for _, a := range actions {
		if strings.EqualFold(a.method, call.Name) && inherits(w.Evaluator, w.class, a) {
			return w.send(a.name, w.request, w.keywords())
		}
	}
	return w.generic(call.Name)
}

func (w *view) save(hook string, arguments ...*flow.Value) *flow.Value {
	serializer := w.send("get_serializer", arguments...)
	w.Send(serializer, "is_valid")
	w.send(hook, serializer)
	return serializer
}
