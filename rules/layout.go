package rules

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Layout finds the place of any path under a policy. It is not safe for
// concurrent use.
type Layout struct {
	source  string
	literal map[string][]*claim
	globs   []*claim
	folders map[string]claims
	units   map[string]*Unit
}

// A claim is a pattern with the place that it gives.
type claim struct {
	Pattern
	layer           *Layer
	shared, service bool
	fixed           int  // segments without a wildcard
	broad           bool // ends in **/*.ext, which is no more specific than the folder before it
}

// A match is a claim that holds for a path, by matching it or a folder above it.
type match struct {
	*claim
	at    string
	depth int
	rival *claim // as specific, but for another place
}

// claims are the best matches of each kind.
type claims struct{ layer, shared, unit match }

var broadTail = regexp.MustCompile(`(^|/)\*\*/\*\.(\w+|\{[\w,]+\})$`)

// Layout prepares the policy's paths for look-up.
func (p *Policy) Layout() *Layout {
	l := &Layout{source: p.Source, literal: map[string][]*claim{}, folders: map[string]claims{}, units: map[string]*Unit{}}
	for _, layer := range p.Layers {
		l.add(layer.Paths, claim{layer: layer})
	}
	l.add(p.Shared, claim{shared: true})
	l.add(p.Services, claim{service: true})
	l.add(p.Apps, claim{})
	return l
}

func (l *Layout) add(patterns Patterns, place claim) {
	for _, pattern := range patterns {
		c := place
		c.Pattern, c.broad = pattern, broadTail.MatchString(pattern.Text)
		for segment := range strings.SplitSeq(pattern.Text, "/") {
			if !(Pattern{Text: segment}).IsGlob() {
				c.fixed++
			}
		}
		if pattern.IsGlob() {
			l.globs = append(l.globs, &c)
		} else {
			l.literal[pattern.Text] = append(l.literal[pattern.Text], &c)
		}
	}
}

// Locate returns a file's place, and the patterns that gave it. It fails when two
// layers, or a layer and shared code, claim the file equally.
func (l *Layout) Locate(file string) (Place, Patterns, error) {
	best := l.refine(l.folder(parent(file)), file, false)
	switch order := compare(best.layer, best.shared); {
	case order > 0:
		best.shared = match{}
	case order < 0:
		best.layer = match{}
	case best.layer.claim != nil:
		best.layer.rival = best.shared.claim
	}
	if rival := best.layer.rival; rival != nil {
		return Place{}, nil, fmt.Errorf("%s:%d: %q of %s and %q of %s claim %s equally; make one of the paths more specific",
			l.source, max(rival.Line, best.layer.Line), best.layer.Text, best.layer.place(), rival.Text, rival.place(), file)
	}
	if best.shared.claim != nil && best.unit.claim != nil {
		if compare(best.unit, best.shared) > 0 {
			best.shared = match{}
		} else if !best.unit.Inferred() || best.unit.depth >= best.shared.depth {
			best.unit = match{}
		}
	}

	var place Place
	var because Patterns
	if best.layer.claim != nil {
		place.Layer, because = best.layer.layer, append(because, best.layer.Pattern)
	}
	if best.shared.claim != nil {
		place.Shared, place.Inferred, because = true, best.shared.Inferred(), append(because, best.shared.Pattern)
	}
	if best.unit.claim != nil {
		place.Unit, because = l.unit(best.unit), append(because, best.unit.Pattern)
	}
	return place, because, nil
}

// Units lists the apps and services of the files located so far, by folder.
func (l *Layout) Units() []*Unit {
	return slices.SortedFunc(maps.Values(l.units), func(a, b *Unit) int { return cmp.Compare(a.Dir, b.Dir) })
}

func (c *claim) place() Place { return Place{Layer: c.layer, Shared: c.shared} }

func (l *Layout) unit(m match) *Unit {
	if unit := l.units[m.at]; unit != nil {
		return unit
	}
	unit := &Unit{Name: path.Base(m.at), Dir: m.at, Service: m.service, Inferred: m.Inferred()}
	for _, other := range l.units {
		if other.Name == unit.Name {
			unit.Name = unit.Dir
		}
	}
	l.units[m.at] = unit
	return unit
}

func parent(name string) string {
	if i := strings.LastIndexByte(name, '/'); i >= 0 {
		return name[:i]
	}
	return "."
}

func (l *Layout) folder(name string) claims {
	best, ok := l.folders[name]
	if !ok {
		if name != "." {
			best = l.folder(parent(name))
		}
		best = l.refine(best, name, true)
		l.folders[name] = best
	}
	return best
}

// refine lets the claims that match name itself contest those of its folder.
func (l *Layout) refine(best claims, name string, isFolder bool) claims {
	candidates := slices.Clip(l.literal[name])
	for _, c := range l.globs {
		isUnit := c.layer == nil && !c.shared
		if name != "." && (isFolder || !isUnit) && c.matches(name) {
			candidates = append(candidates, c)
		}
	}
	for _, c := range candidates {
		m := match{claim: c, at: name, depth: strings.Count(name, "/") + 1}
		if c.broad {
			m.depth = strings.Count(c.Text, "/") - 1
		} else if name == "." {
			m.depth = 0
		}
		held := &best.unit
		if c.layer != nil {
			held = &best.layer
		} else if c.shared {
			held = &best.shared
		}
		if order := compare(m, *held); order > 0 {
			*held = m
		} else if order == 0 && c.layer != held.layer {
			held.rival = c
		}
	}
	return best
}

// compare orders matches: declared over inferred, then deeper, then more literal.
func compare(a, b match) int {
	weight := func(m match) []int {
		switch {
		case m.claim == nil:
			return nil
		case m.Inferred():
			return []int{0, m.depth, m.fixed}
		}
		return []int{1, m.depth, m.fixed}
	}
	return slices.Compare(weight(a), weight(b))
}
