package syntax

import (
	"iter"

	"github.com/duda/duda/frontends"
)

// Error is the Kind of a node that covers text the grammar could not place.
const Error = "ERROR"

// A Tree is a parsed file.
type Tree struct {
	Source   string
	HasError bool
	// Depth is the deepest nesting, for walks that recurse and must stay bounded.
	Depth int

	grammar *Grammar
	records []record
}

// Root returns the node that covers the file.
func (t *Tree) Root() Node { return Node{t, 0} }

// A Node is a place in a Tree. The zero Node stands for an absent one: it has
// no kind, text or relatives, so look-ups can be chained without checks.
type Node struct {
	tree  *Tree
	index uint32
}

// Exists reports whether n is a node at all.
func (n Node) Exists() bool { return n.tree != nil }

func (n Node) record() *record { return &n.tree.records[n.index] }

// Kind returns the grammar's name for the node; for a keyword or mark, its text.
func (n Node) Kind() string {
	if !n.Exists() {
		return ""
	}
	if symbol := int(n.record().symbol); symbol < len(n.tree.grammar.kinds) {
		return n.tree.grammar.kinds[symbol]
	}
	return Error
}

// IsNamed reports whether n is a rule of the grammar, not a keyword or mark.
func (n Node) IsNamed() bool {
	if !n.Exists() {
		return false
	}
	symbol := int(n.record().symbol)
	return symbol >= len(n.tree.grammar.named) || n.tree.grammar.named[symbol]
}

// Role returns the field of its parent that n fills, or "".
func (n Node) Role() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.grammar.fields[n.record().field]
}

// Span returns the bytes that n covers.
func (n Node) Span() frontends.Span {
	if !n.Exists() {
		return frontends.Span{}
	}
	return frontends.Span{Start: int(n.record().start), End: int(n.record().end)}
}

// Text returns the source that n covers.
func (n Node) Text() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.Source[n.record().start:n.record().end]
}

// Parent returns the node around n, which is absent for the root.
func (n Node) Parent() Node {
	if !n.Exists() || n.index == 0 {
		return Node{}
	}
	return Node{n.tree, n.record().parent}
}

// Children yields the nodes directly below n, keywords and marks included.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Exists() {
			return
		}
		for i := n.index + 1; i < n.record().after && yield(Node{n.tree, i}); {
			i = n.tree.records[i].after
		}
	}
}

// Named yields the named children of n, comments aside.
func (n Node) Named() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.Children() {
			if child.IsNamed() && child.Kind() != "comment" && !yield(child) {
				return
			}
		}
	}
}

// First returns the first of Named.
func (n Node) First() Node {
	for child := range n.Named() {
		return child
	}
	return Node{}
}

// Field returns the first child in the given role.
func (n Node) Field(role string) Node {
	for child := range n.Children() {
		if child.Role() == role {
			return child
		}
	}
	return Node{}
}

// Child returns the first child of the given kind.
func (n Node) Child(kind string) Node {
	for child := range n.Children() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{}
}

// Walk visits n and all below it in source order, without recursion. It skips
// what lies below a node for which visit returns false.
func (n Node) Walk(visit func(Node) bool) {
	if !n.Exists() {
		return
	}
	for i := n.index; i < n.record().after; {
		if visit(Node{n.tree, i}) {
			i++
		} else {
			i = n.tree.records[i].after
		}
	}
}
