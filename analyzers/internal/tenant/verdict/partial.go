package verdict

import (
	"cmp"
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/rules"
)

// notePartialCheck points at a check that holds on some of the ways to a query. Mostly no
// request can take the others, but a way round it for a role in one tenant leads into all.
func (j *Judge) notePartialCheck(q *Query) {
	var check Reason
	known := j.before(q)
	if leaves, _ := j.escape(q); leaves.checked.has(q.index) && q.Action == frontends.Read {
		check = j.clearings[q.index]
	}
	q.Subject.Find(func(part *flow.Value) bool {
		if id := j.identity(part); known.checked.has(id) {
			check, q.IsWaived = cmp.Or(check, j.reasons[id]), known.waived.has(id)
		} else if row := j.rows[part]; row != nil && known.checkedRows.has(row.index) {
			check = cmp.Or(check, j.clearings[row.index])
		}
		return check.Node != nil
	}, func(part *flow.Value) bool {
		return j.rows[part] != nil || part.Kind == flow.Member && j.rowOf(part) == nil
	})
	switch {
	case check.Node == nil:
	case q.Verdict != tenancy.Leak:
		q.Weight = rules.Note
	case q.IsWaived:
		q.settle(tenancy.Leak, check, "it is checked, but a role within the asker's own tenant passes the check by")
		q.Weight = min(q.Weight, rules.Warning)
	default:
		q.settle(tenancy.Leak, check, "it is checked, but not on every way to the query")
		q.Weight = rules.Note
	}
}

// noteWaivers adds, to what is known where ways meet, the checks that a test of the asker's membership has left out.
func (j *Judge) noteWaivers(known *knowledge, ways []*flow.Facts) *knowledge {
	for _, way := range ways {
		if known == nil || way == nil || way.Test == nil {
			continue
		}
		here := j.knownAt(way)
		skipped := known.checked.minus(here.checked).minus(known.proved)
		if !skipped.equal(nil) && here.operator == nil && way.Test.HasNearby(func(v *flow.Value) bool { return j.isMembership(j.rows[v], here) }) {
			known = known.changed(func(k *knowledge) { k.waived = k.waived.or(skipped) })
		}
	}
	return known
}

// isMembership reports whether a query finds the asker within a tenant, other than that of a row which is being checked.
func (j *Judge) isMembership(q *Query, known *knowledge) bool {
	if q == nil {
		return false
	}
	keys := j.keysOf(q)
	return j.goesByAsker(keys, known) && slices.ContainsFunc(keys, func(key comparison) bool {
		return (j.isKey(key.target) || key.table != nil && key.table.IsTenant) && j.originOf(key.value, nothingKnown).marks&fromRow == 0
	})
}
