package resolve

import (
	"slices"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/manifest"
)

// A searchPath is the sys.path of the files in some folders, nearest root first.
type searchPath struct {
	projects []*project // those around the folders
	roots    []string   // declared by those projects
	// guesses are on the path only if a file is run as a script, or by a test
	// runner, so they never shadow the standard library or a declared dependency.
	guesses   []string
	fallback  []string // the tree's own root, where no project is declared there
	inPackage bool
}

func (r *Resolver) searchPathOf(dir string) *searchPath {
	return r.searchPaths.Get(dir, func() *searchPath {
		outer := &searchPath{}
		if dir != "." {
			outer = r.searchPathOf(manifest.Dir(dir))
		}
		own, isPackage := r.projects[dir], r.tree.Has(manifest.Child(dir, initFile))
		isRoot := dir == "." || slices.Contains(outer.roots, dir) && !isPackage
		if own == nil && !isRoot && outer.inPackage {
			return outer
		}
		inner := *outer
		inner.inPackage = isPackage && dir != "."
		if own != nil {
			inner.projects = prepend(inner.projects, own)
		}
		switch {
		case own != nil && (!inner.inPackage || own.Name != ""):
			inner.inPackage, inner.roots = false, prepend(inner.roots, r.rootsOf(dir, own.roots)...)
		case dir == ".":
			inner.fallback = r.rootsOf(dir, nil)
		case isRoot:
			inner.inPackage = false
		case own != nil || !isPackage:
			inner.guesses = prepend(inner.guesses, dir)
			if src := dir + "/src"; r.tree.IsDir(src) {
				inner.guesses = prepend(inner.guesses, src)
			}
		}
		return &inner
	})
}

func prepend[T any](list []T, first ...T) []T { return slices.Concat(first, list) }

// rootsOf returns the source roots of a project in dir: the declared ones, and the usual.
func (r *Resolver) rootsOf(dir string, declared []string) []string {
	roots := slices.Clone(declared)
	if src := manifest.Child(dir, "src"); r.tree.IsDir(src) && !r.tree.Has(src+"/"+initFile) {
		roots = append(roots, src)
	}
	return append(roots, dir)
}

// A root is a folder in which top-level names are looked up.
type root struct {
	dir     string
	guessed bool
}

// rootsFor returns the roots in which to look for a top-level name, in order.
func (r *Resolver) rootsFor(searched *searchPath, top string) (roots []root) {
	if builtIn()[top] {
		return nil
	}
	add := func(dirs []string, guessed bool) {
		for _, dir := range dirs {
			roots = append(roots, root{dir, guessed})
		}
	}
	add(searched.roots, false)
	if len(searched.guesses) > 0 && !stdlib()[top] && !searched.requires(top) {
		add(searched.guesses, true)
	}
	add(searched.fallback, false)
	if !stdlib()[top] {
		add(r.otherRoots(searched, top), false)
	}
	return roots
}

// requires reports whether a project around the files depends on the distribution name.
func (s *searchPath) requires(name string) bool {
	name = normalize(name)
	return slices.ContainsFunc(s.projects, func(p *project) bool {
		return p.requires[name] || p.requires["py"+name] || p.requires["python-"+name]
	})
}

// sharesName reports whether a dependency looks like a part of the namespace top.
func (s *searchPath) sharesName(top string) bool {
	prefix := normalize(top) + "-"
	return s.requires(top) || slices.ContainsFunc(s.projects, func(p *project) bool {
		return slices.ContainsFunc(p.Requires, func(required frontends.Requirement) bool { return strings.HasPrefix(required.Name, prefix) })
	})
}
