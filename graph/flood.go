package graph

import (
	"iter"
	"math/bits"
	"slices"
)

// A Set holds small numbers, such as those of a project's places. Sets are
// shared between files, so operations return new ones.
type Set []uint64

// With returns s with n added.
func (s Set) With(n int) Set {
	single := make(Set, n/64+1)
	single[n/64] = 1 << (n % 64)
	return s.union(single)
}

// Meets reports whether the sets have a number in common.
func (s Set) Meets(other Set) bool {
	for i := range min(len(s), len(other)) {
		if s[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// All yields the numbers in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func (s Set) union(other Set) Set {
	if len(s) < len(other) {
		s, other = other, s
	}
	shared := true
	for i, word := range other {
		if word&^s[i] != 0 {
			if shared {
				s, shared = slices.Clone(s), false
			}
			s[i] |= word
		}
	}
	return s
}

// Flood returns, by file index, the union of the colours of all files that each
// file reaches over kept links, its own included. It fills leaves first, so every
// link is looked at once.
func (g *Graph) Flood(colours func(*File) Set, keep func(*Link) bool) []Set {
	reached := make([]Set, len(g.Files))
	for _, component := range g.Components(keep) {
		var all Set
		for _, file := range component {
			all = all.union(colours(file))
			for i := range file.Links {
				if link := &file.Links[i]; keep(link) {
					all = all.union(reached[link.To.Index])
				}
			}
		}
		for _, file := range component {
			reached[file.Index] = all
		}
	}
	return reached
}
