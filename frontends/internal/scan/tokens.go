package scan

import (
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/syntax"
)

// Tokens lists, in source order, the nodes that classify takes for tokens. It
// does not look inside those.
func Tokens(tree *syntax.Tree, classify func(syntax.Node) (frontends.Token, bool)) []frontends.Token {
	var tokens []frontends.Token
	tree.Root().Walk(func(n syntax.Node) bool {
		if !n.IsNamed() {
			return true
		}
		token, ok := classify(n)
		if ok && token.Span.Start < token.Span.End {
			tokens = append(tokens, token)
		}
		return !ok
	})
	return tokens
}

// Unquoted returns the span of a string literal less its one-byte quotes.
func Unquoted(literal syntax.Node) frontends.Span {
	span := literal.Span()
	return frontends.Span{Start: min(span.Start+1, span.End), End: max(span.End-1, min(span.Start+1, span.End))}
}
