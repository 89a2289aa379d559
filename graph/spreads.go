package graph

import (
	"slices"

	"github.com/duda/duda/frontends"
)

// spreads returns the links that pour all of another file's names into this one.
func spreads(file *File) []*Link {
	var links []*Link
	for i := range file.Links {
		link := &file.Links[i]
		if !link.Import.Lazy && len(link.Names) == 1 && link.Names[0].Imported == frontends.Whole && link.Names[0].Local == "" {
			links = append(links, link)
		}
	}
	return links
}

// A route is the spread by which a name gets into a file.
type route struct {
	link *Link // nil if none is known to bring it
	// uncertain is set when a file behind the spreads lists no names, and so may have any.
	uncertain bool
}

// route finds the nearest file behind the spreads that spells a name out. The
// answer is kept for each file on the way, so a long run of barrels is walked once.
func (g *Graph) route(use Use) route {
	if len(spreads(use.File)) == 0 {
		return route{}
	}
	g.routing.Lock()
	defer g.routing.Unlock()
	if found, ok := g.routes[use]; ok {
		return found
	}
	var lost route
	arrival := map[*File]*Link{use.File: nil}
	for queue := []*File{use.File}; len(queue) > 0; queue = queue[1:] {
		for _, link := range spreads(queue[0]) {
			if _, seen := arrival[link.To]; seen {
				continue
			}
			arrival[link.To], queue = link, append(queue, link.To)
			if _, known := g.namedSources(Use{link.To, use.Name}); known {
				for ; link != nil; link = arrival[link.From] {
					g.routes[Use{link.From, use.Name}] = route{link: link}
				}
				return g.routes[use]
			}
			reExports := slices.ContainsFunc(link.To.Imports, func(imp Import) bool { return imp.ReExport })
			lost.uncertain = lost.uncertain || !reExports && len(g.exportsOf(link.To)) == 0
		}
	}
	g.routes[use] = lost
	return lost
}
