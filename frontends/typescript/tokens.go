package typescript

import (
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/scan"
	"github.com/duda/duda/frontends/internal/syntax"
)

// Tokens lists a file's names, strings and comments. Text in JSX counts as a string.
func (Frontend) Tokens(file string, src []byte) ([]frontends.Token, error) {
	tree, err := parse(file, src)
	if err != nil {
		return nil, err
	}
	return scan.Tokens(tree, classifyToken), nil
}

func classifyToken(n syntax.Node) (frontends.Token, bool) {
	token := frontends.Token{Span: n.Span()}
	switch n.Kind() {
	case "identifier", "type_identifier", "statement_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern":
		token.Kind = frontends.Identifier
	case "property_identifier", "private_property_identifier":
		token.Kind = frontends.Member
	case "string":
		token.Kind, token.Span = frontends.String, scan.Unquoted(n)
	case "string_fragment", "jsx_text":
		token.Kind = frontends.String
	case "comment", "html_comment":
		token.Kind = frontends.Comment
	default:
		return token, false
	}
	return token, true
}
