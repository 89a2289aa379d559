// Package flow evaluates code symbolically, so that each value knows what it was
// made from.
//
// Every function of a file is evaluated once, with unknown parameters, and every
// loop body once. Calls stay as they are until someone asks to see behind one, so
// other files are parsed only when a filter or key is really built there.
package flow

import "github.com/duda/duda/frontends/code"

// A Kind classifies a Value.
type Kind uint8

// The kinds of value.
const (
	Unknown   Kind = iota // Items are what it may depend on
	Parameter             // Name; also this, self and a Go receiver
	Global                // Name, which is declared outside any function, or imported
	Literal               // Name is a number, "true", "false" or "null"
	String                // Name
	Text                  // Items, one after the other; Of is a template's tag
	Member                // Of.Name; Go's later results are the members "#1" and so on
	Element               // some item of Of; Items holds the index, if there is one
	Call                  // Of.Name(Items), where Of is nil for a plain function
	Object                // Items are Pairs and Spreads; also a variable that has no value yet
	List                  // Items, which may be Spreads
	Pair                  // Name: Of; Items holds a computed key
	Spread                // ...Of
	Operation             // the operator Name, applied to Items
	Choice                // one of Items; with a single item, that or nothing
	Function              // Items are its parameters, once it has been evaluated
	Class                 // Items are Pairs
)

// Store is the Name of the Call that stands for the assignment Of[key] = value.
const Store = "[]="

// A Value is the result of an expression.
type Value struct {
	Kind  Kind
	Name  string
	Of    *Value
	Items []*Value

	Node *code.Node
	File *File
	Type *code.Node // as declared in File, if at all
	// Label is the first variable that held the value.
	Label string
	// Base is the value that this one adds to, as a list does after a push.
	Base *Value

	// Test is the condition that decides a Choice.
	Test *Value

	// Next lists the methods called on the value, and PassedTo the calls that
	// take it as an argument.
	Next, PassedTo []*Value
	// Embedded is set once the value is part of a longer text, Returned once a
	// function returns it, and Discarded on a call that is a statement.
	Embedded, Returned, Discarded bool

	// Region and Order place a call, a parameter or a comparison in the run.
	Region *Region
	Order  int

	callee   *Value // of a plain call
	self     *Value // the class of this, or the receiver of a method
	scope    *scope // of a call or a closure
	result   *Value // of a closure, or of a call that has been expanded
	expanded bool
}

// Is reports whether v is present and of the given kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Item returns one of the Items, or nil if there is no such item.
func (v *Value) Item(i int) *Value {
	if v == nil || i < 0 || i >= len(v.Items) {
		return nil
	}
	return v.Items[i]
}

// Keyword returns the keyword argument of a call, or nil.
func (v *Value) Keyword(name string) *Value {
	for _, item := range v.Items {
		if item.Kind == Pair && item.Name == name {
			return item.Of
		}
	}
	return nil
}

// IsNull reports whether v is absent, or a language's word for nothing.
func (v *Value) IsNull() bool { return v == nil || v.Kind == Literal && v.Name == "null" }

// IsEmpty reports whether v adds nothing to a filter or a text.
func (v *Value) IsEmpty() bool {
	switch {
	case v.IsNull():
		return true
	case v.Kind == Object || v.Kind == List:
		return len(v.Items) == 0 && v.Type == nil || v.isUnset()
	}
	return v.Kind == String && v.Name == "" || v.Kind == Literal && v.Name == "false"
}

// isUnset reports whether v is a variable that was declared and never filled.
func (v *Value) isUnset() bool {
	return v.Kind == Object && v.Node.Is(code.Variable) && v.Base == nil && len(v.PassedTo) == 0
}

// IsContext reports whether v is the context that Go functions take first.
func (v *Value) IsContext() bool {
	return v != nil && v.File != nil && v.File.Language == Go &&
		(v.Name == "ctx" || v.Label == "ctx" || v.Kind == Call && (v.Name == "Context" || v.Name == "Background" || v.Name == "TODO"))
}

// Result returns what a closure yields, if that is known.
func (v *Value) Result() *Value {
	if v == nil {
		return nil
	}
	return v.result
}

// Callee returns the function of a call that has no receiver.
func (v *Value) Callee() *Value { return v.callee }

// Plain looks through what only makes a value optional: a branch with nothing on
// its other side, "test && value" and "value ?? nothing".
func (v *Value) Plain() *Value {
	for v != nil {
		switch {
		case v.Kind == Choice && len(v.Items) == 1:
			v = v.Items[0]
		case v.Kind == Operation && v.Name == "&&":
			v = v.Items[1]
		case v.Kind == Operation && (v.Name == "||" || v.Name == "??"):
			if v = choose(v.Items...); len(v.Items) != 1 {
				return v
			}
		default:
			return v
		}
	}
	return nil
}

// OnlyIf returns the condition without which an optional value is nothing, or nil.
func (v *Value) OnlyIf() *Value {
	switch {
	case v.Is(Choice) && len(v.Items) == 1:
		return v.Test
	case v.Is(Operation) && v.Name == "&&":
		return v.Items[0]
	}
	return nil
}

// Root returns what a row of members, elements and method calls starts from.
func (v *Value) Root() *Value {
	for v != nil {
		switch {
		case v.Base != nil:
			v = v.Base
		case v.Of != nil && (v.Kind == Member || v.Kind == Element || v.Kind == Call):
			v = v.Of
		default:
			return v
		}
	}
	return nil
}

// Find returns the first value that matches among v and all it was made from.
// It does not look below a value for which skip, if there is one, holds.
func (v *Value) Find(match, skip func(*Value) bool) *Value {
	seen := map[*Value]bool{nil: true}
	for pending := []*Value{v}; len(pending) > 0; {
		next := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[next] {
			continue
		}
		if seen[next] = true; match(next) {
			return next
		}
		if skip == nil || !skip(next) {
			pending = append(append(pending, next.Items...), next.Of, next.result)
			if next.Kind == Object || next.Kind == List {
				pending = append(pending, next.Fillers()...)
			}
		}
	}
	return nil
}

// Has reports whether v, or anything it was made from, matches.
func (v *Value) Has(match func(*Value) bool) bool { return v.Find(match, nil) != nil }

// Fillers returns the calls that may have written to a Go variable, as Scan(&row) does.
func (v *Value) Fillers() []*Value {
	if v.File == nil || v.File.Language != Go || len(v.Items) > 0 || v.Kind != Object && v.Kind != List {
		return nil
	}
	return v.PassedTo
}

// Source returns the code that v came from.
func (v *Value) Source() string {
	if v == nil || v.Node == nil {
		return ""
	}
	return v.File.Text(v.Node)
}

// choose returns a Choice among the values that are not empty.
func choose(values ...*Value) *Value {
	choice := &Value{Kind: Choice}
	for _, value := range values {
		if !value.IsEmpty() && choice.Item(len(choice.Items)-1) != value {
			choice.Items = append(choice.Items, value)
		}
	}
	if len(choice.Items) == 0 {
		return &Value{Kind: Literal, Name: "null"}
	}
	return choice
}
