package graph

import (
	"cmp"
	"slices"

	library "github.com/dominikbraun/graph"
)

// Components returns the strongly connected components over the kept links,
// leaves first: each comes after all that it reaches. Files within one are sorted.
func (g *Graph) Components(keep func(*Link) bool) [][]*File {
	forward, backward := make([][]int, len(g.Files)), make([][]int, len(g.Files))
	for _, file := range g.Files {
		forward[file.Index] = make([]int, 0, len(file.Links))
		for i := range file.Links {
			if link := &file.Links[i]; keep(link) {
				forward[file.Index] = append(forward[file.Index], link.To.Index)
				backward[link.To.Index] = append(backward[link.To.Index], file.Index)
			}
		}
	}
	// Most files are on no cycle, and the library is slow to build: peel those
	// off both ends, and give it only what is left.
	peeled := make([]bool, len(g.Files))
	leaves := peel(forward, backward, peeled)
	roots := peel(backward, forward, peeled)
	slices.Reverse(roots)

	components := make([][]*File, 0, len(g.Files))
	alone := func(indexes []int) {
		for _, i := range indexes {
			components = append(components, g.Files[i:i+1:i+1])
		}
	}
	alone(leaves)
	for _, tangle := range tangles(forward, peeled) {
		component := make([]*File, len(tangle))
		for i, vertex := range tangle {
			component[i] = g.Files[vertex-1]
		}
		slices.SortFunc(component, func(a, b *File) int { return cmp.Compare(a.Index, b.Index) })
		components = append(components, component)
	}
	alone(roots)
	return components
}

// peel removes, again and again, the vertices that have no outgoing edge left,
// and returns them in that order.
func peel(outgoing, incoming [][]int, peeled []bool) []int {
	var order []int
	left := make([]int, len(outgoing))
	for vertex, targets := range outgoing {
		for _, target := range targets {
			if !peeled[target] {
				left[vertex]++
			}
		}
		if left[vertex] == 0 && !peeled[vertex] {
			order = append(order, vertex)
		}
	}
	for i := 0; i < len(order); i++ {
		peeled[order[i]] = true
		for _, source := range incoming[order[i]] {
			if left[source]--; left[source] == 0 && !peeled[source] {
				order = append(order, source)
			}
		}
	}
	return order
}

// tangles returns the components of what was not peeled. Vertices are numbered
// from 1, since the library mistakes the zero hash for none. It uses Tarjan's
// algorithm, which finishes a component only after all that it reaches.
func tangles(forward [][]int, peeled []bool) [][]int {
	store := adjacency{edges: map[int]map[int]library.Edge[int]{}}
	for vertex, targets := range forward {
		if peeled[vertex] {
			continue
		}
		edges := make(map[int]library.Edge[int], len(targets))
		for _, target := range targets {
			if !peeled[target] {
				edges[target+1] = library.Edge[int]{}
			}
		}
		store.edges[vertex+1] = edges
	}
	components, _ := library.StronglyConnectedComponents[int, int](store) // fails only if the store does
	return components
}

// An adjacency answers the two questions that the library's component search
// asks of a graph. The library's own store would hold each edge three times.
type adjacency struct {
	library.Graph[int, int]
	edges map[int]map[int]library.Edge[int]
}

func (adjacency) Traits() *library.Traits { return &library.Traits{IsDirected: true} }

func (a adjacency) AdjacencyMap() (map[int]map[int]library.Edge[int], error) { return a.edges, nil }
