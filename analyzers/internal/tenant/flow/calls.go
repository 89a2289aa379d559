package flow

import (
	"slices"

	"github.com/duda/duda/frontends/code"
)

// Methods of lists and promises, by what becomes of their items.
var (
	mappers   = []string{"map", "flatMap", "forEach", "some", "every"}
	selectors = []string{"filter", "sort", "toSorted", "slice", "flat", "reverse"}
	pickers   = []string{"find", "findLast"}
	// wrappers hand on what they are given, as far as its origin and its text go.
	wrappers = []string{
		"list", "set", "tuple", "sorted", "frozenset", "dedent", "cleandoc", "Set", "Array.from", "Promise.all", "Promise.allSettled",
		"Promise.resolve", "Object.freeze", "textwrap.dedent", "strings.TrimSpace", "asyncio.gather",
	}
	trimmers = []string{"trim", "strip", "lstrip", "rstrip", "trimStart", "trimEnd", "copy"}
)

func (e *Evaluator) call(n *code.Node) *Value {
	call, callee := Value{Kind: Call}, n.Of
	if e.file.Language == Go {
		call.Type = n.Type
	}
	if callee.Is(code.Index) && e.file.Language == Go { // type arguments
		call.Type, callee = callee.Item(0), callee.Of
	}
	if callee.Is(code.Member) {
		call.Of, call.Name = e.eval(callee.Of), callee.Text
	} else if call.callee = e.eval(callee); call.callee.Kind == Global {
		call.Name = call.callee.Name
	} else if callee.Is(code.Name) {
		call.Name = callee.Text
	}
	if e.file.Language == Go && call.Of == nil && (call.Name == "new" || call.Name == "make") {
		return e.at(n, Value{Kind: Object, Type: n.Item(0)})
	}
	call.Items = e.arguments(n, call.Of, call.Name)
	result := e.at(n, call)
	if known := e.builtin(result); known != nil {
		return known
	}
	return e.record(result)
}

func (e *Evaluator) arguments(n *code.Node, receiver *Value, name string) []*Value {
	arguments := make([]*Value, len(n.Items))
	for i, argument := range n.Items {
		if argument.Kind != code.Function {
			arguments[i] = e.eval(argument)
			continue
		}
		var given *Value
		switch {
		case receiver == nil || e.file.Language != TypeScript:
		case slices.Contains(mappers, name) || slices.Contains(pickers, name) || name == "filter":
			given = e.element(argument, receiver)
		case name == "then":
			given = receiver
		}
		arguments[i] = e.function(argument, &Frame{Taker: n, Wrapper: firstName(n)}, given)
	}
	return arguments
}

func firstName(n *code.Node) string {
	for n.Is(code.Call) || n.Is(code.Member) {
		n = n.Of
	}
	return n.LastName()
}

// record notes a call in the trace, on its receiver and on its arguments.
func (e *Evaluator) record(call *Value) *Value {
	call.scope = e.scope
	e.frame().Trace.Calls = append(e.frame().Trace.Calls, call)
	if call.Kind == Call && call.Of != nil {
		link(call.Of, func(receiver *Value) { receiver.Next = append(receiver.Next, call) })
	}
	for _, argument := range call.Items {
		if argument.Kind == Pair || argument.Kind == Spread {
			argument = argument.Of
		}
		if argument.Kind == Member && argument.Of.Kind == Object { // as in Scan(&row.ID)
			argument = argument.Of
		}
		link(argument, func(taken *Value) { taken.PassedTo = append(taken.PassedTo, call) })
	}
	return call
}

// link applies note to a value, to what it turned out to be if it is a call, or
// to the nearest alternatives of a Choice.
func link(v *Value, note func(*Value)) {
	const most = 32
	for pending, i := []*Value{v}, 0; i < len(pending) && i < most; i++ {
		next := pending[i]
		if next.Kind == Choice {
			pending = append(pending, next.Items...)
			continue
		}
		if note(next); next.Kind == Call && next.result != nil {
			pending = append(pending, firstResult(next.result))
		}
	}
}

// qualified returns the name of a call with that of its receiver, if it is a global.
func qualified(call *Value) string {
	switch {
	case call.Of == nil:
		return call.Name
	case call.Of.Kind == Global:
		return call.Of.Name + "." + call.Name
	}
	return "." + call.Name
}

// builtin returns the result of a call into the standard library, or nil for any other.
func (e *Evaluator) builtin(call *Value) *Value {
	name, first := qualified(call), call.Item(0)
	switch {
	case first != nil && slices.Contains(wrappers, name):
		if len(call.Items) > 1 && name == "asyncio.gather" {
			return e.at(call.Node, Value{Kind: List, Items: call.Items})
		}
		return first
	case call.Of != nil && first == nil && slices.Contains(trimmers, call.Name):
		return call.Of
	case name == "append" && first != nil && e.file.Language == Go:
		return e.extend(call.Node, List, first, call.Items[1:]...)
	case name == "dict" && e.file.Language == Python:
		return e.at(call.Node, Value{Kind: Object, Items: asFields(call.Items)})
	case name == "Object.assign" && first != nil:
		return e.mutate(call.Node.Item(0), e.extend(call.Node, Object, first, asFields(call.Items[1:])...))
	case call.Of == nil:
		return nil
	}
	if text := e.textMethod(call, name); text != nil {
		return text
	}
	return e.listMethod(call)
}

func (e *Evaluator) listMethod(call *Value) *Value {
	receiver, first, variable := call.Of, call.Item(0), call.Node.Of.Of
	callback := first.Is(Function) && e.file.Language == TypeScript
	switch name := call.Name; {
	case callback && slices.Contains(mappers, name):
		return e.at(call.Node, Value{Kind: List, Name: each, Items: []*Value{orUnknown(first.result)}})
	case callback && name == "then":
		return orUnknown(first.result)
	case callback && slices.Contains(pickers, name):
		return e.element(call.Node, receiver)
	case slices.Contains(selectors, name) && (callback || receiver.Kind == List):
		return receiver
	case name == "concat" && e.file.Language == TypeScript && receiver.Kind == List:
		return e.extend(call.Node, List, receiver, asFields(call.Items)...)
	case !e.isLocal(variable) || first == nil:
	case name == "push" || name == "unshift" || name == "append" && e.file.Language == Python:
		return e.mutate(variable, e.extend(call.Node, List, receiver, call.Items...))
	case name == "extend" && e.file.Language == Python:
		return e.mutate(variable, e.extend(call.Node, List, receiver, spread(first)))
	case name == "update" && e.file.Language == Python && receiver.Kind == Object:
		return e.mutate(variable, e.extend(call.Node, Object, receiver, asFields(call.Items)...))
	}
	return nil
}

func orUnknown(v *Value) *Value {
	if v == nil {
		return &Value{}
	}
	return v
}

// asFields spreads the arguments that are not keywords.
func asFields(arguments []*Value) []*Value {
	fields := slices.Clone(arguments)
	for i, argument := range fields {
		if argument.Kind != Pair && argument.Kind != Spread {
			fields[i] = spread(argument)
		}
	}
	return fields
}

// mutate gives a local variable the value that a call left in it.
func (e *Evaluator) mutate(variable *code.Node, value *Value) *Value {
	if e.isLocal(variable) {
		e.bind(variable, value, e.assign)
	}
	return value
}
