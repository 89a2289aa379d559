package entry

import (
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
)

var svelteKit = &framework{language: flow.TypeScript, claims: isSvelteKitRoute, file: (*Finder).svelteKit}

func isSvelteKitRoute(file string) bool {
	return strings.HasPrefix(stem(file), "+") && strings.HasSuffix(stem(file), "server") && below(file, "routes") != ""
}

func (f *Finder) svelteKit(file *flow.File) {
	if !isSvelteKitRoute(file.Path) {
		return
	}
	route := folderRoute(below(file.Path, "routes"))
	event := func(v *Visit) []*flow.Value { return []*flow.Value{v.context} }
	first := len(f.points)
	for _, verb := range verbs {
		f.exportedRoute(file, verb, verb, route, event)
	}
	f.exportedRoute(file, "load", "GET", route, event)
	if actions, _, _ := f.exported(file, "actions"); actions != nil {
		for _, action := range f.Items(actions) {
			if action.Kind == flow.Pair && action.Node != nil {
				f.add(&Point{Method: "POST", Path: route + "?/" + action.Name, File: action.File, Node: action.Node,
					serve: func(v *Visit) *flow.Value { return v.Call(action.Of, v.context) }})
			}
		}
	}
	for _, point := range f.points[first:] {
		f.handleHook(point, strings.TrimSuffix(file.Path, "routes"+below(file.Path, "routes")))
	}
}

// handleHook puts the app's handle, or each of a sequence of them, before a route.
func (f *Finder) handleHook(point *Point, folder string) {
	for _, name := range []string{"hooks.server.ts", "hooks.server.js"} {
		if !f.Has(folder + name) {
			continue
		}
		handle, _, _ := f.exported(f.File(folder+name), "handle")
		hooks, serve := f.list(handle), point.serve
		if handle.Is(flow.Call) && handle.Name == "sequence" {
			hooks = handle.Items
		}
		f.describe(point, hooks...)
		point.serve = func(v *Visit) *flow.Value {
			for _, hook := range hooks {
				v.layer(true, func() {
					v.Call(hook, v.NewObject(map[string]*flow.Value{"event": v.context, "resolve": v.Native(v.handOn)}))
				})
			}
			return serve(v)
		}
	}
}
