package schema

import (
	"cmp"
	"slices"

	"github.com/duda/duda/frontends"
)

// The methods here copy what they are given, since facts are shared through the cache.

func (t *Table) columnIndex(name string) int {
	return slices.IndexFunc(t.Columns, func(column frontends.Column) bool { return SameName(column.Name, name) })
}

// addColumn fills in a column that the table has already.
func (t *Table) addColumn(column frontends.Column) {
	if i := t.columnIndex(column.Name); i >= 0 {
		known := &t.Columns[i]
		known.Beside = cmp.Or(known.Beside, column.Beside)
		known.Field, known.References = cmp.Or(known.Field, column.Field), cmp.Or(known.References, column.References)
		known.Optional = known.Optional || column.Optional
	} else if column.Name != "" {
		t.Columns = append(t.Columns, column)
	}
}

func (t *Table) renameColumn(from, to string) {
	if i := t.columnIndex(from); i >= 0 {
		t.Columns[i].Name = to
	}
	for _, key := range append([][]string{t.PrimaryKey}, t.Unique...) {
		if i := slices.IndexFunc(key, func(name string) bool { return SameName(name, from) }); i >= 0 {
			key[i] = to
		}
	}
}

func (t *Table) dropColumn(name string) {
	if i := t.columnIndex(name); i >= 0 {
		t.Columns = slices.Delete(t.Columns, i, i+1)
	}
	uses := func(key []string) bool {
		return slices.ContainsFunc(key, func(column string) bool { return SameName(column, name) })
	}
	if t.Unique = slices.DeleteFunc(t.Unique, uses); uses(t.PrimaryKey) {
		t.PrimaryKey = nil
	}
}

// columnNames turns any of the names of columns into those of SQL.
func (t *Table) columnNames(names []string) []string {
	var columns []string
	for _, name := range names {
		column, _ := t.Column(name)
		columns = append(columns, cmp.Or(column.Name, name))
	}
	return columns
}

func (t *Table) addUnique(names []string) {
	key := t.columnNames(names)
	if len(key) > 0 && !slices.ContainsFunc(t.Unique, func(known []string) bool { return slices.Equal(known, key) }) {
		t.Unique = append(t.Unique, key)
	}
}

// addForeignKey leaves alone a column that only takes part in a compound key for
// its tenant's sake, as org_id does in (org_id, customer_id).
func (t *Table) addForeignKey(names []string, target string) {
	_, target = splitName("", target)
	for _, name := range names {
		i := t.columnIndex(name)
		if i < 0 {
			continue
		}
		if len(names) == 1 || t.Columns[i].References == "" && tenantNoun(name) == "" {
			t.Columns[i].References = target
		}
		if other := slices.IndexFunc(names, func(other string) bool { return other != name && tenantNoun(other) != "" }); other >= 0 {
			t.Columns[i].Beside = names[other]
		}
	}
}

// absorb adds a second account of the same table.
func (t *Table) absorb(other *Table) {
	t.Definitions = append(t.Definitions, other.Definitions...)
	for _, column := range other.Columns {
		t.addColumn(column)
	}
	for _, relation := range other.Relations {
		t.addRelation(relation)
	}
	if len(t.PrimaryKey) == 0 {
		t.PrimaryKey = t.columnNames(other.PrimaryKey)
	}
	for _, key := range other.Unique {
		t.addUnique(key)
	}
	for _, policy := range other.Policies {
		if !slices.ContainsFunc(t.Policies, func(known frontends.RowPolicy) bool { return known.Name == policy.Name }) {
			t.Policies = append(t.Policies, policy)
		}
	}
	t.Options = append(t.Options, other.Options...)
	t.IsUsers, t.View = t.IsUsers || other.IsUsers, cmp.Or(t.View, other.View)
	t.Security.Forced, t.Security.InCode = t.Security.Forced || other.Security.Forced, t.Security.InCode || other.Security.InCode
	t.Security.Settings = append(t.Security.Settings, other.Security.Settings...)
	t.Scopes, t.RowSecurity = append(t.Scopes, other.Scopes...), t.RowSecurity || other.RowSecurity
}

func (t *Table) addRelation(relation frontends.Relation) {
	if _, known := t.Relation(relation.Field); !known {
		relation.Columns = t.columnNames(relation.Columns)
		t.Relations = append(t.Relations, relation)
	}
}
