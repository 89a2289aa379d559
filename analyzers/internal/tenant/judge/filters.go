package judge

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/schema"
	"github.com/duda/duda/internal/text"
)

// A grade says how well a filter keeps a table's rows to one tenant.
type grade uint8

const (
	open     grade = iota
	doubtful       // by a value of an earlier row, which proves too little
	unknown
	limited
)

// A level is one SELECT, UPDATE or DELETE within a query, and the grades of its sources.
type level struct {
	*Judge
	whole  *Query
	query  *frontends.Query
	outer  *level
	grades []grade
}

// solve grades the sources of a query. One that is joined to a limited source is
// limited too, so it goes on until nothing changes.
func (j *Judge) solve(whole *Query, query *frontends.Query, outer *level) *level {
	if solved := j.solved[query]; solved != nil {
		return solved
	}
	l := &level{Judge: j, whole: whole, query: query, outer: outer, grades: make([]grade, len(query.Sources))}
	j.solved[query] = l
	for i, source := range query.Sources {
		if source.Query != nil {
			l.grades[i] = j.solve(whole, source.Query, outer).overall()
		} else if source.Computed {
			l.grades[i] = unknown
		}
	}
	for changed := true; changed; {
		changed = false
		for i := range query.Sources {
			if better := l.gradeOf(i); better > l.grades[i] {
				l.grades[i], changed = better, true
			}
		}
	}
	return l
}

// overall grades the rows that a subquery yields.
func (l *level) overall() grade {
	best := slices.Max(append([]grade{open}, l.grades...))
	for _, arm := range l.query.Union {
		best = min(best, l.solve(l.whole, arm, l.outer).overall())
	}
	return best
}

func (l *level) gradeOf(i int) grade {
	best := l.limits(l.query.Where, i)
	for k, source := range l.query.Sources {
		applies := source.Join == frontends.InnerJoin || source.Join == frontends.LeftJoin && k == i || source.Join == frontends.RightJoin && i < k
		// An outer join is an inner one once WHERE asks something of the joined rows.
		if source.On != nil && (applies || l.limits(l.query.Where, k) == limited) {
			best = max(best, l.limits(source.On, i))
		}
	}
	return best
}

// limits grades what a condition does for one source.
func (l *level) limits(c *frontends.Condition, i int) grade {
	if c == nil {
		return open
	}
	switch c.Kind {
	case frontends.And:
		best := open
		for _, part := range c.Parts {
			if best = max(best, l.limits(part, i)); best == limited {
				break
			}
		}
		return best
	case frontends.Or:
		worst := limited
		for _, part := range c.Parts {
			worst = min(worst, l.limits(part, i))
		}
		return worst
	case frontends.Never:
		return limited
	case frontends.Unknown:
		if v := l.Value(c.Right); v != nil && l.isScopeHelper(v) {
			return limited
		}
		return unknown
	case frontends.Exists:
		return l.gradeSubquery(c.Right)
	case frontends.Compare:
		return max(l.gradeComparison(c.Left, c.Operator, c.Right, i), l.gradeComparison(c.Right, c.Operator, c.Left, i))
	}
	return open
}

// isScopeHelper reports whether a filter that cannot be read is made from the tenant or the user.
func (j *Judge) isScopeHelper(v *flow.Value) bool {
	matches := func(v *flow.Value) bool { return j.isTenant(v) || isCurrentUser(v) }
	if v.Kind == flow.Call && slices.ContainsFunc(text.Words(v.Name), func(word string) bool { return j.nouns.canonical[word] != "" }) {
		return true
	}
	return v.Kind != flow.Parameter && v.Find(matches, func(inner *flow.Value) bool { return inner.Kind == flow.Member || inner != v && j.rows[inner] != nil }) != nil
}

// gradeSubquery grades a subquery by its own filters, not by its tie to the query around it.
func (l *level) gradeSubquery(operand frontends.Operand) grade {
	if operand.Query != nil {
		return l.solve(l.whole, operand.Query, l).overall()
	}
	if v := l.Value(operand); v != nil && v.Has(func(v *flow.Value) bool { return l.isTenant(v) || isCurrentUser(v) }) {
		return limited
	}
	return open
}

// sourceOf returns the position of the source that has a column, or -1 for one of an outer query.
func (l *level) sourceOf(column frontends.Operand, preferred int) int {
	sources := l.query.Sources
	if column.Source != "" {
		if i := slices.IndexFunc(sources, func(s frontends.Source) bool { return schema.SameName(s.Alias, column.Source) }); i >= 0 {
			return i
		}
		return slices.IndexFunc(sources, func(s frontends.Source) bool { return schema.SameName(s.Table, column.Source) })
	}
	mayHave := func(source frontends.Source) bool {
		table := l.Table(source.Table)
		if table == nil || table.Assumed {
			return true
		}
		_, ok := table.Column(column.Name)
		return ok
	}
	if len(column.Path) > 0 || !slices.ContainsFunc(sources, mayHave) {
		return 0
	}
	if mayHave(sources[preferred]) {
		return preferred
	}
	return slices.IndexFunc(sources, mayHave)
}

// A target is the column that a comparison is about, at the end of its relations.
type target struct {
	table *schema.Table // nil if it is not known
	name  string
	// throughTenant is set if the path passes a tenant key, and owner if it
	// passes a relation to a user.
	throughTenant, owner bool
}

func (j *Judge) targetOf(table *schema.Table, column frontends.Operand) target {
	t := target{table: table, name: column.Name, owner: ownerWords.occursIn(column.Name) || column.Name == "email"}
	for _, step := range column.Path {
		t.throughTenant = t.throughTenant || j.isKey(t.table, step)
		t.owner = t.owner || ownerWords.occursIn(singular(step)) && (isIDName(column.Name) || column.Name == "email")
		var next *schema.Table
		if t.table != nil {
			if relation, ok := t.table.Relation(step); ok {
				next = j.Schema.Target(t.table, relation.Target)
			}
		}
		t.table = next
	}
	if t.table != nil && library.IsPeople(t.table.Name) {
		t.owner = true
	}
	return t
}

var outerTenants = words("tenant org organization organisation workspace")

func (j *Judge) isKey(table *schema.Table, name string) bool {
	if table == nil {
		return j.Schema.IsKey(name)
	}
	column, known := table.Column(name)
	if known && j.Schema.Inferred && outerTenants.has(nounOfKey(column.Name)) {
		return true // a larger tenant, whose key is too rare to have been inferred
	}
	return table.IsKey(name) || !known && j.Schema.IsKey(name)
}

// identifies reports whether a column tells rows apart, as an id does and a status does not.
func (t target) identifies() bool {
	if isIDName(t.name) || t.table == nil {
		return true
	}
	column, _ := t.table.Column(t.name)
	_, isRelation := t.table.Relation(t.name)
	return isRelation || column.References != "" || t.table.IsUnique(t.name)
}

// referent returns the table whose rows a column's values stand for, or nil.
func (j *Judge) referent(t target) *schema.Table {
	if t.table == nil {
		return nil
	}
	column, _ := t.table.Column(t.name)
	if column.References != "" {
		return j.Schema.Target(t.table, column.References)
	}
	if t.isPrimary() {
		return t.table
	}
	return nil
}

func (t target) isPrimary() bool {
	if t.table == nil {
		return false
	}
	column, _ := t.table.Column(t.name)
	return t.name == "pk" || schema.SameName(t.name, "id") || slices.Equal(t.table.PrimaryKey, []string{column.Name})
}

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
	case k < 0 && l.outer != nil && l.outer.isTested(l.query):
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

// isTested reports whether a subquery stands in this query's filter.
func (l *level) isTested(subquery *frontends.Query) bool {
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

func (t target) isSecret() bool {
	strong := words("token secret hash hashed digest").occursIn(t.name) && !isIDName(t.name)
	return strong || secretWords.occursIn(t.name) && t.table != nil && (t.table.Assumed || t.table.IsUnique(t.name))
}

// isAddress reports whether a column is the public name of a row, as in a URL.
func (t target) isAddress() bool {
	return words("slug domain subdomain hostname host handle").has(lastWord(t.name)) && t.table != nil &&
		(t.table.IsUnique(t.name) || lastWord(t.name) != "slug")
}
