package flow

import (
	"slices"

	"github.com/duda/duda/frontends/code"
)

// A change pairs a variable with a value: on the trail the one it had before, and
// in an arm the one it ends with.
type change struct {
	variable *Variable
	value    *Value
}

// conditional evaluates both arms from the same state, and merges what they change.
func (e *Evaluator) conditional(n *code.Node) *Value {
	condition := e.eval(n.Of)
	then, thenChanges := e.arm(n, n.Body, condition)
	otherwise, elseChanges := e.arm(n, n.Else, condition)
	inElse := map[*Variable]*Value{}
	for _, changed := range elseChanges {
		inElse[changed.variable] = changed.value
	}
	for _, changed := range thenChanges {
		e.merge(n, condition, changed.variable, changed.value, inElse[changed.variable], Exits(n.Else))
		delete(inElse, changed.variable)
	}
	for _, changed := range elseChanges {
		if inElse[changed.variable] != nil {
			e.merge(n, condition, changed.variable, changed.value, nil, Exits(n.Body))
		}
	}
	choice := choose(then, otherwise)
	if choice.Node, choice.File = n, e.file; !Exits(n.Body) && !Exits(n.Else) {
		choice.Test = condition
	}
	return choice
}

// arm evaluates one arm and undoes its changes, which it returns unless it exits.
func (e *Evaluator) arm(n, body *code.Node, condition *Value) (result *Value, changes []change) {
	if body == nil {
		return nil, nil
	}
	outer, mark := e.region, len(e.trail)
	e.region = &Region{Parent: outer, Frame: outer.Frame, Node: n, Condition: condition, Otherwise: body == n.Else, Exits: Exits(body), Order: e.tick()}
	outer.Frame.Trace.Branches = append(outer.Frame.Trace.Branches, e.region)
	result = e.eval(body)
	seen := map[*Variable]bool{}
	for _, old := range slices.Backward(e.trail[mark:]) {
		if !seen[old.variable] && !e.region.Exits {
			changes = append(changes, change{old.variable, old.variable.current})
		}
		seen[old.variable], old.variable.current = true, old.value
	}
	e.region, e.trail = outer, e.trail[:mark]
	return result, changes
}

// merge sets a variable that one arm changed to a, and the other to b, or left
// alone if b is nil. What the arms add to a value is kept as an optional part of
// it, so that n conditionals make n parts and not 2^n values.
func (e *Evaluator) merge(n *code.Node, test *Value, variable *Variable, a, b *Value, otherExits bool) {
	old := variable.current
	addedByA, addedByB := additions(a, old), additions(b, old)
	var merged *Value
	switch {
	case b == nil && (otherExits || old == nil):
		merged = a
	case addedByA != nil && (b == nil || addedByB != nil && a.Kind == b.Kind):
		added := choose(addedByA, addedByB)
		if b == nil {
			added.Test = test
		}
		if a.Kind != Text {
			added = spread(added)
		}
		merged = e.extend(n, a.Kind, old, added)
	case b != nil:
		merged = choose(a, b)
	case buildsOn(a, old):
		merged = choose(a)
	default:
		merged = choose(old, a)
	}
	e.set(variable, merged)
}

// additions returns what was added to base to make v, or nil if v is no such extension.
func additions(v, base *Value) *Value {
	var steps [][]*Value
	for step := v; step != base; step = step.Base {
		if step == nil || step.Base == nil || step.Kind != v.Kind {
			return nil
		}
		steps = append(steps, step.Items[1:])
	}
	if len(steps) == 0 {
		return nil
	}
	slices.Reverse(steps)
	return &Value{Kind: v.Kind, Items: slices.Concat(steps...)}
}

// buildsOn reports whether v is a builder or a filter that took base a step further.
func buildsOn(v, base *Value) bool {
	const farthest = 100
	for range farthest {
		switch {
		case v == nil:
			return false
		case v == base:
			return true
		case v.Kind == Call && slices.Contains(v.Items, base):
			return true
		case v.Kind == Call:
			v = v.Of
		case v.Kind == Choice || v.Kind == Operation:
			v = v.Item(0)
		default:
			return false
		}
	}
	return false
}

// try keeps what the body changes, and forgets what the handlers do.
func (e *Evaluator) try(n *code.Node) {
	outer := e.region
	swallows := n.Else != nil && (len(n.Else.Items) > 0 || e.file.Language != Python) && !Exits(n.Else)
	e.region = &Region{Parent: outer, Frame: outer.Frame, Node: n, Swallows: swallows, Order: e.tick()}
	e.eval(n.Body)
	e.region = outer
	e.arm(n, n.Else, nil)
	e.all(n.Items)
}
