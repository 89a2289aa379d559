// Package diagram writes the import graph in the formats of `duda graph`.
package diagram

import (
	"slices"
	"strings"

	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/text"
)

// edgesOf returns one link for each file or Go package that a file imports, sorted.
// Where several imports lead there, one that carries code stands for all.
func edgesOf(p *project.Project, file *graph.File) []*graph.Link {
	edges := make([]*graph.Link, 0, len(file.Links))
	for i := range file.Links {
		if link := &file.Links[i]; !link.Implicit && !p.Policy.Exclude.Covers(link.To.Path) {
			edges = append(edges, link)
		}
	}
	slices.SortStableFunc(edges, func(a, b *graph.Link) int {
		if order := strings.Compare(a.Target(), b.Target()); order != 0 || a.CarriesCode() == b.CarriesCode() {
			return order
		} else if a.CarriesCode() {
			return -1
		}
		return 1
	})
	return slices.CompactFunc(edges, func(a, b *graph.Link) bool { return a.Target() == b.Target() })
}

// TSV returns one "from<TAB>to" line for each edge.
func TSV(p *project.Project) []byte {
	var out []byte
	for _, file := range p.Files {
		from := text.Escape(file.Path) + "\t"
		for _, edge := range edgesOf(p, file) {
			out = append(append(append(out, from...), text.Escape(edge.Target())...), '\n')
		}
	}
	return out
}
