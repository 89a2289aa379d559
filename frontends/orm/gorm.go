package orm

import (
	"maps"
	"slices"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
)

// structUses finds the structs that code hands to GORM or bun, which need no tag to be tables.
func (r *reader) structUses() {
	methods := []string{"AutoMigrate"}
	if r.facts.Origins["gorm"].Specifier != "" {
		methods = append(methods, "Model", "Create", "Save", "Delete", "First", "Find", "Take", "Last", "FirstOrCreate")
	} else if r.facts.Origins["bun"].Specifier != "" {
		methods = append(methods, "Model")
	}
	used := map[string]bool{}
	for _, function := range r.tree.Items {
		types := variableTypes(function)
		for _, call := range calls(function, methods...) {
			for _, argument := range modelArguments(call) {
				used[typeOf(argument, types)] = true
			}
		}
		function.Walk(func(n *code.Node) bool {
			if n.Kind == code.Call && dotted(n) == "gorm.G" {
				used[dotted(n.Type)], used[dotted(n.Of.Item(0))] = true, true
			}
			return true
		})
	}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if name != "" && name != "map" {
			r.add(&frontends.Model{Name: name, Role: frontends.Addition, Naming: frontends.PluralSnake})
		}
	}
}

// gormCallbacks finds the callbacks that filter every query.
func (r *reader) gormCallbacks() {
	for _, register := range calls(r.tree, "Register") {
		if steps := chainOf(register); steps.call("Callback") != nil && steps.call("Query") != nil {
			model := &frontends.Model{Kind: frontends.GoStruct, Role: frontends.Addition}
			if callback := r.resolve(register.Item(1)); len(calls(callback, "Where", "AddClause")) > 0 {
				scopeBy(model, "", mentioned(callback)...)
				r.add(model)
			}
		}
	}
}

// modelArguments returns the arguments that tell GORM the table. After another
// step has named it, they only receive the result.
func modelArguments(call *code.Node) []*code.Node {
	steps := chainOf(call)
	if steps[:len(steps)-1].call("Model", "Table", "TableExpr", "Raw") != nil {
		return nil
	}
	if call.LastName() == "AutoMigrate" {
		return call.Items
	}
	if first := call.Item(0); first.Is(code.Unary) || first.Is(code.Object) || first != nil && call.LastName() == "Model" {
		return call.Items[:1]
	}
	return nil
}

func variableTypes(function *code.Node) map[string]string {
	types := map[string]string{}
	function.Walk(func(n *code.Node) bool {
		if n.Kind == code.Variable && n.Type != nil {
			types[n.Text] = elementType(n.Type)
		} else if n.Kind == code.Variable {
			types[n.Text] = typeOf(n.Value, types)
		}
		return true
	})
	return types
}

// typeOf names the struct that a value is, points at, or is a slice of.
func typeOf(value *code.Node, types map[string]string) string {
	switch {
	case value.Is(code.Unary):
		return typeOf(value.Value, types)
	case value.Is(code.Name):
		return types[value.Text]
	case value.Is(code.Object), value.Is(code.List):
		return elementType(value.Type)
	case value.Is(code.Call) && (value.LastName() == "new" || value.LastName() == "make"):
		return elementType(value.Item(0))
	case value.Is(code.Call) && value.Item(0).Is(code.Literal): // (*Order)(nil)
		return dotted(value)
	}
	return ""
}

func elementType(n *code.Node) string {
	if dotted(n) == "[]" {
		return dotted(n.Item(0))
	}
	return dotted(n)
}
