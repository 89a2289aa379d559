package verdict

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
)

// prove notes that a value is the tenant's own. For the key of a row, so is the row.
func (j *Judge) prove(known *knowledge, v *flow.Value) *knowledge {
	if v == nil || !j.affords() || j.originOf(v, known).trust <= trusted {
		return known
	}
	id, isOpaque := j.identity(v), j.originOf(v, known).trust == opaque && j.rowOf(v) == nil
	if list := v.Plain(); list.Is(flow.List) && j.rows[list] == nil {
		for _, item := range list.Items {
			if item.Kind == flow.Spread {
				item = item.Of
			}
			known = j.prove(known, item)
		}
	}
	if _, ok := j.reasons[id]; !ok {
		j.reasons[id] = j.here
	}
	known = known.changed(func(k *knowledge) {
		if k.proved = k.proved.with(id); !j.isAbsence {
			k.checked = k.checked.with(id)
		}
	})
	if isOpaque {
		known = j.doubtSources(known, v)
	}
	var rows []*Query
	for _, alternative := range j.alternatives(v) {
		if q := j.rowOf(alternative); q != nil && j.tellsOwner(q, alternative) {
			rows = append(rows, q)
		}
	}
	for _, q := range rows { // what found one of several rows is proved only if it found each
		known = j.clear(known, q, !slices.ContainsFunc(rows, func(other *Query) bool { return !j.haveSameKeys(q, other) }))
	}
	return known
}

// alternatives lists the values that one may be, looking through members of a Choice.
func (j *Judge) alternatives(v *flow.Value) []*flow.Value {
	const most = 16
	var found []*flow.Value
	for pending := []*flow.Value{v}; len(pending) > 0 && len(found) < most && j.affords(); pending = pending[1:] {
		switch next := pending[0].Plain(); {
		case next.Kind == flow.Choice:
			pending = append(pending, next.Items...)
		case next.Kind == flow.Member && j.rowOf(next) == nil && next.Root().Plain().Is(flow.Choice):
			for _, of := range j.alternatives(next.Of) {
				found = append(found, j.Member(of, next.Name))
			}
		default:
			found = append(found, next)
		}
	}
	return found
}

// tellsOwner reports whether a part of a query's result says whose the row is: the row itself, an id or a key.
func (j *Judge) tellsOwner(q *Query, v *flow.Value) bool {
	name := j.columnOf(q, v)
	if name == "" || isIDName(name) || j.Schema.IsKey(name) {
		return true
	}
	table := j.firstTable(q)
	if table == nil {
		return false
	}
	_, isRelation := table.Relation(name)
	return isRelation || j.identifies(target{table, name}) || name == "email" || name == "slug"
}

// columnOf returns the column that a part of a query's result is, or nothing for whole rows.
func (j *Judge) columnOf(q *Query, v *flow.Value) string {
	for v = v.Plain(); v.Is(flow.Element) || v.Is(flow.Call) && j.rows[v] == nil || v.Is(flow.List) && len(v.Items) == 1; v = v.Plain() {
		if v.Kind == flow.List || v.Kind == flow.Call && (v.Of == nil || v.Of.Kind == flow.Global) {
			v = v.Item(0)
		} else {
			v = v.Of
		}
	}
	if q.Query == nil {
		return ""
	}
	selected := q.Query.Selected
	if i := slices.Index(q.Into, v); i >= 0 && len(q.Into) == len(selected) && !v.Is(flow.Member) && (len(selected) > 1 || j.ClassOfValue(v) == nil) {
		return strings.TrimSuffix(selected[i].Value.Name, "*")
	}
	if _, isEnvelope := q.Members[nameOf(v)]; !v.Is(flow.Member) || isEnvelope {
		return ""
	}
	for _, output := range selected {
		if output.Name == v.Name && output.Value.Kind == frontends.ColumnRef {
			return output.Value.Name
		}
	}
	return v.Name
}

func nameOf(v *flow.Value) string {
	if v == nil {
		return ""
	}
	return v.Name
}

func (j *Judge) haveSameKeys(a, b *Query) bool {
	return slices.EqualFunc(j.keysOf(a), j.keysOf(b), func(x, y comparison) bool { return j.identity(x.value) == j.identity(y.value) })
}

// clear notes that a query's rows are the tenant's, and with keysToo that so are the values which found them.
func (j *Judge) clear(known *knowledge, q *Query, keysToo bool) *knowledge {
	if !known.cleared.has(q.index) {
		if !q.wasCleared && !j.isAbsence {
			q.wasCleared, j.clearings[q.index] = true, j.here
		}
		known = known.changed(func(k *knowledge) {
			if !j.isAbsence {
				k.checkedRows = k.checkedRows.with(q.index)
			}
			k.cleared, k.pending = k.cleared.with(q.index), k.pending.minus(bits{}.with(q.index))
		})
	}
	if keysToo {
		known = j.proveKeys(known, q, false)
	}
	return known
}

// proveKeys proves what a lookup went by. One row proves a list of ids only if all were counted.
func (j *Judge) proveKeys(known *knowledge, q *Query, counted bool) *knowledge {
	for _, key := range j.keysOf(q) {
		if (j.identifies(key.target) || j.isKey(key.target) || key.table != nil && key.table.IsTenant) && (counted || !key.isList) {
			known = j.prove(known, key.value)
		}
	}
	return known
}

// find notes that a query has rows.
func (j *Judge) find(known *knowledge, q *Query, counted bool) *knowledge {
	if !known.identified && j.confinement(q, j.before(q)).marks&fromSession != 0 || j.confinement(q, j.before(q)).grade == bySecret {
		known = identified(known)
	}
	if j.findsStaff(known, q) || j.findsOperator(known, q) {
		known = j.admitOperator(known)
	}
	for _, form := range j.ends[q.last()] {
		known = known.changed(func(k *knowledge) { k.found = k.found.with(form.index) })
		if known.cleared.has(form.index) || j.confinement(form, j.both(j.before(form), known)).grade >= bySecret {
			known = j.proveKeys(known, form, counted)
		} else if held := j.confinement(form, known); held.grade == unreadable || held.marks&isDoubted != 0 {
			for _, key := range j.keysOf(form) {
				known = j.doubt(known, key.value)
			}
		}
	}
	return known
}

// miss notes that a query has no row. An id that names no row at all can do no harm.
func (j *Judge) miss(known *knowledge, q *Query) *knowledge {
	if !known.pending.has(q.index) {
		return known
	}
	j.isAbsence = true
	known = known.changed(func(k *knowledge) {
		k.cleared, k.pending = k.cleared.with(q.index), k.pending.minus(bits{}.with(q.index))
	})
	if keys := slices.DeleteFunc(slices.Clone(j.keysOf(q)), func(key comparison) bool { return j.originOf(key.value, known).trust == constant }); len(keys) == 1 &&
		j.identifies(keys[0].target) && j.rowOf(keys[0].value) == nil && !j.isKey(keys[0].target) {
		return known.changed(func(k *knowledge) { k.proved = k.proved.with(j.identity(keys[0].value)) })
	}
	return known
}

// equate notes that two values are equal, so that either is as trusted as the other.
func (j *Judge) equate(known *knowledge, a, b *flow.Value) *knowledge {
	x, y := j.originOf(a, known), j.originOf(b, known)
	switch {
	case x.trust == trusted:
		return j.prove(known, b)
	case y.trust == trusted:
		return j.prove(known, a)
	case x.trust == constant || y.trust == constant:
		return known
	case x.trust == opaque || x.marks&isDoubted != 0:
		known = j.doubt(known, b)
	case y.trust == opaque || y.marks&isDoubted != 0:
		known = j.doubt(known, a)
	}
	i := slices.Index(j.pairs, [2]*flow.Value{a, b})
	if i < 0 {
		i, j.pairs = len(j.pairs), append(j.pairs, [2]*flow.Value{a, b})
	}
	return known.changed(func(k *knowledge) { k.equal = k.equal.with(i) })
}

// doubt notes that something which cannot be read has looked at a value.
func (j *Judge) doubt(known *knowledge, v *flow.Value) *knowledge {
	for _, part := range j.leavesOf(v, 0) {
		if !j.affords() || j.originOf(part, known).trust <= trusted {
			continue
		}
		id := j.identity(part)
		if _, ok := j.reasons[-id]; !ok {
			j.reasons[-id] = j.here
		}
		known = known.changed(func(k *knowledge) { k.doubted = k.doubted.with(id) })
		if q := j.rowOf(part); q != nil && !known.doubtedRows.has(q.index) && j.tellsOwner(q, part) {
			known = known.changed(func(k *knowledge) { k.doubtedRows = k.doubtedRows.with(q.index) })
			j.clearings[-1-q.index] = j.here
			for _, key := range j.keysOf(q) {
				known = j.doubt(known, key.value)
			}
		}
	}
	return known
}

// doubtSources reads the proof of what a call that cannot be read has made. It may be one of the call's arguments, picked by reflection.
func (j *Judge) doubtSources(known *knowledge, v *flow.Value) *knowledge {
	v.HasNearby(func(part *flow.Value) bool {
		if part.Kind == flow.Call && j.rows[part] == nil && !j.isTransparent(part) {
			known = j.doubt(known, &flow.Value{Kind: flow.List, Items: part.Items})
		}
		return false
	})
	return known
}

// leavesOf lists a value, or the values in an object or list that is spelled out.
func (j *Judge) leavesOf(v *flow.Value, depth int) []*flow.Value {
	const deepest = 3
	switch plain := v.Plain(); {
	case plain == nil || depth > deepest || !j.affords():
		return nil
	case plain.Kind == flow.Pair || plain.Kind == flow.Spread:
		return j.leavesOf(plain.Of, depth)
	case plain.Kind == flow.Choice:
		return append(j.alternatives(v), v)
	case plain.Kind != flow.Object && plain.Kind != flow.List && plain.ReceiverClass() == "" || len(plain.Items) == 0 || j.rows[plain] != nil:
		return []*flow.Value{v}
	}
	var leaves []*flow.Value
	for _, item := range v.Plain().Items {
		leaves = append(leaves, j.leavesOf(item, depth+1)...)
	}
	return leaves
}
