package python

import (
	"strings"

	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/frontends/internal/lower"
	"github.com/duda/duda/frontends/internal/syntax"
)

// Code returns the file as a language-neutral tree.
func (Frontend) Code(_ string, src []byte) (*code.Node, error) {
	tree, err := grammar.Parse(src)
	return lower.File(tree, err, lowerNode)
}

var neutralSpelling = map[string]string{
	"and": "&&", "or": "||", "is": "==", "is not": "!=", "True": "true", "False": "false", "None": "null",
}

func respell(word string) string {
	if neutral, ok := neutralSpelling[word]; ok {
		return neutral
	}
	return word
}

func lowerNode(n syntax.Node) *code.Node {
	field := func(role string) *code.Node { return lowerNode(n.Field(role)) }
	switch n.Kind() {
	case "", "import_statement", "import_from_statement", "future_import_statement", "pass_statement", "line_continuation",
		"keyword_separator", "positional_separator":
		return nil
	case "identifier":
		return lower.Leaf(code.Name, n)
	case "integer", "float", "true", "false", "none":
		return lower.At(n, code.Node{Kind: code.Literal, Text: respell(n.Text())})
	case "string", "concatenated_string":
		return lowerString(n)
	case "await", "parenthesized_expression", "expression_statement", "type", "decorator", "as_pattern_target":
		return lowerNode(n.First())
	case "attribute", "member_type":
		return lower.At(n, code.Node{Kind: code.Member, Of: lowerNode(n.First()), Text: lower.Last(n).Text()})
	case "subscript":
		if parts := lower.Children(n, lowerNode); len(parts) > 0 {
			return lower.At(n, code.Node{Kind: code.Index, Of: parts[0], Items: parts[1:]})
		}
	case "generic_type":
		return lower.At(n, code.Node{Kind: code.Index, Of: lowerNode(n.First()), Items: lower.Children(lower.Last(n), lowerNode)})
	case "call":
		call := lower.At(n, code.Node{Kind: code.Call, Of: field("function")})
		if arguments := n.Field("arguments"); arguments.Kind() == "generator_expression" {
			call.Items = lower.Append(nil, lowerNode(arguments))
		} else {
			call.Items = lower.Children(arguments, lowerNode)
		}
		return call
	case "keyword_argument":
		return lower.At(n, code.Node{Kind: code.Pair, Text: n.Field("name").Text(), Value: field("value")})
	case "pair":
		return lower.Pair(n, field("key"), field("value"))
	case "list_splat", "list_splat_pattern":
		return lower.At(n, code.Node{Kind: code.Spread, Text: "*", Value: lowerNode(n.First())})
	case "dictionary_splat", "dictionary_splat_pattern":
		return lower.At(n, code.Node{Kind: code.Spread, Text: "**", Value: lowerNode(n.First())})
	case "dictionary":
		return lower.Group(code.Object, n, lowerNode)
	case "list", "tuple", "set", "expression_list", "pattern_list", "tuple_pattern", "list_pattern":
		return lower.Group(code.List, n, lowerNode)
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		return lowerComprehension(n)
	case "not_operator":
		return lower.At(n, code.Node{Kind: code.Unary, Text: "!", Value: field("argument")})
	case "unary_operator":
		return lower.At(n, code.Node{Kind: code.Unary, Text: n.Field("operator").Text(), Value: field("argument")})
	case "binary_operator", "boolean_operator":
		return lower.At(n, code.Node{Kind: code.Binary, Text: respell(n.Field("operator").Text()), Of: field("left"), Value: field("right")})
	case "comparison_operator":
		return lower.At(n, code.Node{Kind: code.Binary, Text: respell(n.Field("operators").Kind()), Of: lowerNode(n.First()), Value: lowerNode(lower.Last(n))})
	case "conditional_expression":
		if parts := lower.Children(n, lowerNode); len(parts) == 3 {
			return lower.At(n, code.Node{Kind: code.If, Body: parts[0], Of: parts[1], Else: parts[2]})
		}
	}
	return lowerStatement(n)
}

// lowerString joins adjacent literals, and gives a Template if one has a substitution.
func lowerString(n syntax.Node) *code.Node {
	var items []*code.Node
	var whole strings.Builder
	raw, plain := false, true
	n.Walk(func(part syntax.Node) bool {
		switch part.Kind() {
		case "string_start":
			raw = strings.ContainsAny(part.Text(), "rR")
		case "string_content":
			piece := lower.Leaf(code.String, part)
			if !raw {
				piece.Text = lower.Unescape(piece.Text)
			}
			items = append(items, piece)
			whole.WriteString(piece.Text)
		case "interpolation":
			items, plain = lower.Append(items, lowerNode(part.First())), false
		default:
			return true
		}
		return false
	})
	if plain {
		return lower.At(n, code.Node{Kind: code.String, Text: whole.String()})
	}
	return lower.At(n, code.Node{Kind: code.Template, Items: items})
}

func lowerComprehension(n syntax.Node) *code.Node {
	var outermost *code.Node
	innermost := &outermost
	for clause := range n.Named() {
		switch clause.Kind() {
		case "for_in_clause":
			*innermost = lower.At(n, code.Node{Kind: code.Loop, Of: lowerNode(clause.Field("left")), Value: lowerNode(clause.Field("right"))})
		case "if_clause":
			*innermost = lower.At(n, code.Node{Kind: code.If, Of: lowerNode(clause.First())})
		default:
			continue
		}
		innermost = &(*innermost).Body
	}
	*innermost = lowerNode(n.Field("body"))
	return outermost
}
