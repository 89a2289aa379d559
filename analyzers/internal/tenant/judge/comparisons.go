package judge

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends"
)

func (l *level) gradeComparison(column frontends.Operand, operator frontends.Operator, value frontends.Operand, i int) grade {
	if column.Kind == frontends.Expression && len(column.Parts) == 1 { // as in lower(column)
		column = column.Parts[0]
	}
	if column.Kind != frontends.ColumnRef || operator == frontends.OtherOperator {
		return open
	}
	// A builder's query has no outer one, so a strange alias beside a value is its own.
	if owner := l.sourceOf(column, i); owner != i && (owner >= 0 || i > 0 || l.outer != nil || value.Kind == frontends.ColumnRef) {
		return open
	}
	t := l.targetOf(l.Table(l.query.Sources[i].Table), column)
	isKey := l.isKey(t.table, t.name)
	switch {
	case operator == frontends.IsNull:
		if isKey && len(column.Path) == 0 { // the rows that are no tenant's
			return limited
		}
		return open
	case value.Kind == frontends.ColumnRef:
		return l.gradeLink(t, value, i)
	case isKey, t.throughTenant && (t.identifies() || l.originOfOperand(value) != fromConstant):
		return limited
	case value.Kind == frontends.Subquery:
		return l.gradeSubquery(value)
	}
	return l.gradeValue(t, value)
}

// gradeLink grades a comparison with a column of another source.
func (l *level) gradeLink(t target, other frontends.Operand, i int) grade {
	k := l.sourceOf(other, i)
	switch {
	case k < 0 && l.outer != nil && l.outer.filtersWith(l.query):
		return open
	case k < 0:
		return limited // a correlated subquery, whose outer query is judged
	case k == i:
		return open
	}
	theirs := l.targetOf(l.Table(l.query.Sources[k].Table), other)
	if t.table != nil && !l.BelongsToTenant(t.table) && (t.isPrimary() || !theirs.isPrimary()) {
		return open // a shared row, unless it points at the limited one
	}
	if shared := l.referent(t); !t.identifies() && !theirs.identifies() && theirs.table != nil ||
		shared != nil && shared == l.referent(theirs) && !l.BelongsToTenant(shared) && shared != theirs.table {
		return open
	}
	return l.grades[k]
}

// filtersWith reports whether a subquery stands in this query's filter.
func (l *level) filtersWith(subquery *frontends.Query) bool {
	return anyPart(l.query.Where, func(c *frontends.Condition) bool { return c.Right.Query == subquery })
}

func anyPart(c *frontends.Condition, matches func(*frontends.Condition) bool) bool {
	return c != nil && (matches(c) || slices.ContainsFunc(c.Parts, func(part *frontends.Condition) bool { return anyPart(part, matches) }))
}

// valueOf returns the program's values in an operand as one, or nil if it has none.
func (j *Judge) valueOf(operand frontends.Operand) *flow.Value {
	if len(operand.Parts) == 0 {
		return j.Value(operand)
	}
	var values []*flow.Value
	for _, part := range operand.Parts {
		if v := j.valueOf(part); v != nil {
			values = append(values, v)
		}
	}
	if len(values) == 0 {
		return nil
	}
	return &flow.Value{Kind: flow.List, Items: values}
}

func (j *Judge) originOfOperand(operand frontends.Operand) origin {
	if v := j.valueOf(operand); v != nil {
		return j.originOf(v)
	}
	return fromConstant
}

// gradeValue grades a comparison of a column that is no tenant key.
func (l *level) gradeValue(t target, operand frontends.Operand) grade {
	v := l.valueOf(operand)
	if v == nil {
		return open
	}
	if v.Kind == flow.List && len(v.Items) == 1 {
		v = v.Items[0]
	}
	from, referent := l.originOf(v), l.referent(t)
	isUser := t.owner || referent != nil && library.IsPeople(referent.Name)
	isShared := referent != nil && !l.BelongsToTenant(referent)
	switch {
	case from == fromConstant:
		return open
	case from == fromTenant && !isShared, isCurrentUser(v):
		return limited
	case from == fromRow && (t.identifies() || isIDName(nameOf(core(v)))):
		return limited
	case t.identifies() && l.isGuarded(l.whole, v, referent):
		return limited
	case isUser && isSomeUser(v) || t.isSecret() || t.isAddress() && l.query.Action == frontends.Read || t.table != nil && t.table.IsTenant && t.identifies():
		if len(l.tenantsOf(l.whole)) == 0 { // this is how the tenant is found
			return limited
		}
	}
	if from == fromRow || from == fromReportedRow {
		return doubtful
	}
	return open
}
