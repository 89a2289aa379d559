package copies

import (
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/base/parallel"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/rules"
)

// Find returns the first copy that each file has of each other.
func Find(p *project.Project) []Copy {
	originals, suspects := sides(p)
	if len(originals) == 0 {
		return nil
	}
	sketchOf := func(file *graph.File) sketch { return project.Fact(p, file.Path, "sketch", newSketch) }
	x := sync.OnceValue(func() *index { return newIndex(parallel.Map(originals, sketchOf)) })
	// Matches rest on the two sides alone, and a verdict on whatever the original imports.
	ofOriginals := digest(p, originals...) + p.Policy.Digest()
	ofAll := sync.OnceValue(func() string { return digest(p, p.Files...) })
	return slices.Concat(parallel.Map(suspects, func(file *graph.File) []Copy {
		proof := digest(p, file) + ofOriginals
		matches := remember(p, "matches", file, proof, func() []match {
			return x().matches(sketchOf(file), func(n int) bool { return isBarred(p, file, originals[n]) })
		})
		if len(matches) == 0 {
			return nil
		}
		return remember(p, "copies", file, proof+ofAll(), func() []Copy { return denied(p, file, originals, matches) })
	})...)
}

// sides returns the files that could be copied to a wrong place, and those that stand in one.
func sides(p *project.Project) (originals, suspects []*graph.File) {
	isOriginal, isSuspect := map[rules.Place]bool{}, map[rules.Place]bool{}
	for _, file := range p.Files {
		isOriginal[p.Place(file)] = false
	}
	for original := range isOriginal {
		for to := range isOriginal {
			if Guards(p.Policy, original, to) {
				isOriginal[original], isSuspect[to] = true, true
			}
		}
	}
	among := func(places map[rules.Place]bool) []*graph.File {
		return slices.DeleteFunc(slices.Clone(p.Files), func(file *graph.File) bool { return !places[p.Place(file)] || rules.IsTest(file.Path) })
	}
	return among(isOriginal), among(isSuspect)
}

func denied(p *project.Project, file *graph.File, originals []*graph.File, matches []match) (found []Copy) {
	for _, m := range matches {
		original := originals[m.Sketch]
		if slices.ContainsFunc(found, func(c Copy) bool { return c.Original == original.Path }) {
			continue
		}
		c := Copy{File: file.Path, Original: original.Path, Name: declaredAt(p, original, m.Original)}
		c.Line, _ = p.Lines(c.File).Position(m.Offset)
		if c.OriginalLine, _ = p.Lines(c.Original).Position(m.Original); c.Name != "" && c.assess(p, m.IsQuote) {
			found = append(found, c)
		}
	}
	return found
}

// digest identifies the content, the place and the imports of some files.
func digest(p *project.Project, files ...*graph.File) string {
	hash := sha256.New()
	for _, file := range files {
		hash.Write(append(p.Identity(file), "\x00"+p.Address(file)+"\x00"+p.Place(file).String()...))
	}
	return string(hash.Sum(nil))
}

// remember keeps one value for a file, for as long as its proof stays the same.
func remember[T any](p *project.Project, kind string, file *graph.File, proof string, compute func() T) T {
	type memo struct {
		Proof string
		Value T
	}
	key, sum := cache.Key{Kind: kind, Name: file.Path}, sha256.Sum256([]byte(proof))
	kept, _ := cache.Get[memo](p.Store, key)
	if kept.Proof != string(sum[:16]) {
		kept = memo{string(sum[:16]), compute()}
		cache.Put(p.Store, key, kept)
	}
	return kept.Value
}
