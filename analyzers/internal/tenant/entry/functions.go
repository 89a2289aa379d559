package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// Alone returns the entry point that a unit is when nothing was seen to call it. Its
// parameters are the request's, but for rows and services. It runs with all the
// closures that it makes and leaves uncalled.
func (f *Finder) Alone(unit Unit, kind Kind) *Point {
	return &Point{Kind: kind, Path: unit.Name, File: unit.File, Node: unit.Node, serve: func(v *Visit) *flow.Value {
		result := v.alone(unit.fresh(v.Evaluator))
		for i := 0; i < len(v.Closures()) && i < mostClosures; i++ {
			if closure := v.Closures()[i]; closure.File == unit.File && unit.Node.Span.Contains(closure.Node.Span) && !v.Ran(closure) {
				v.Detach()
				result = &flow.Value{Kind: flow.List, Items: []*flow.Value{cmp.Or(result, &flow.Value{}), cmp.Or(v.alone(closure), &flow.Value{})}}
			}
		}
		return result
	}}
}

const mostClosures = 2000

// fresh is like value, but evaluates a constant within this run, so that its calls are seen.
func (u Unit) fresh(e *flow.Evaluator) *flow.Value {
	if u.Class == nil && u.Node.Kind == code.Variable {
		e.Visited[u.Node] = true
		return e.Eval(u.File, u.Node.Value)
	}
	return u.value(e)
}

func (v *Visit) alone(function *flow.Value) *flow.Value {
	if function.Kind != flow.Function {
		return function
	}
	return v.supply(function, func(file *flow.File, parameter *code.Node) *flow.Value {
		if parameter.Value.Is(code.Call) { // a caller may leave it out
			v.Eval(file, parameter.Value)
		}
		t := flow.Type{File: file, Node: parameter.Type}.Core()
		switch class := v.ClassOf(t); {
		case v.IsModel(t.Name()) || parameter.Type == nil && v.IsModel(strings.ReplaceAll(parameter.Text, "_", "")):
			return v.declared(file, parameter, flow.Session)
		case class != nil && file.Language != flow.Go && slices.ContainsFunc(class.Node.Body.Items, isConstructor):
			return v.Declared(file, parameter)
		}
		return v.declared(file, parameter, flow.Input)
	})
}

func isConstructor(member *code.Node) bool {
	return member.Text == "constructor" || member.Text == "__init__"
}

// IsCalledByLibrary reports whether a unit is decorated, or is the member of a class
// that extends a library's, so that code which is not at hand may call it.
func (f *Finder) IsCalledByLibrary(unit Unit) bool {
	if unit.Class == nil || unit.File.Language == flow.TypeScript && len(unit.Node.Decorators) > 0 {
		return len(unit.Node.Decorators) > 0
	}
	return slices.ContainsFunc(f.ExternalBases(f.ClassOf(flow.Type{File: unit.File, Node: unit.Class})), func(base flow.Import) bool {
		return !isFrom(base.Specifier, "typing", "abc")
	})
}

// IsOperators reports whether a unit belongs to a framework's tools for operators: Django's
// admin, a command line, and the migrations of a schema.
func (f *Finder) IsOperators(unit Unit) bool {
	if unit.File.Language == flow.Go && isCommand(unit) {
		return true
	}
	if unit.File.Declaration("Migration").Is(code.Class) || unit.File.Declaration("down_revision") != nil ||
		unit.Class == nil && unit.File.Declaration("up") != nil && strings.Contains(unit.File.Path, "migrations/") {
		return true
	}
	return unit.Class != nil && slices.ContainsFunc(f.ExternalBases(f.ClassOf(flow.Type{File: unit.File, Node: unit.Class})), func(base flow.Import) bool {
		return isFrom(base.Specifier, "django.core.management") || isFrom(base.Specifier, "django.contrib") && strings.Contains(base.Name, "Admin")
	})
}

// isCommand reports whether a unit is the action of a command under cobra or urfave/cli, or holds one.
func isCommand(unit Unit) bool {
	return unit.Node.Has(func(n *code.Node) bool {
		return n.Kind == code.Function && slices.ContainsFunc(n.Items, func(parameter *code.Node) bool {
			return parameter.Type != nil && commandTypes[strings.TrimPrefix(unit.File.Text(parameter.Type), "*")]
		})
	})
}

var commandTypes = words("cobra.Command cli.Command cli.Context")

// Exported adds each function that a file offers as a request's handler, as the policy's entry_points asks.
func (f *Finder) Exported(file *flow.File) (points []*Point) {
	for _, unit := range Units(file) {
		isOffered := map[string]bool{flow.TypeScript: unit.Class != nil || isExported(file, unit.Node), flow.Go: isCapitalised(unit.Name),
			flow.Python: !strings.HasPrefix(unit.Name, "_")}[file.Language]
		if isOffered && unit.Body() != unit.Node && !isConstructor(unit.Node) {
			points = append(points, &Point{Method: anyMethod, Path: unit.Name, File: file, Node: unit.Node, SignedIn: true,
				serve: func(v *Visit) *flow.Value { return v.byType(unit.value(v.Evaluator)) }})
		}
	}
	return points
}
