package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/duda/duda/frontends/internal/manifest"
)

// A provider is a source root of a project that can be installed.
type provider struct {
	*project
	root string
}

// indexProviders lists those roots by each top-level name that they hold.
func (r *Resolver) indexProviders() map[string][]provider {
	index := map[string][]provider{}
	for _, dir := range slices.Sorted(maps.Keys(r.projects)) {
		p := r.projects[dir]
		if !p.installable {
			continue
		}
		for _, root := range r.rootsOf(dir, p.roots) {
			for _, file := range r.tree.Under(root) {
				if relative, _ := manifest.Within(root, file); strings.HasSuffix(file, ".py") {
					top, _, _ := strings.Cut(strings.TrimSuffix(relative, ".py"), "/")
					if offer := (provider{p, root}); len(index[top]) == 0 || index[top][len(index[top])-1] != offer {
						index[top] = append(index[top], offer)
					}
				}
			}
		}
	}
	return index
}

// otherRoots returns the roots of other projects that offer top: those the importer
// depends on, then the nearest. An undeclared use is a breach worth seeing, so it
// counts too, unless the name more likely means something else.
func (r *Resolver) otherRoots(searched *searchPath, top string) (roots []string) {
	var declared, undeclared []provider
	for _, offer := range r.providers()[top] {
		switch {
		case slices.Contains(searched.projects, offer.project):
		case offer.Name != "" && searched.requires(offer.Name):
			declared = append(declared, offer)
		case searched.requires(top) || isScaffolding(manifest.Child(offer.root, top)):
		case offer.Member || normalize(top) == offer.Name || r.tree.IsDir(manifest.Child(offer.root, top)):
			undeclared = append(undeclared, offer)
		}
	}
	if len(searched.projects) > 0 {
		from := searched.projects[0].Dir
		slices.SortStableFunc(undeclared, func(a, b provider) int { return cmp.Compare(distance(from, a.Dir), distance(from, b.Dir)) })
	}
	for _, offer := range append(declared, undeclared...) {
		roots = append(roots, offer.root)
	}
	return roots
}

var scaffolding = setOf("test tests testing testdata fixtures examples samples docs scripts migrations alembic")

// isScaffolding reports whether a path lies where projects keep what they do not ship.
func isScaffolding(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(segment string) bool { return scaffolding()[segment] })
}

// distance counts the steps up from one folder to one that holds the other.
func distance(from, to string) (steps int) {
	for dir := range manifest.Upward(from) {
		if _, ok := manifest.Within(dir, to); ok {
			break
		}
		steps++
	}
	return steps
}
