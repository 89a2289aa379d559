package golang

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
	switch n.Kind() {
	case "identifier", "package_identifier", "label_name":
		token.Kind = frontends.Identifier
	case "type_identifier":
		if token.Kind = frontends.Identifier; n.Parent().Kind() == "qualified_type" {
			token.Kind = frontends.Member
		}
	case "field_identifier":
		token.Kind = frontends.Member
	case "interpreted_string_literal", "raw_string_literal":
		token.Kind, token.Span = frontends.String, scan.Unquoted(n)
	case "comment":
		token.Kind = frontends.Comment
	default:
		return token, false
	}
	return token, true
}
