package python

import "github.com/duda/duda/frontends/internal/syntax"

// SyntaxErrors counts the places that do not parse, and the blocks without a
// statement, which the grammar accepts and Python does not.
func (Frontend) SyntaxErrors(_ string, src []byte) (int, error) {
	tree, err := grammar.Parse(src)
	if err != nil {
		return 0, err
	}
	count := tree.Errors()
	tree.Root().Walk(func(n syntax.Node) bool {
		if n.Kind() == "block" && !n.First().Exists() {
			count++
		}
		return true
	})
	return count, nil
}
