package sql

import "github.com/duda/duda/frontends"

// condition never returns nil.
func (p *parser) condition(ts tokens) *frontends.Condition {
	var arms, terms []*frontends.Condition
	start, between := 0, false
	for i := range len(ts) + 1 {
		t := ts.at(i)
		switch {
		case t.is("between"):
			between = true
		case t.is("and") && between:
			between = false
		case t.is("and", "or") || i == len(ts):
			terms, start = append(terms, p.term(ts[start:i])), i+1
			if !t.is("and") {
				arms, terms = append(arms, combine(frontends.And, terms...)), nil
			}
		case i > start && standsApart(ts[start:], i-start):
			terms, start = append(terms, p.term(ts[start:i])), i
		}
	}
	return combine(frontends.Or, arms...)
}

// comparisons are the words and symbols that can stand between two operands.
var comparisons = set("= == <=> <> != < > <= >= ~ @> <@ && @@ ? is in not global like ilike between similar regexp rlike glob match")

// standsApart reports whether a new term starts at ts[i] with no AND before it,
// as one does on either side of a piece that brings its own.
func standsApart(ts tokens, i int) bool {
	if ts[i].isComputed() {
		return ts[i-1].endsOperand() && !ts[i-1].is("*") && (ts[i].kind == marker || ts[i].index >= 0)
	}
	return i == 1 && ts[0].kind == marker && (ts[i].isName() || ts[i].kind == group) && !comparisons[ts[i].lower]
}

func (p *parser) term(ts tokens) *frontends.Condition {
	plain := ts.skip("not")
	condition := p.test(plain)
	if (len(ts)-len(plain))%2 == 1 {
		return negate(condition)
	}
	return condition
}

func (p *parser) test(ts tokens) *frontends.Condition {
	first := ts.at(0)
	switch {
	case len(ts) == 0:
		p.fail("a condition is missing")
		return unknown(first)
	case len(ts) == 1 && first.isParenthesis() && !isQuery(first.inner):
		return p.condition(first.inner)
	case len(ts) == 1 && first.isComputed():
		return unknown(first)
	case len(ts) == 2 && first.is("exists"):
		if subquery := p.operand(ts[1:]); subquery.Kind == frontends.Subquery {
			return &frontends.Condition{Kind: frontends.Exists, Right: subquery}
		}
		return unknown(ts[1].inner.at(0))
	}
	for i := 1; i < len(ts); i++ {
		if comparisons[ts[i].lower] {
			return p.comparison(ts[:i], ts[i:].skip("global"))
		}
	}
	return p.truth(ts)
}

// truth reads a test that has no operator: a constant, a column or a call.
func (p *parser) truth(ts tokens) *frontends.Condition {
	operand := p.operand(ts)
	switch {
	case operand.Kind == frontends.Literal:
		return constant(operand.Name != "false" && operand.Name != "f" && operand.Name != "0" && operand.Name != "null")
	case operand.Name == "has" && len(operand.Parts) == 2: // ClickHouse's has(list, item)
		return compare(operand.Parts[1], frontends.In, operand.Parts[0])
	case operand.Kind == frontends.Expression && operand.Name == "" && ts.find("->", "->>", "&") < 0:
		return &frontends.Condition{Kind: frontends.Unknown, Left: operand}
	}
	return compare(operand, frontends.OtherOperator, frontends.Operand{})
}

// comparison reads a test whose operator begins rest.
func (p *parser) comparison(left, rest tokens) *frontends.Condition {
	operator, negated, right := readOperator(rest)
	if len(right) == 0 && operator != frontends.IsNull {
		p.fail("nothing follows %s", rest.at(0))
	}
	a, b := p.operand(left), p.operand(right)
	var condition *frontends.Condition
	switch {
	case a.Kind == frontends.Placeholder && b.Kind == frontends.Placeholder: // the column is an argument too
		return &frontends.Condition{Kind: frontends.Unknown, Left: a, Right: b}
	case a.Kind == frontends.Literal && b.Kind == frontends.Literal && operator == frontends.Equal:
		condition = constant(a.Name == b.Name)
	case a.Kind == frontends.List && (operator == frontends.Equal || operator == frontends.In):
		condition = compareRows(a, operator, b)
	default:
		condition = compare(a, operator, b)
	}
	if negated {
		return negate(condition)
	}
	return condition
}

func readOperator(ts tokens) (operator frontends.Operator, negated bool, right tokens) {
	if rest, found := ts.cut("is"); found {
		rest, negated = rest.cut("not")
		if right, found := rest.cut("distinct", "from"); found {
			return frontends.Equal, !negated, right
		}
		if rest.starts("null") {
			return frontends.IsNull, negated, nil
		}
		return frontends.Equal, negated, rest
	}
	ts, negated = ts.cut("not")
	first, right := ts.at(0), ts.from(1)
	switch differs := first.is("<>", "!="); {
	case first.is("in"):
		return frontends.In, negated, right
	case len(right) == 2 && (first.is("=") && right[0].is("any", "some") || differs && right[0].is("all")):
		return frontends.In, differs, right[1:]
	case differs || first.is("=", "==", "<=>"):
		return frontends.Equal, differs, right
	}
	return frontends.OtherOperator, negated, right
}

func compare(left frontends.Operand, operator frontends.Operator, right frontends.Operand) *frontends.Condition {
	if right.Kind == frontends.ColumnRef && left.Kind != frontends.ColumnRef {
		left, right = right, left
	}
	return &frontends.Condition{Kind: frontends.Compare, Left: left, Operator: operator, Right: right}
}

// compareRows takes (a, b) = (x, y) and (a, b) IN (...) apart, column by column.
func compareRows(row frontends.Operand, operator frontends.Operator, other frontends.Operand) *frontends.Condition {
	var parts []*frontends.Condition
	for i, column := range row.Parts {
		parts = append(parts, compare(column, operator, project(other, i)))
	}
	return combine(frontends.And, parts...)
}

// project returns the ith column of a row, a list of rows or a subquery.
func project(rows frontends.Operand, i int) frontends.Operand {
	switch {
	case rows.Kind == frontends.Subquery:
		rows.Index = i
	case rows.Kind != frontends.List || len(rows.Parts) == 0:
	case rows.Parts[0].Kind == frontends.List:
		column := frontends.Operand{Kind: frontends.List}
		for _, row := range rows.Parts {
			column.Parts = append(column.Parts, project(row, i))
		}
		return column
	case i < len(rows.Parts):
		return rows.Parts[i]
	}
	return rows
}

func combine(kind frontends.ConditionKind, parts ...*frontends.Condition) *frontends.Condition {
	if len(parts) == 1 {
		return parts[0]
	}
	return &frontends.Condition{Kind: kind, Parts: parts}
}

func negate(condition *frontends.Condition) *frontends.Condition {
	if condition.Kind == frontends.Always || condition.Kind == frontends.Never {
		return constant(condition.Kind == frontends.Never)
	}
	return &frontends.Condition{Kind: frontends.Not, Parts: []*frontends.Condition{condition}}
}

func constant(holds bool) *frontends.Condition {
	if holds {
		return &frontends.Condition{Kind: frontends.Always}
	}
	return &frontends.Condition{Kind: frontends.Never}
}

func unknown(t token) *frontends.Condition {
	return &frontends.Condition{Kind: frontends.Unknown, Right: value(t)}
}
