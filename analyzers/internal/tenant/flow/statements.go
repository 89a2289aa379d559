package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/duda/duda/frontends/code"
)

func (e *Evaluator) statement(n *code.Node) {
	switch {
	case e.scope == nil && n.Text != "" && (n.Kind == code.Variable || n.Kind == code.Function || n.Kind == code.Class):
		e.define(e.file, n)
	case n.Kind == code.Function || n.Kind == code.Class:
		e.declare(n.Text, e.eval(n))
	case n.Kind == code.Call:
		if call := e.eval(n); call.Node == n {
			call.Discarded = true
		}
	default:
		e.eval(n)
	}
}

// control evaluates the nodes that direct control or bind names.
func (e *Evaluator) control(n *code.Node) *Value {
	switch n.Kind {
	case code.Block:
		defer e.enterBlock()()
		for _, item := range n.Items {
			e.statement(item)
		}
	case code.Variable:
		e.variable(n)
	case code.Assign:
		return e.assignment(n)
	case code.If:
		return e.conditional(n)
	case code.Loop:
		defer e.enterBlock()()
		e.bind(n.Of, e.element(n, e.eval(n.Value)), e.declare)
		return e.at(n, Value{Kind: List, Name: each, Items: []*Value{e.eval(n.Body)}})
	case code.Try:
		e.try(n)
	case code.Return:
		result := e.eval(n.Value)
		link(firstResult(result), func(v *Value) { v.Returned = true })
		e.frame().results = append(e.frame().results, result)
	case code.Throw:
		e.eval(n.Value)
	}
	return e.nothing
}

// enterBlock opens a scope, where the language has one, and returns what closes it.
func (e *Evaluator) enterBlock() func() {
	outer := e.scope
	if e.file.Language != Python {
		e.scope = &scope{parent: outer}
	}
	return func() { e.scope = outer }
}

func (e *Evaluator) variable(n *code.Node) {
	value := e.initial(n)
	if n.Of != nil {
		e.bind(n.Of, value, e.declare)
	} else {
		e.declare(n.Text, firstResult(value))
	}
}

// initial returns the value that a declaration gives.
func (e *Evaluator) initial(n *code.Node) *Value {
	if n.Value == nil {
		return e.at(n, Value{Kind: Object, Type: n.Type})
	}
	value := e.named(n.Value, n.Text)
	if value.Type == nil && value.Node == n.Value {
		value.Type = n.Type
	}
	return value
}

func (e *Evaluator) declare(name string, value *Value) {
	if name == "" || name == "_" || e.scope == nil {
		return
	}
	if e.scope.variables == nil {
		e.scope.variables = map[string]*Variable{}
	}
	variable := e.scope.variables[name]
	if variable == nil {
		variable = &Variable{Name: name}
		e.scope.variables[name] = variable
	}
	e.set(variable, value)
}

// assign declares the name where the language needs no declaration.
func (e *Evaluator) assign(name string, value *Value) {
	if variable := e.scope.find(name); variable != nil {
		e.set(variable, value)
	} else if e.file.Language == Python {
		e.declare(name, value)
	}
}

func (e *Evaluator) set(variable *Variable, value *Value) {
	e.trail = append(e.trail, change{variable, variable.current})
	variable.current = value
	if variable.Value.IsEmpty() {
		variable.Value, variable.Order = value, e.tick()
	}
	if value.Label == "" && value.File == e.file && e.frame().Depth == 0 {
		value.Label = variable.Name
	}
}

// bind takes a value apart as a pattern says.
func (e *Evaluator) bind(pattern *code.Node, value *Value, give func(string, *Value)) {
	switch {
	case pattern == nil:
	case pattern.Kind == code.Name:
		give(pattern.Text, value)
	case pattern.Kind == code.Spread || pattern.Kind == code.Unary:
		e.bind(pattern.Value, value, give)
	case pattern.Kind == code.Object:
		for _, item := range pattern.Items {
			if item.Kind == code.Pair {
				e.bind(item.Value, e.member(item, value, item.Text), give)
			} else {
				e.bind(item, value, give)
			}
		}
	case pattern.Kind == code.List:
		for i, item := range pattern.Items {
			e.bind(item, e.part(pattern, value, i), give)
		}
	case pattern.Kind == code.Member:
		e.setField(pattern, &Value{Kind: Pair, Name: pattern.Text, Of: value, Node: pattern, File: e.file})
	case pattern.Kind == code.Index:
		e.store(pattern, value)
	}
}

// part returns what a list pattern takes at a position.
func (e *Evaluator) part(pattern *code.Node, value *Value, position int) *Value {
	switch {
	case pattern.Text != code.Several || value.Kind == List && value.Name == code.Several:
		return e.nth(pattern.Items[position], value, position)
	case position == 0:
		return value
	}
	return e.at(pattern.Items[position], Value{Kind: Member, Of: value, Name: "#" + strconv.Itoa(position)})
}

// firstResult returns the first of several results.
func firstResult(value *Value) *Value {
	if value.Kind == List && value.Name == code.Several && len(value.Items) > 0 {
		return value.Items[0]
	}
	return value
}

func (e *Evaluator) assignment(n *code.Node) *Value {
	value := e.named(n.Value, n.Of.LastName())
	if operator := strings.TrimSuffix(n.Text, "="); operator != "" {
		value = e.operate(n, operator, e.eval(n.Of), value)
	} else if value.Type == nil && value.Node == n.Value {
		value.Type = n.Type
	}
	e.bind(n.Of, value, e.assign)
	return value
}

// setField rebinds the local variable that holds the object of a member or index.
func (e *Evaluator) setField(target *code.Node, pair *Value) {
	if e.isLocal(target.Of) {
		e.bind(target.Of, e.extend(target, Object, e.eval(target.Of), pair), e.assign)
	}
}

// isLocal reports whether n is a variable of this function, or a part of one.
func (e *Evaluator) isLocal(n *code.Node) bool {
	for n.Is(code.Member) || n.Is(code.Unary) || n.Is(code.Index) && n.Item(0).Is(code.String) {
		if n.Kind == code.Unary {
			n = n.Value
		} else {
			n = n.Of
		}
	}
	return n.Is(code.Name) && e.scope.find(n.Text) != nil
}

func (e *Evaluator) store(target *code.Node, value *Value) {
	key := e.eval(target.Item(0))
	if e.isLocal(target.Of) {
		pair := e.at(target, Value{Kind: Pair, Of: value})
		e.setKey(pair, key)
		e.setField(target, pair)
	} else {
		e.record(e.at(target, Value{Kind: Call, Name: Store, Of: e.eval(target.Of), Items: []*Value{key, value}}))
	}
}

// exitCalls are the functions of common frameworks that never return.
var exitCalls = []string{"panic", "abort", "exit", "Exit", "Fatal", "Fatalf", "notFound", "redirect", "forbidden", "unauthorized", "permission_denied"}

// Exits reports whether control never passes the end of a statement.
func Exits(n *code.Node) bool {
	if n == nil {
		return false
	}
	switch n.Kind {
	case code.Return, code.Throw, code.Jump:
		return true
	case code.Block:
		return slices.ContainsFunc(n.Items, Exits)
	case code.If:
		return Exits(n.Body) && Exits(n.Else)
	case code.Try:
		return Exits(n.Body) && (n.Else == nil || Exits(n.Else))
	case code.Call:
		name := n.LastName()
		return slices.Contains(exitCalls, name) || name == "error" && n.Of.Is(code.Name) || strings.HasPrefix(name, "throw") || strings.HasPrefix(name, "raise_")
	}
	return false
}
