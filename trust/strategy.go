package trust

import "slices"

// A Strategy is a way to carry out a transplant.
type Strategy int

// The strategies, by their numbers.
const (
	Reference Strategy = iota + 1
	Adapter
	Reimplement
	Deny
)

// String names the strategy.
func (s Strategy) String() string {
	return [...]string{"", "direct reference", "adapter", "reimplement", "denied"}[s]
}

// A Share is a part of a whole.
type Share struct{ Part, Whole int }

// Of returns the share of some points. A share of nothing is full.
func (s Share) Of(points float64) float64 {
	if s.Whole == 0 {
		return points
	}
	return points * float64(s.Part) / float64(s.Whole)
}

// Missing returns how many of the whole are not in the part.
func (s Share) Missing() int { return s.Whole - s.Part }

// EnoughLogic is the percentage of shared logic from which an adapter is worth having.
const EnoughLogic = 60

// Source is the evidence about the code to transplant.
type Source struct {
	Imports []Import
	// SharedLogic counts the code lines, imports aside, that use no forbidden name.
	SharedLogic Share
	// DenyListed is set if it is or reaches a deny-listed item.
	DenyListed bool
	// Privileged is set if it is itself upper-only.
	Privileged bool
}

// Strategy returns the first strategy that fits, from Deny down.
func (s Source) Strategy() Strategy {
	thin := s.SharedLogic.Of(100) < EnoughLogic
	switch {
	case s.DenyListed, s.Privileged, thin && s.has(UpperOnly):
		return Deny
	case s.has(Rebuild), thin && s.hasForbidden():
		return Reimplement
	case s.hasForbidden():
		return Adapter
	}
	return Reference
}

// keepsForbidden reports whether a forbidden import outlives the strategy. No
// adapter can stand in for a choice that is made at run time.
func (s Source) keepsForbidden() bool {
	strategy := s.Strategy()
	return slices.ContainsFunc(s.Imports, func(i Import) bool {
		return i.Forbidden && (strategy == Deny || strategy == Adapter && i.Unknown)
	})
}

func (s Source) has(tag Tag) bool {
	return slices.ContainsFunc(s.Imports, func(i Import) bool { return i.Tag() == tag })
}

func (s Source) hasForbidden() bool {
	return slices.ContainsFunc(s.Imports, func(i Import) bool { return i.Forbidden })
}
