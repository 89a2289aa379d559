package frontends

import (
	"cmp"
	"errors"
	"slices"
)

// A Writer writes code as a file's author would. It changes no file.
//
// Of an Import that is to be written it reads Specifier, Names and ReExport. The
// rest, such as quotes and semicolons, follows the file.
type Writer interface {
	Resolver
	// Spell returns a specifier that leads from one file of the tree to another
	// (in Go, to its package). It follows the style of the given imports, and then
	// that of the other imports of from.
	Spell(from, to string, like ...Import) (string, error)
	// ReplaceImport puts other imports in the place of old: none to remove it, one
	// to retarget it or drop some of its names, several to split it.
	ReplaceImport(file string, src []byte, old Import, with ...Import) ([]Edit, error)
	// AddImport adds an import to those that open the file.
	AddImport(file string, src []byte, imp Import) ([]Edit, error)
	// Share writes the files of a move for their new place, and updates their
	// users. A file with forbidden imports takes those through an interface, which
	// a binding at its old path supplies.
	Share(m *Move) error
	// Skeleton writes, for each file of a move, one with the same exports and
	// signatures whose bodies fail. Nothing else changes.
	Skeleton(m *Move) error
}

// An Edit replaces a span of a file's text.
type Edit struct {
	Span
	Text string
}

// Insertion returns the edit that puts text at offset.
func Insertion(offset int, text string) Edit { return Edit{Span{Start: offset, End: offset}, text} }

// Apply returns src with the edits made. Insertions at one offset keep their order.
func Apply(src []byte, edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	edited, done := make([]byte, 0, len(src)), 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(src) {
			return nil, errors.New("edits overlap, or lie outside the text")
		}
		edited, done = append(append(edited, src[done:edit.Start]...), edit.Text...), edit.End
	}
	return append(edited, src[done:]...), nil
}
