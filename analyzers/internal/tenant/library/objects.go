package library

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/schema"
)

// This file reads the filter objects that Prisma, TypeORM and Drizzle have in common.

var (
	objectOperators = words(`equals eq in not ne notIn lt lte gt gte contains startsWith endsWith like ilike mode search has hasSome
		hasEvery isEmpty isSet isNull isNotNull path string_contains array_contains`)
	// operatorFunctions are TypeORM's.
	operatorFunctions = words(`In Any Equal IsNull Not Like ILike Between LessThan LessThanOrEqual MoreThan MoreThanOrEqual Raw ArrayContains`)
)

// where returns the reader of a filter object on a table, which path leads to.
func (r *Reader) where(table *schema.Table, path []string) leafReader {
	var leaf leafReader
	leaf = func(pair *flow.Value) (condition, bool) {
		if pair.Kind != flow.Pair {
			return nil, false
		}
		name, ok := r.key(pair)
		switch {
		case !ok:
			return r.unknown(pair), true
		case name == "AND" || len(path) > 0 && (name == "some" || name == "is"):
			return r.every(leaf, pair.Of), true
		case name == "OR":
			return r.some(leaf, r.Items(pair.Of)...), true
		case name == "NOT" || len(path) > 0 && (name == "none" || name == "every" || name == "isNot"):
			return not(and(other(), r.every(leaf, pair.Of))), true
		}
		return r.entry(table, path, name, pair.Of), true
	}
	return leaf
}

func (r *Reader) entry(table *schema.Table, path []string, name string, value *flow.Value) condition {
	left := frontends.Operand{Kind: frontends.ColumnRef, Path: path, Name: name}
	if relation, ok := relationOf(table, name); ok && (table == nil || len(relation.Columns) == 0 || !isScalar(value)) {
		return and(other(), r.every(r.where(r.Schema.Target(table, relation.Target), append(slices.Clone(path), name)), value))
	}
	if value = value.Plain(); value.Is(flow.Global) {
		value = r.Resolve(value)
	}
	switch {
	case value.Is(flow.Call) && operatorFunctions[value.Name]:
		return spelled(left, value.Name, r.operand(value.Item(0)))
	case value.Is(flow.Choice) && value.Items[0].Kind == flow.Object:
		value = value.Items[0]
	case !value.Is(flow.Object) || value.IsEmpty():
		return r.compare(left, frontends.Equal, value)
	}
	return r.every(func(pair *flow.Value) (condition, bool) {
		switch {
		case pair.Kind != flow.Pair:
			return nil, false
		case objectOperators[pair.Name]:
			return spelled(left, pair.Name, r.operand(pair.Of)), true
		case table != nil && (!table.Assumed || strings.Contains(name, "_")): // a compound key
			return r.where(table, path)(pair)
		}
		return r.where(nil, append(slices.Clone(path), name))(pair)
	}, value)
}

// isScalar reports whether a relation is compared with an id, not with a filter of its own.
func isScalar(v *flow.Value) bool {
	v = v.Plain()
	return v.Is(flow.Literal) || v.Is(flow.Parameter) || v.Is(flow.Member) || v.Is(flow.Call) && operatorFunctions[v.Name]
}

func relationOf(table *schema.Table, name string) (frontends.Relation, bool) {
	if table == nil {
		return frontends.Relation{}, false
	}
	return table.Relation(name)
}

// option reads the filter that an object of options holds under "where".
func (r *Reader) option(options *flow.Value, read func(*flow.Value) condition) condition {
	if options.Is(flow.Literal) {
		return nil
	}
	switch pair, certain := r.Field(options, "where"); {
	case pair != nil:
		return read(pair.Of)
	case !certain:
		return r.unknown(options)
	}
	return nil
}

// A loader describes how a library loads relations along with a row.
type loader struct {
	keys   []string // the options that list relations
	where  func(*schema.Table, *flow.Value) condition
	repair func(at, options *flow.Value, filter Filter) edits
}

// relations returns a site for each list of tenants' rows that a query reaches
// from a row that is no tenant's. Those below a tenant's row are that tenant's.
func (r *Reader) relations(parent *Site, table *schema.Table, options *flow.Value, how loader, depth int) []*Site {
	const deepest = 8
	var sites []*Site
	for _, key := range how.keys {
		listed, _ := r.Field(options, key)
		if listed == nil || depth > deepest {
			continue
		}
		for _, pair := range r.Items(listed.Of) {
			relation, ok := table.Relation(pair.Name)
			target := r.Schema.Target(table, relation.Target)
			if pair.Kind != flow.Pair || !ok || target == nil || pair.Of.IsEmpty() && pair.Of.Kind == flow.Literal {
				continue
			}
			if relation.Many && target.Owned() && !r.BelongsToTenant(table) {
				sites = append(sites, r.relation(parent, table, target, pair, how, depth))
			}
			sites = append(sites, r.relations(parent, target, pair.Of, how, depth+1)...)
		}
	}
	return sites
}

func (r *Reader) relation(parent *Site, table, target *schema.Table, pair *flow.Value, how loader, depth int) *Site {
	link := other()
	if depth == 0 { // what picks the parent row picks its children too
		link = and(link, throughRelation(parent.Query.Where, table.Name))
	}
	where := r.option(pair.Of, func(v *flow.Value) condition { return how.where(target, v) })
	query := &frontends.Query{Sources: []frontends.Source{r.source(target)}, Where: and(link, where)}
	return &Site{At: parent.At, Query: query, Client: parent.Client, Detail: pair, Nested: true, Repair: func(filter Filter) edits {
		if pair.File != r.File || !parent.At.Node.Span.Contains(pair.Node.Span) {
			return nil
		}
		return how.repair(parent.At, pair.Of, filter)
	}}
}

// throughRelation keeps the comparisons of a parent's filter, as seen from its children.
func throughRelation(filter condition, relation string) condition {
	switch {
	case filter == nil:
		return nil
	case filter.Kind == frontends.And:
		var parts []condition
		for _, part := range filter.Parts {
			parts = append(parts, throughRelation(part, relation))
		}
		return and(parts...)
	case filter.Kind != frontends.Compare || filter.Left.Kind != frontends.ColumnRef:
		return nil
	}
	moved := *filter
	moved.Left.Source, moved.Left.Path = "", append([]string{relation}, filter.Left.Path...)
	return &moved
}

// BelongsToTenant reports whether a table's rows are tenants, are owned by one,
// or hang on a row that is.
func (r *Reader) BelongsToTenant(table *schema.Table) bool {
	return table.Owned() || table.IsTenant || IsChild(r.Schema, table)
}

// IsChild reports whether a table has no tenant key, and points at a table that has.
func IsChild(tables *schema.Schema, table *schema.Table) bool {
	if table.Owned() || table.IsTenant || table.Global || IsPeople(table.Name) {
		return false
	}
	return slices.ContainsFunc(table.Columns, func(column frontends.Column) bool {
		parent := tables.Target(table, column.References)
		return column.References != "" && parent != nil && parent.Owned() && !IsPeople(parent.Name)
	})
}

// IsPeople reports whether a table's or relation's name stands for users.
func IsPeople(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(schema.Fold(name), "s"), "user") && len(name) <= len("auth_users")
}

// addOption repairs an object of options, or the "true" that stands for an empty
// one. It adds where, or has extend change the filter that is there.
func (r *Reader) addOption(at, options *flow.Value, where string, extend func(pair *code.Node) edits) edits {
	if options == nil {
		return r.appendItem(at.Node, "{ where: "+where+" }")
	}
	if options.File != r.File || !at.Node.Span.Contains(options.Node.Span) {
		return nil
	}
	if options.Kind == flow.Literal {
		return r.replace(options.Node.Span, "{ where: "+where+" }")
	}
	for _, item := range options.Node.Items {
		if item.Kind == code.Pair && item.Text == "where" {
			return extend(item)
		}
	}
	if pair, _ := r.Field(options, "where"); pair != nil || options.Node.Kind != code.Object {
		return nil
	}
	return r.appendItem(options.Node, "where: "+where)
}

// addToWhere adds an entry to the filter object among some options.
func (r *Reader) addToWhere(at, options *flow.Value, name, entry string) edits {
	return r.addOption(at, options, "{ "+entry+" }", func(pair *code.Node) edits {
		switch {
		case pair.Span == pair.Value.Span:
			return r.insert(pair.Span.End, ": { ...where, "+entry+" }")
		case pair.Value.Kind == code.Object || pair.Value.Kind == code.List:
			return r.addEntry(pair.Value, name, entry)
		}
		return r.wrap(r.valueSpan(pair), "{ ...", ", "+entry+" }")
	})
}

// addEntry adds an entry to an object, or to each of a list of alternatives.
func (r *Reader) addEntry(filter *code.Node, name, entry string) edits {
	if filter.Kind == code.Object {
		if filter.Pair(name) != nil {
			return nil
		}
		return r.appendItem(filter, entry)
	}
	var all edits
	for _, alternative := range filter.Items {
		if alternative.Kind != code.Object {
			return nil
		}
		all = append(all, r.addEntry(alternative, name, entry)...)
	}
	return all
}
