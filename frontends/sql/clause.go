package sql

import "github.com/duda/duda/frontends"

// clauses is a statement cut at its keywords.
type clauses struct {
	// of holds each clause without its keyword. All that can neither name a table
	// nor filter rows is under "rest".
	of map[string]tokens
	// filterAt is where a WHERE would go.
	filterAt int
}

// clauses cuts ts, which begins inside the clause called first.
func (p *parser) clauses(ts tokens, first string) clauses {
	c := clauses{of: map[string]tokens{}}
	current, start := first, 0
	for i := range len(ts) + 1 {
		next := ""
		if i < len(ts) {
			if next = clauseAt(ts, i, current); next == "" {
				continue
			}
		}
		if _, repeated := c.of[current]; repeated && current != "rest" {
			p.fail("the query has two %s clauses", current)
		}
		c.of[current] = append(c.of[current], ts[start:i]...)
		if current != "rest" && current != "having" && current != "returning" {
			c.filterAt = ts.at(i - 1).End
		}
		current, start = next, i+1
	}
	return c
}

// clauseAt names the clause that ts[i] opens, if any. Many keywords are also
// allowed as names, and open a clause only where a name could not stand.
func clauseAt(ts tokens, i int, current string) string {
	t, previous, next := ts[i], ts.at(i-1), ts.at(i+1)
	switch {
	case t.kind != word:
		return ""
	case t.is("where", "prewhere", "having", "returning"):
		return t.lower
	case t.is("from") && !previous.is("distinct") && (current == "select" || current == "delete" || current == "set"),
		t.is("set") && current == "update":
		return t.lower
	case !previous.endsOperand():
		return ""
	case t.is("group", "order") && next.is("by"),
		t.is("for") && next.is("update", "share", "no", "key"),
		t.is("fetch") && next.is("first", "next"),
		t.is("lock") && next.is("in"):
		return "rest"
	case current == "select" || current == "update":
		return ""
	case t.is("limit", "offset", "qualify") && next.kind != nothing && next.kind != symbol,
		t.is("window") && ts.at(i+2).is("as"),
		t.is("settings") && (ts.at(i+2).is("=") || next.kind == marker),
		t.is("format") && next.kind == word && i+2 == len(ts):
		return "rest"
	}
	return ""
}

// filter reads the clauses that all statements share.
func (p *parser) filter(query *frontends.Query, c clauses) {
	query.WhereSpan = frontends.Span{Start: c.filterAt, End: c.filterAt}
	for _, name := range []string{"prewhere", "where"} {
		if ts, found := c.of[name]; found {
			narrow(query, p.condition(ts))
			query.WhereSpan = ts.span()
		}
	}
	// A test of a plain column drops the same rows before and after grouping.
	for _, term := range c.of["having"].split("and") {
		if name, rest := term.dotted(); len(name) > 0 && len(rest) == 2 && rest[0].is("=") && c.of["having"].find("or") < 0 {
			narrow(query, p.condition(term))
		} else {
			query.Nested = append(query.Nested, p.subqueries(term)...)
		}
	}
	query.Nested = append(query.Nested, p.subqueries(c.of["rest"])...)
	p.outputs(query, c.of["returning"])
}

// narrow adds a condition, if there is one, to those that every row must meet.
func narrow(query *frontends.Query, condition *frontends.Condition) {
	switch {
	case query.Where == nil:
		query.Where = condition
	case condition != nil:
		query.Where = combine(frontends.And, query.Where, condition)
	}
}

func (p *parser) outputs(query *frontends.Query, ts tokens) {
	ts = ts.skip("all", "distinct")
	if ts.starts("on") || ts.starts("top") && ts.at(1).kind != symbol {
		ts = ts.from(2)
	}
	for _, item := range ts.before("into").split(",") {
		var output frontends.Output
		if last := len(item) - 1; item[last].isName() && item.at(last-1).is("as") {
			output.Name, item = item[last].text, item[:last-1]
		} else if item[last].isName() && item.at(last-1).endsOperand() && !item[last-1].is("*") {
			output.Name, item = item[last].text, item[:last]
		}
		output.Value = p.operand(item)
		if output.Name == "" && output.Value.Kind == frontends.ColumnRef {
			output.Name = output.Value.Name
		}
		query.Selected = append(query.Selected, output)
		query.Nested = append(query.Nested, queriesIn(output.Value)...)
	}
}

func queriesIn(operand frontends.Operand) []*frontends.Query {
	if operand.Query != nil {
		return []*frontends.Query{operand.Query}
	}
	var queries []*frontends.Query
	for _, part := range operand.Parts {
		queries = append(queries, queriesIn(part)...)
	}
	return queries
}
