package syntax

import (
	"context"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/python"
)

// The copy is made below the binding, so it is held to what the binding sees.
func TestTreeMatchesTheBinding(t *testing.T) {
	for _, src := range []string{"", "import a.b as c\n\ndef f(x, *y):  # note\n    return x[1] + g(k=y)\n", "def f(:\n  ]] x = \n"} {
		tree, err := NewGrammar(python.GetLanguage()).Parse([]byte(src))
		if err != nil {
			t.Fatal(err)
		}
		want, err := sitter.ParseCtx(context.Background(), []byte(src), python.GetLanguage())
		if err != nil {
			t.Fatal(err)
		}
		if tree.HasError != want.HasError() {
			t.Errorf("%q: HasError = %v", src, tree.HasError)
		}
		compare(t, tree.Root(), want, []byte(src))
	}
}

func compare(t *testing.T, got Node, want *sitter.Node, src []byte) {
	t.Helper()
	children := slices.Collect(got.Children())
	if got.Kind() != want.Type() || got.Text() != want.Content(src) || got.IsNamed() != want.IsNamed() || len(children) != int(want.ChildCount()) {
		t.Fatalf("got %s %q, want %s %q", got.Kind(), got.Text(), want.Type(), want.Content(src))
	}
	for i, child := range children {
		if child.Parent() != got {
			t.Errorf("%q has the wrong parent", child.Text())
		}
		if role := child.Role(); role != "" && got.Field(role).Text() != want.ChildByFieldName(role).Content(src) {
			t.Errorf("field %s of %q is %q", role, got.Text(), got.Field(role).Text())
		}
		compare(t, child, want.Child(i), src)
	}
}

func TestDeepNestingIsWalked(t *testing.T) {
	const depth = 50_000
	tree, err := NewGrammar(python.GetLanguage()).Parse([]byte(strings.Repeat("[", depth) + strings.Repeat("]", depth)))
	if err != nil {
		t.Fatal(err)
	}
	lists := 0
	tree.Root().Walk(func(n Node) bool {
		if n.Kind() == "list" {
			lists++
		}
		return true
	})
	if lists != depth || tree.Depth < depth {
		t.Errorf("saw %d lists at depth %d, want %d", lists, tree.Depth, depth)
	}
}
