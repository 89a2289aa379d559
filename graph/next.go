package graph

import "iter"

// Next yields what a use needs in turn, each with the link that leads there. The
// link is nil for a use of the same file.
func (g *Graph) Next(use Use) iter.Seq2[*Link, Use] {
	return func(yield func(*Link, Use) bool) {
		for _, step := range g.steps(use) {
			if !yield(step.link, step.next) {
				return
			}
		}
	}
}
