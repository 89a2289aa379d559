package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/duda/duda/frontends/internal/manifest"
)

// inputs says which files a configuration compiles.
type inputs struct {
	files, include, exclude []string
	scripts                 bool // JavaScript too
}

func (in inputs) has(file string) bool {
	if slices.Contains(in.files, file) {
		return true
	}
	if _, family := splitExtension(file); family != nil && !isTyped(file) && !in.scripts {
		return false
	}
	excluded := slices.ContainsFunc(in.exclude, func(pattern string) bool {
		return matchesInput(pattern, file) || matchesInput(pattern+"/**", file)
	})
	return !excluded && slices.ContainsFunc(in.include, func(pattern string) bool {
		if !strings.ContainsAny(path.Base(pattern), ".*?") {
			pattern += "/**"
		}
		return matchesInput(pattern, file)
	})
}

// literalBrackets escapes what is special in a glob but not to the compiler.
var literalBrackets = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

func matchesInput(pattern, file string) bool {
	if !strings.ContainsAny(pattern, "*?") {
		_, within := manifest.Within(pattern, file)
		return within
	}
	return doublestar.MatchUnvalidated(literalBrackets.Replace(pattern), file)
}

// owner returns the configuration that compiles file: the nearest one, unless
// that leaves it to a project it references.
func (r *Resolver) owner(nearest *config, file string) *config {
	if len(nearest.references) == 0 {
		return nearest
	}
	return r.owners.Get(file, func() *config {
		return cmp.Or(r.findOwner(nearest, file, map[*config]bool{}), nearest)
	})
}

func (r *Resolver) findOwner(c *config, file string, seen map[*config]bool) *config {
	if seen[c] {
		return nil
	}
	seen[c] = true
	if c.inputs.has(file) {
		return c
	}
	for _, reference := range c.references {
		if !r.tree.Has(reference) {
			continue
		}
		if found := r.findOwner(r.loadConfig(reference), file, seen); found != nil {
			return found
		}
	}
	return nil
}
