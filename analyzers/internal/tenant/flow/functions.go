package flow

import (
	"cmp"
	"slices"

	"github.com/duda/duda/frontends/code"
)

// define evaluates a declaration that stands outside all functions, once.
func (e *Evaluator) define(file *File, n *code.Node) *Value {
	if value, begun := e.defined[n]; begun {
		return value // nil for one that refers to itself
	}
	e.defined[n] = nil
	outer := e.place
	defer func() { e.place = outer }()
	if file == e.main {
		e.place = e.top(file, 0)
	} else {
		e.place = e.top(file, 1)
	}
	e.frame().Name = n.Text
	var value *Value
	if n.Kind == code.Variable {
		value = e.initial(n)
	} else {
		value = e.eval(n)
	}
	if value.Node != nil && value.Label == "" {
		value.Label = n.Text
	}
	e.defined[n] = value
	return value
}

// function evaluates a function where it is written. Its first parameter is
// given, if it is known, and the others stay unknown.
func (e *Evaluator) function(n *code.Node, frame *Frame, given *Value) *Value {
	function := e.at(n, Value{Kind: Function, Name: frame.Name, scope: e.scope})
	if e.frame().Depth > 0 && e.frame().Node.Kind != code.Function {
		return function // another file's functions run only when they are called
	}
	frame.Depth = e.frame().Depth
	function.result = e.run(function, frame, func(position int, parameter *code.Node) *Value {
		if position == 0 && given != nil {
			return given
		}
		return e.parameter(parameter)
	})
	function.Items = frame.Parameters
	return function
}

func (e *Evaluator) parameter(n *code.Node) *Value {
	name := n.Text
	if n.Of.Is(code.Spread) {
		name = n.Of.Value.LastName()
	}
	parameter := e.at(n, Value{Kind: Parameter, Name: name, Type: n.Type})
	e.frame().Parameters = append(e.frame().Parameters, parameter)
	return parameter
}

// run evaluates a function's body, with argument supplying each parameter.
func (e *Evaluator) run(function *Value, frame *Frame, argument func(int, *code.Node) *Value) *Value {
	outer, n, around := e.place, function.Node, function.Region.Frame
	defer func() { e.place = outer }()
	frame.Node, frame.Parent, frame.Class, frame.Trace = n, around, around.Class, around.Trace
	if around.Node.Kind != code.Function || frame.Depth > around.Depth {
		frame.Trace = e.newTrace(frame.Depth)
	}
	e.place = place{function.File, &scope{parent: function.scope}, &Region{Parent: function.Region, Frame: frame, Node: n}}
	for position, parameter := range e.bindReceiver(function) {
		if value := argument(position, parameter); parameter.Of != nil {
			e.bind(parameter.Of, value, e.declare)
		} else {
			e.declare(parameter.Text, value)
		}
	}
	if n.Type.Is(code.List) && e.file.Language == Go { // named results
		e.all(n.Type.Items)
	}
	e.eval(n.Body)
	return outcome(frame.results)
}

// bindReceiver declares a method's receiver, and returns its other parameters.
func (e *Evaluator) bindReceiver(function *Value) []*code.Node {
	n, class := function.Node, function.Region.Frame.Node
	receiver, parameters := n.Of, n.Items
	switch first := n.Item(0); {
	case class.Kind != code.Class:
	case e.file.Language == TypeScript:
		receiver = &code.Node{Kind: code.Variable, Text: "this", Span: n.Span}
	case first != nil && (first.Text == "self" || first.Text == "cls"):
		receiver, parameters = first, parameters[1:]
	}
	if receiver != nil {
		self := function.self
		if self == nil {
			self = e.at(receiver, Value{Kind: Parameter, Name: receiver.Text, Type: receiver.Type, self: e.classOf(function)})
		}
		e.declare(receiver.Text, self)
	}
	return parameters
}

func (e *Evaluator) classOf(method *Value) *Value {
	if frame := method.Region.Frame; frame.Node.Kind == code.Class {
		return &Value{Kind: Class, Name: frame.Node.Text, Node: frame.Node, File: method.File}
	}
	return &Value{Kind: Class, Name: TypeName(method.Node.Of.Type), File: method.File}
}

// ReceiverClass returns the name of the class or struct if v is this, self or a
// Go receiver, and otherwise nothing.
func (v *Value) ReceiverClass() string {
	if !v.Is(Parameter) || v.self == nil {
		return ""
	}
	return cmp.Or(v.self.Name, "class")
}

// outcome merges what a function returns, position by position for several results.
func outcome(results []*Value) *Value {
	if len(results) == 1 {
		return results[0]
	}
	var columns [][]*Value
	for _, result := range results {
		parts := []*Value{result}
		if result.Kind == List && result.Name == code.Several {
			parts = result.Items
		}
		for i, part := range parts {
			if i == len(columns) {
				columns = append(columns, nil)
			}
			columns[i] = append(columns[i], part)
		}
	}
	if len(columns) <= 1 {
		return choose(results...)
	}
	several := &Value{Kind: List, Name: code.Several}
	for _, column := range columns {
		several.Items = append(several.Items, choose(column...))
	}
	return several
}

// class evaluates the fields and methods of a class, which become its Items.
func (e *Evaluator) class(n *code.Node) *Value {
	class, outer := e.at(n, Value{Kind: Class, Name: n.Text}), e.region
	frame := &Frame{Node: n, Parent: outer.Frame, Name: n.Text, Class: n, Depth: outer.Frame.Depth, Trace: e.newTrace(outer.Frame.Depth)}
	e.region = &Region{Parent: outer, Frame: frame, Node: n}
	for _, member := range n.Body.Items {
		var value *Value
		if member.Kind != code.Variable {
			value = e.eval(member)
		} else if value = e.initial(member); value.Node == member.Value {
			value.Label = member.Text
		}
		if member.Kind != code.Variable || member.Value != nil {
			class.Items = append(class.Items, &Value{Kind: Pair, Name: member.Text, Of: value, Node: member, File: e.file})
		}
	}
	e.region = outer
	return class
}

// Invoke evaluates a function with the given arguments, or returns nil if it is none.
func (e *Evaluator) Invoke(function *Value, arguments ...*Value) *Value {
	return e.invoke(e.Follow(function), 1, arguments)
}

func (e *Evaluator) invoke(function *Value, depth int, arguments []*Value) *Value {
	if !function.Is(Function) || !e.spend() {
		return nil
	}
	call := &Value{Items: arguments}
	positional := slices.DeleteFunc(slices.Clone(arguments), func(argument *Value) bool { return argument.Kind == Pair })
	unpacks := slices.ContainsFunc(arguments, func(argument *Value) bool { return argument.Kind == Spread })
	return e.run(function, &Frame{Name: function.Name, Depth: depth}, func(position int, parameter *code.Node) *Value {
		switch {
		case parameter.Of.Is(code.Spread) && parameter.Of.Text == "**":
			return &Value{Kind: Object, Items: arguments[len(positional):]}
		case parameter.Of.Is(code.Spread):
			return &Value{Kind: List, Items: positional[min(position, len(positional)):]}
		case call.Keyword(parameter.Text) != nil:
			return call.Keyword(parameter.Text)
		case position < len(positional) && positional[position].Kind != Spread:
			return positional[position]
		case unpacks:
			return e.parameter(parameter)
		}
		return e.eval(parameter.Value)
	})
}

// Expand returns what a call yields, or nil if its function is not at hand. What
// was done to the call's result counts as done to that value.
func (e *Evaluator) Expand(call *Value) *Value {
	if !call.Is(Call) || call.Region == nil || call.Region.Frame.Depth >= maxCallDepth {
		return nil
	}
	if !call.expanded {
		call.expanded = true
		call.result = e.invoke(e.Function(call), call.Region.Frame.Depth+1, call.Items)
		if call.result != nil {
			link(firstResult(call.result), func(v *Value) {
				v.Next, v.PassedTo = append(v.Next, call.Next...), append(v.PassedTo, call.PassedTo...)
			})
		}
	}
	if call.result == nil {
		return nil
	}
	return firstResult(call.result)
}

// Function returns the function that a call runs, or nil if it is not at hand.
func (e *Evaluator) Function(call *Value) *Value {
	callee := call.callee
	if call.Of != nil {
		callee = &Value{Kind: Member, Of: call.Of, Name: call.Name}
	}
	if function := e.Resolve(callee); function.Is(Function) {
		return function
	}
	return nil
}
