package flow

import (
	"cmp"
	"slices"

	"github.com/duda/duda/frontends/code"
)

// A Trace is what happened in one outermost function, its closures included, or
// in a file's own statements.
type Trace struct {
	// Calls also holds tagged templates.
	Calls []*Value
	// Reads are the members and elements that were read.
	Reads []*Value
	// Comparisons are the tests of equality and membership.
	Comparisons []*Value
	// Branches are the arms of conditionals.
	Branches []*Region
}

// A Frame is one evaluation of a function, a class body or a file.
type Frame struct {
	Node   *code.Node
	Parent *Frame // the code around it
	Trace  *Trace
	// Name is the function's own, or that of the variable or key that holds it.
	Name  string
	Class *code.Node
	// Taker is the call that takes the function as an argument, and Wrapper its
	// first name: "authed" in authed.input(schema).query(() => ...).
	Taker      *code.Node
	Wrapper    string
	Parameters []*Value
	// Depth counts the calls that were expanded to get here.
	Depth int

	results []*Value
}

// A Region is a stretch of code that runs as a whole: a function's body, an arm
// of a conditional, or the body of a try.
type Region struct {
	Parent *Region
	Frame  *Frame
	Node   *code.Node
	// Condition is what a conditional tests, whichever arm this is.
	Condition *Value
	// Otherwise is set for the arm that runs when the condition fails.
	Otherwise bool
	// Exits is set where control never reaches the code that follows.
	Exits bool
	// Swallows is set for a try whose handler carries on.
	Swallows bool
	Order    int
}

// Within reports whether r is outer or lies in it.
func (r *Region) Within(outer *Region) bool {
	for ; r != nil; r = r.Parent {
		if r == outer {
			return true
		}
	}
	return false
}

// A Variable is a name that a function has bound.
type Variable struct {
	Name string
	// Value is the first that it was given, an empty one aside.
	Value *Value
	Order int

	current *Value
}

type scope struct {
	parent    *scope
	variables map[string]*Variable
}

func (s *scope) find(name string) *Variable {
	for ; s != nil; s = s.parent {
		if variable := s.variables[name]; variable != nil {
			return variable
		}
	}
	return nil
}

// Variables lists those that have a value where a call is made, the oldest first.
func (v *Value) Variables() []*Variable {
	var visible []*Variable
	for s := v.scope; s != nil; s = s.parent {
		for name, variable := range s.variables {
			if variable.Order < v.Order && v.scope.find(name) == variable {
				visible = append(visible, variable)
			}
		}
	}
	slices.SortFunc(visible, func(a, b *Variable) int { return cmp.Compare(a.Order, b.Order) })
	return visible
}
