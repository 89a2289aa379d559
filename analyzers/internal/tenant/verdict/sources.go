package verdict

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/rules"
)

// traceSource finds the lookup where a reported value could have been checked. One fault
// is reported loudly once: what only follows from a reported row is a note.
func (j *Judge) traceSource(q *Query) {
	if q.Rule == "" {
		return
	}
	if j.Enter(q); q.Subject == nil {
		return
	}
	subject := j.rowValueEqualTo(q.Subject, j.before(q))
	isUnchecked := func(earlier *Query) bool {
		return earlier != nil && earlier.index < q.index && earlier.At != q.At && earlier.Table != nil && earlier.Action == frontends.Read &&
			j.confinement(earlier, j.before(q)).grade < bySecret
	}
	const mostLoud = 2 // of the queries that one value of a request goes into
	if id := j.identity(subject); q.Level > rules.Note {
		if j.reported[id]++; j.reported[id] > mostLoud {
			q.Weight = rules.Note
		}
	}
	if o := j.originOf(subject, j.before(q)); o.marks&fromRow != 0 {
		weight := q.Weight
		if o.marks&(fromBody|fromHeader) == 0 {
			q.Weight = rules.Note
		}
		isRow := func(v *flow.Value) bool { return j.rows[v] != nil }
		if row := subject.Find(func(v *flow.Value) bool { return isUnchecked(j.rows[v]) }, isRow); row != nil {
			if q.Source = j.rows[row]; j.isPickedByRequest(q.Source) && q.Source.Weight <= rules.Note {
				q.Weight = min(weight, rules.Warning)
			}
			if q.follows = q.Source.Level > rules.Note || q.Source.follows; q.follows && o.marks&(fromBody|fromHeader) == 0 {
				q.Level = rules.Note
			}
		}
		return
	}
	if i := slices.IndexFunc(j.queries[:q.index], func(earlier *Query) bool {
		return earlier.wasTested && earlier.Rule == "" &&
			slices.ContainsFunc(j.keysOf(earlier), func(key comparison) bool { return j.identity(key.value) == j.identity(q.Subject) }) && isUnchecked(earlier)
	}); i >= 0 {
		q.Source = j.queries[i]
	}
}

// rowValueEqualTo returns the part of an unchecked row that a value is known to equal, or else the value.
func (j *Judge) rowValueEqualTo(v *flow.Value, known *knowledge) *flow.Value {
	for i, pair := range j.pairs {
		for side, other := range pair {
			if known.equal.has(i) && j.identity(pair[1-side]) == j.identity(v) && j.originOf(other, known).marks&fromRow != 0 {
				return other
			}
		}
	}
	return v
}

// isPickedByRequest reports whether a query goes by an id straight from the request, and nothing ever checks its rows.
func (j *Judge) isPickedByRequest(q *Query) bool {
	return !q.wasCleared && slices.ContainsFunc(j.keysOf(q), func(key comparison) bool {
		return key.isPrimary() && j.originOf(key.value, j.before(q)) == bodyOrigin
	})
}

// weighDistance lowers what rests on much that could have been misread: a long way from the
// handler, or a webhook, whose sender is checked in more ways than can be known.
func (j *Judge) weighDistance(q *Query) {
	const farCalls = 4
	if q.Rule == "" {
		return
	}
	if q.At.Frame != nil && q.At.Frame.Level() >= farCalls {
		q.Weight = max(q.Weight-1, rules.Note)
	}
	if q.TenantInReach == "" && words("webhook webhooks").OccursIn(j.point.Path) && !slices.ContainsFunc(j.queries, func(other *Query) bool {
		return other.Verdict == tenancy.Scoped
	}) {
		q.Weight = rules.Note
	}
}
