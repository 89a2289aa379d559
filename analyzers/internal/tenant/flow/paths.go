package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/duda/duda/internal/base/text"
)

// A layer that serves all routes often decides by the request's path what to check.

var pathMembers = text.SetOf("path Path pathname path_info originalUrl url")

var pathTests = map[string]func(path, part string) bool{
	"startsWith": strings.HasPrefix, "startswith": strings.HasPrefix, "HasPrefix": strings.HasPrefix,
	"includes": strings.Contains, "Contains": strings.Contains, "in": strings.Contains,
}

// SetPath says which route the run serves.
func (e *Evaluator) SetPath(pattern string) { e.path = pattern }

// Path returns the route that the run serves.
func (e *Evaluator) Path() string { return e.path }

// PathTest returns what a value compares the request's path with, if it is such a test.
func PathTest(test *Value) *Value {
	path, part := test.Of, test.Item(0)
	switch {
	case pathTests[test.Name] == nil || part == nil:
		return nil
	case test.Kind == Operation && isPath(part), test.Kind == Call && len(test.Items) == 1 && isPath(part): // it is looked up in a list
		return cmp.Or(test.Item(1), test.Of)
	case test.Kind == Operation:
		path = test.Item(1)
	case len(test.Items) == 2:
		path, part = test.Items[0], test.Items[1]
	}
	if isPath(path) {
		return part
	}
	return nil
}

func isPath(v *Value) bool {
	v = v.Plain()
	return v.Is(Member) && pathMembers[v.Name] && v.Root().Role == Carrier && (v.Of.Role == Carrier || strings.Contains(strings.ToLower(v.Of.Name), "url"))
}

// matchesPath reports whether a value is a test of the request's path that the route is sure to pass.
// It is never sure to fail one, since the start of its path may not be known.
func (e *Evaluator) matchesPath(test *Value) bool {
	parts := PathTest(test)
	isLookup := parts != nil && isPath(test.Item(0)) && (test.Kind == Operation || len(test.Items) == 1)
	return parts != nil && e.path != "" && slices.ContainsFunc(e.Items(parts), func(part *Value) bool {
		wanted, isKnown := e.Constant(part)
		return isKnown && (wanted == e.path || len(wanted) > 1 && !isLookup && pathTests[test.Name](e.path, wanted))
	})
}
