package entry

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/project/symbols"
)

// A Unit is code that other code can name: a function, a constant or a member of a class.
type Unit struct {
	File  *flow.File
	Node  *code.Node
	Class *code.Node // nil outside a class
	Name  string
}

// Units lists what a file declares outside its functions.
func Units(file *flow.File) []Unit {
	var units []Unit
	var collect func(n, class *code.Node)
	collect = func(n, class *code.Node) {
		switch {
		case n == nil:
		case n.Kind == code.Block || n.Kind == code.If || n.Kind == code.Try:
			for _, part := range append([]*code.Node{n.Body, n.Else}, n.Items...) {
				collect(part, class)
			}
		case n.Kind == code.Class && file.Language != flow.Go:
			collect(n.Body, n)
		case n.Kind == code.Function || n.Kind == code.Variable && n.Value != nil:
			units = append(units, Unit{file, n, class, n.Text})
		case n.Kind == code.Assign && file.Declaration(n.Of.LastName()) != nil && file.Declaration(n.Of.LastName()).Value == n.Value:
			units = append(units, Unit{file, file.Declaration(n.Of.LastName()), nil, n.Of.LastName()})
		}
	}
	collect(file.Root, nil)
	return units
}

// Body returns the node that is visited when the unit runs.
func (u Unit) Body() *code.Node {
	switch {
	case u.Node.Kind == code.Function:
		return u.Node.Body
	case u.Node.Value.Is(code.Function):
		return u.Node.Value.Body
	}
	return u.Node
}

// value returns the unit's function or constant. A method is bound to an instance that is known by its class.
func (u Unit) value(e *flow.Evaluator) *flow.Value {
	switch {
	case u.Node.Kind == code.Function && u.Node.Of != nil:
		if methods := e.Methods(e.Declared(u.File, u.Node.Of), u.Name); len(methods) > 0 {
			return methods[0]
		}
		return e.Eval(u.File, u.Node)
	case u.Class == nil:
		return e.Define(u.File, u.Node)
	}
	return e.Member(e.Instantiate(e.ClassOf(flow.Type{File: u.File, Node: u.Class})), u.Name)
}

func firstOf(values []*flow.Value) *flow.Value {
	if len(values) == 0 {
		return &flow.Value{}
	}
	return values[0]
}

// Mentions lists the names that the unit's code uses.
func (u Unit) Mentions() map[string]bool {
	names := set{}
	u.Node.Walk(func(n *code.Node) bool {
		if n.Kind == code.Name || n.Kind == code.Member {
			names[n.Text] = true
		}
		return true
	})
	return names
}

// TakesNoInput reports whether the unit is a function that is given nothing but a context.
func (u Unit) TakesNoInput() bool {
	return u.Node.Kind == code.Function && u.File.Language == flow.Go && !slices.ContainsFunc(u.Node.Items, func(parameter *code.Node) bool {
		return parameter.Type == nil || u.File.Text(parameter.Type) != "context.Context"
	})
}

// Calls reports whether the unit's code calls something of a name.
func (u Unit) Calls(name string) bool {
	return u.Node.Has(func(n *code.Node) bool { return n.Kind == code.Call && n.Of.LastName() == name })
}

var registering = words(`get post put patch delete all route register use handle handlefunc group mount add_url_rule add_resource
	add_route add_routes add_api_route include_router register_blueprint`)

// registrars lists the functions that seem to register routes.
func registrars(files []*flow.File) []Unit {
	var found []Unit
	for _, file := range files {
		for _, unit := range Units(file) {
			registers := unit.Body().Has(func(n *code.Node) bool {
				return n.Kind == code.Call && n.Of.Is(code.Member) && registering[strings.ToLower(n.Of.Text)] && looksRegistered(file, n)
			})
			if registers && unit.Body() != unit.Node {
				found = append(found, unit)
			}
		}
	}
	return found
}

func looksRegistered(file *flow.File, call *code.Node) bool {
	first, name := call.Item(0), strings.ToLower(call.Of.Text)
	switch {
	case first == nil:
		return false
	case strings.Contains(name, "_"), name == "use" && file.Language == flow.Go, name == "route" && first.Pair("handler") != nil:
		return true
	case file.Language == flow.Python:
		return first.Is(code.String) && strings.HasPrefix(first.Text, "/")
	}
	last := call.Items[len(call.Items)-1]
	isPath := strings.Contains(file.Text(first), "/") || first.Is(code.String) && first.Text == ""
	return len(call.Items) > 1 && isPath && (last.Kind == code.Function || last.Kind == code.Name || last.Kind == code.Member || last.Kind == code.Call)
}

// callersFirst orders units so that one which another names comes after it, where that can be.
func callersFirst(units []Unit) []Unit {
	byName := map[string][]int{}
	for i, unit := range units {
		byName[unit.Name] = append(byName[unit.Name], i)
	}
	var order []Unit
	seen := make([]bool, len(units))
	var visit func(int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		var callees []int
		for name := range units[i].Mentions() {
			callees = append(callees, byName[name]...)
		}
		slices.Sort(callees)
		for _, callee := range callees {
			visit(callee)
		}
		order = append(order, units[i])
	}
	for i := range slices.Backward(units) {
		visit(i)
	}
	slices.Reverse(order)
	return order
}

func symbolOf(module *flow.File) symbols.Symbol {
	return symbols.Symbol{Import: flow.Import{Path: module.Path}}
}

// isExported reports whether a TypeScript declaration opens with the keyword.
func isExported(file *flow.File, n *code.Node) bool {
	before := file.Source[:n.Span.Start]
	return strings.HasPrefix(before[strings.LastIndexByte(before, '\n')+1:]+file.Text(n), "export ")
}
