package sql

import (
	"strings"

	"github.com/duda/duda/frontends"
)

// joinWords may come before JOIN.
var joinWords = set("all anti any array asof cross full global inner left natural outer paste right semi")

// sourceWords may follow a table, and are no alias.
var sourceWords = set("final for force ignore indexed not on partition sample tablesample use using with")

// sources reads a list of tables and joins, and adds them to the query.
func (p *parser) sources(query *frontends.Query, ts tokens) {
	if len(ts) == 0 {
		p.fail("a table is missing")
	}
	for len(ts) > 0 {
		manner := ts[:joinLength(ts)]
		ts = ts[len(manner):]
		end := 0
		// The columns after ARRAY JOIN are no tables, and are separated by commas.
		unnests := manner.find("array") >= 0
		for end < len(ts) && (joinLength(ts[end:]) == 0 || unnests && ts[end].is(",")) {
			end++
		}
		if !unnests {
			p.source(query, manner, ts[:end])
		}
		ts = ts[end:]
	}
}

// joinLength counts the leading tokens that join a table to those before it.
func joinLength(ts tokens) int {
	i := 0
	for i < 4 && joinWords[ts.at(i).lower] {
		i++
	}
	if ts.at(i).is("join", "straight_join", "apply") || i == 0 && ts.at(0).is(",") {
		return i + 1
	}
	return 0
}

func (p *parser) source(query *frontends.Query, manner, ts tokens) {
	var source frontends.Source
	ts = ts.skip("only", "lateral")
	switch name, rest := ts.dotted(); {
	case isQuery(ts.at(0).inner):
		source, ts = frontends.Source{Query: p.query(ts[0].inner), Span: ts[0].Span}, ts[1:]
	case ts.at(0).isParenthesis():
		p.joinedGroup(query, manner, ts)
		return
	case len(name) == 0 || connectives[name[0].lower]:
		p.fail("a table is missing")
		return
	case rest.at(0).isParenthesis(): // a function that yields rows
		query.Nested = append(query.Nested, p.subqueries(rest[:1])...)
		source.Span, ts = name.span(), rest[1:]
	default:
		source, ts = p.table(name), rest
	}
	source.Join = joinKind(manner)
	p.describe(query, &source, ts.before("using").before("on"))
	p.joinCondition(query, &source, manner, ts)
	query.Sources = append(query.Sources, source)
}

// joinedGroup reads joins in brackets.
func (p *parser) joinedGroup(query *frontends.Query, manner, ts tokens) {
	first := len(query.Sources)
	if p.sources(query, ts[0].inner); len(query.Sources) > first {
		source := &query.Sources[first]
		source.Join = joinKind(manner)
		p.describe(query, source, ts[1:].before("using", "on"))
		p.joinCondition(query, source, manner, ts[1:])
	}
}

func (p *parser) table(name tokens) frontends.Source {
	last := name[len(name)-1]
	source := frontends.Source{Alias: last.text, Span: name.span()}
	if last.isComputed() {
		return frontends.Source{Computed: true, Span: source.Span}
	}
	if common, found := p.findCommon(last.text); found && len(name) == 1 {
		source.Query = common.query
		return source
	}
	source.Table, source.Namespace = last.text, name.at(len(name)-2).text
	if dot := strings.LastIndexByte(last.text, '.'); dot >= 0 { // `project.dataset.table`
		source.Table, source.Alias = last.text[dot+1:], last.text[dot+1:]
	}
	return source
}

// describe reads the alias and the hints that follow a table.
func (p *parser) describe(query *frontends.Query, source *frontends.Source, ts tokens) {
	named, hinted := false, false
	for i, t := range ts {
		switch {
		case t.kind == marker && !ts.at(i-1).is("as"): // could be a join, or the WHERE
			narrow(query, unknown(t))
			hinted = true
		case ts.at(i - 1).is("as"):
			source.Alias, named = t.text, true
		case t.is("as", "*"), t.kind == group:
		case sourceWords[t.lower]:
			hinted = true
		case t.isName() && !named && !hinted && !connectives[t.lower]:
			source.Alias, named = t.text, true
		case t.isComputed():
			narrow(query, unknown(t))
		case !hinted:
			p.fail("unexpected %s after a table", t)
		}
	}
}

func (p *parser) joinCondition(query *frontends.Query, source *frontends.Source, manner, ts tokens) {
	if on := ts.find("on"); on >= 0 && !ts.at(on+1).is("cluster") {
		source.On = p.condition(ts[on+1:])
		// A piece at the end of the last join may hold the WHERE.
		if last := len(ts) - 1; ts[last].kind == marker && ts[last-1].endsOperand() {
			narrow(query, unknown(ts[last]))
		}
	} else if using := ts.find("using"); using >= 0 {
		columns := ts[using+1:]
		if columns.at(0).isParenthesis() {
			p.describe(query, &frontends.Source{}, columns[1:])
			columns = columns[0].inner
		}
		source.On = sharedColumns(query.Sources, source.Alias, columns)
	} else if manner.starts("natural") {
		source.On = &frontends.Condition{Kind: frontends.Unknown}
	}
}

// sharedColumns spells out USING. Which earlier source has each column is not
// known here, so it is compared with that of every one.
func sharedColumns(earlier []frontends.Source, alias string, columns tokens) *frontends.Condition {
	var parts []*frontends.Condition
	for _, column := range columns.split(",") {
		for _, other := range earlier[:min(len(earlier), maxDepth)] {
			parts = append(parts, &frontends.Condition{
				Kind:  frontends.Compare,
				Left:  frontends.Operand{Kind: frontends.ColumnRef, Source: alias, Name: column[0].text},
				Right: frontends.Operand{Kind: frontends.ColumnRef, Source: other.Alias, Name: column[0].text},
			})
		}
	}
	return combine(frontends.And, parts...)
}

func joinKind(manner tokens) frontends.Join {
	switch {
	case manner.find("left") >= 0:
		return frontends.LeftJoin
	case manner.find("right") >= 0:
		return frontends.RightJoin
	case manner.find("full") >= 0:
		return frontends.FullJoin
	}
	return frontends.InnerJoin
}
