package flow

import (
	"strconv"

	"github.com/duda/duda/frontends/code"
)

func (e *Evaluator) pair(n *code.Node) *Value {
	pair := e.at(n, Value{Kind: Pair, Name: n.Text, Of: e.named(n.Value, n.Text)})
	if n.Of != nil {
		e.setKey(pair, e.eval(n.Of))
	}
	return pair
}

func (e *Evaluator) setKey(pair, key *Value) {
	if key.Kind == String {
		pair.Name = key.Name
	} else {
		pair.Items = []*Value{key}
	}
}

func (e *Evaluator) member(n *code.Node, of *Value, name string) *Value {
	if of.Kind == Object || of.Kind == Choice {
		if field := e.ownField(of, name); field != nil {
			return field
		}
	}
	member := e.at(n, Value{Kind: Member, Of: of, Name: name})
	e.frame().Trace.Reads = append(e.frame().Trace.Reads, member)
	return member
}

// ownField returns what an object was given under a name, or nil.
func (e *Evaluator) ownField(object *Value, name string) *Value {
	const mostItems = 500
	pending := []*Value{object}
	for looked := 0; len(pending) > 0 && looked < mostItems; looked++ {
		next := pending[len(pending)-1]
		switch pending = pending[:len(pending)-1]; {
		case next.Kind == Pair && next.Name == name:
			return next.Of
		case next.Kind == Object, next.Kind == Choice && len(next.Items) == 1:
			pending = append(pending, next.Items[:min(len(next.Items), mostItems)]...)
		case next.Kind == Spread:
			pending = append(pending, next.Of)
		}
	}
	return nil
}

func (e *Evaluator) index(n *code.Node) *Value {
	of, keys := e.eval(n.Of), e.all(n.Items)
	if len(keys) == 1 && keys[0].Kind == String && of.Kind != Global {
		return e.member(n, of, keys[0].Name)
	}
	if len(keys) == 1 && keys[0].Kind == Literal {
		if position, err := strconv.Atoi(keys[0].Name); err == nil && of.Kind == List {
			return e.nth(n, of, position)
		}
	}
	element := e.at(n, Value{Kind: Element, Of: of, Items: keys})
	e.frame().Trace.Reads = append(e.frame().Trace.Reads, element)
	return element
}

// each is the Name of a List whose one item stands for all of them.
const each = "each"

// nth returns the item at a position of a list.
func (e *Evaluator) nth(n *code.Node, list *Value, position int) *Value {
	if list.Kind != List || list.Name == each || position >= len(list.Items) {
		return e.element(n, list)
	}
	for _, item := range list.Items[:position+1] {
		if item.Kind == Spread {
			return e.element(n, list)
		}
	}
	return list.Items[position]
}

func (e *Evaluator) element(n *code.Node, list *Value) *Value {
	if list.Kind == List && len(list.Items) == 1 && list.Items[0].Kind != Spread {
		return list.Items[0]
	}
	return e.at(n, Value{Kind: Element, Of: list})
}

func (e *Evaluator) unary(n *code.Node) *Value {
	if e.file.Language == Go && (n.Text == "&" || n.Text == "*") {
		return e.eval(n.Value)
	}
	return e.at(n, Value{Kind: Operation, Name: n.Text, Items: []*Value{e.eval(n.Value)}})
}

func (e *Evaluator) operate(n *code.Node, operator string, left, right *Value) *Value {
	switch {
	case operator == "+" && (left.Kind == List || right.Kind == List):
		return e.extend(n, List, left, spread(right))
	case operator == "+":
		return e.extend(n, Text, left, right)
	case operator == "%" && e.file.Language == Python:
		if text := e.format(n, left, e.percentArguments(right)); text != nil {
			return text
		}
	}
	operation := e.at(n, Value{Kind: Operation, Name: operator, Items: []*Value{left, right}})
	switch operator {
	case "==", "!=", "in", "not in":
		e.frame().Trace.Comparisons = append(e.frame().Trace.Comparisons, operation)
	}
	return operation
}

func spread(v *Value) *Value { return &Value{Kind: Spread, Of: v} }

// extend returns a Text, List or Object that adds items to base.
func (e *Evaluator) extend(n *code.Node, kind Kind, base *Value, items ...*Value) *Value {
	first := spread(base)
	if kind == Text {
		first, base.Embedded = base, true
	}
	longer := e.at(n, Value{Kind: kind, Base: base, Items: append([]*Value{first}, items...)})
	if kind == Text {
		embed(items)
	}
	return longer
}

func embed(parts []*Value) {
	for _, part := range parts {
		if !part.Embedded {
			if part.Embedded = true; part.Kind == Choice {
				embed(part.Items)
			}
		}
	}
}
