package python

import (
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/scan"
	"github.com/duda/duda/frontends/internal/syntax"
)

// Tokens lists a file's names, strings and comments.
func (Frontend) Tokens(_ string, src []byte) ([]frontends.Token, error) {
	tree, err := grammar.Parse(src)
	if err != nil {
		return nil, err
	}
	return scan.Tokens(tree, classifyToken), nil
}

func classifyToken(n syntax.Node) (frontends.Token, bool) {
	token := frontends.Token{Span: n.Span()}
	switch kind := n.Kind(); {
	case kind == "identifier" && isMemberName(n):
		token.Kind = frontends.Member
	case kind == "identifier":
		token.Kind = frontends.Identifier
	case kind == "string_content":
		token.Kind = frontends.String
	case kind == "comment", kind == "string" && isDocstring(n):
		token.Kind = frontends.Comment
	default:
		return token, false
	}
	return token, true
}

// isMemberName reports whether an identifier follows a dot or is the keyword of an argument.
func isMemberName(n syntax.Node) bool {
	return n.Role() == "attribute" || n.Role() == "name" && n.Parent().Kind() == "keyword_argument"
}

// isDocstring takes any string that is a whole statement for one, since it does nothing.
func isDocstring(n syntax.Node) bool {
	return n.Parent().Kind() == "expression_statement" && n.Parent().Span() == n.Span() && !n.Child("interpolation").Exists()
}
