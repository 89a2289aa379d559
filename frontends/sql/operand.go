package sql

import (
	"cmp"
	"strings"

	"github.com/duda/duda/frontends"
)

// keywordValues look like columns, and are none.
var keywordValues = set("current_date current_role current_time current_timestamp current_user localtimestamp session_user")

func (p *parser) operand(ts tokens) frontends.Operand {
	ts = withoutCast(ts)
	name, rest := ts.dotted()
	switch {
	case len(ts) == 0:
		return frontends.Operand{}
	case len(ts) == 1 && ts[0].kind == group:
		return p.brackets(ts[0])
	case len(ts) == 1:
		return value(ts[0])
	case len(ts) == 2 && ts[0].is("array") && ts[1].kind == group:
		return p.brackets(ts[1])
	case len(name) > 1 && len(rest) == 0:
		return column(name)
	case len(name) > 0 && len(rest) == 1 && rest[0].isParenthesis():
		return p.call(name, rest[0])
	}
	return frontends.Operand{Kind: frontends.Expression, Parts: p.operands(ts)}
}

// withoutCast removes a final ::type or COLLATE.
func withoutCast(ts tokens) tokens {
	bare := ts.before("::", "collate")
	for _, t := range ts[len(bare):] {
		if t.kind == symbol && !t.is("::", ".") {
			return ts
		}
	}
	return bare
}

// value reads a single token.
func value(t token) frontends.Operand {
	switch {
	case t.kind == marker && t.index >= 0:
		return frontends.Operand{Kind: frontends.CodeValue, Index: t.index}
	case t.isComputed():
		return frontends.Operand{Kind: frontends.Placeholder, Name: t.text, Index: t.index}
	case t.kind == literal && strings.Contains(t.text, markerStart):
		joined := frontends.Operand{Kind: frontends.Expression}
		for _, index := range markersIn(t.text) {
			joined.Parts = append(joined.Parts, value(token{kind: marker, index: index}))
		}
		return joined
	case t.kind == literal, t.kind == number, t.is("true", "false", "null"):
		return frontends.Operand{Kind: frontends.Literal, Name: cmp.Or(t.lower, t.text)}
	case keywordValues[t.lower]:
		return frontends.Operand{Kind: frontends.Expression, Name: t.lower}
	case t.isName(), t.is("*"):
		return frontends.Operand{Kind: frontends.ColumnRef, Name: cmp.Or(t.text, t.lower)}
	}
	return frontends.Operand{}
}

func column(name tokens) frontends.Operand {
	operand := value(name[len(name)-1])
	if qualifier := name.at(len(name) - 2); operand.Kind == frontends.ColumnRef && qualifier.isName() {
		operand.Source = qualifier.text
	}
	return operand
}

func (p *parser) brackets(t token) frontends.Operand {
	if isQuery(t.inner) {
		return frontends.Operand{Kind: frontends.Subquery, Query: p.query(t.inner)}
	}
	if t.text == "case" {
		return frontends.Operand{Kind: frontends.Expression, Name: "case", Parts: p.operands(t.inner)}
	}
	list := frontends.Operand{Kind: frontends.List}
	for _, item := range t.inner.split(",") {
		list.Parts = append(list.Parts, p.operand(item))
	}
	if len(list.Parts) == 1 {
		return list.Parts[0]
	}
	return list
}

func (p *parser) call(name tokens, arguments token) frontends.Operand {
	var parts []string
	for _, part := range name {
		parts = append(parts, strings.ToLower(part.text))
	}
	call := frontends.Operand{Kind: frontends.Expression, Name: strings.Join(parts, ".")}
	switch call.Name {
	case "cast":
		return p.operand(arguments.inner.before("as", ","))
	case "sqlc.arg", "sqlc.narg", "sqlc.slice":
		return frontends.Operand{Kind: frontends.Placeholder, Name: arguments.inner.at(0).text, Index: -1}
	}
	if operand := p.brackets(arguments); operand.Kind == frontends.List {
		call.Parts = operand.Parts
	} else {
		call.Parts = []frontends.Operand{operand}
	}
	return call
}

// operands lists the values within an expression.
func (p *parser) operands(ts tokens) []frontends.Operand {
	var operands []frontends.Operand
	for len(ts) > 0 {
		name, rest := ts.dotted()
		switch {
		case ts[0].is("::"):
			_, ts = ts[1:].dotted()
		case ts[0].kind == symbol, connectives[ts[0].lower]:
			ts = ts[1:]
		case len(name) == 0:
			operands, ts = append(operands, p.operand(ts[:1])), ts[1:]
		case rest.at(0).isParenthesis():
			operands, ts = append(operands, p.call(name, rest[0])), rest[1:]
		default:
			operands, ts = append(operands, column(name)), rest
		}
	}
	return operands
}
