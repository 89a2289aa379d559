package judge

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends"
)

// A comparison is a test of equality or membership, seen from one of its sides.
type comparison struct {
	at, side, other *flow.Value
}

var comparingWords = words("equal equals includes has contains compare")

func (j *Judge) comparisons(trace *flow.Trace) []comparison {
	if all, known := j.compared[trace]; known {
		return all
	}
	var all []comparison
	for _, test := range slices.Concat(trace.Comparisons, trace.Calls) {
		sides := test.Items
		if test.Kind == flow.Call && len(sides) == 1 && test.Of != nil {
			sides = []*flow.Value{test.Of, sides[0]}
		}
		if len(sides) == 2 && (test.Kind == flow.Operation || test.Kind == flow.Call && comparingWords.occursIn(test.Name)) {
			all = append(all, comparison{test, sides[0], sides[1]}, comparison{test, sides[1], sides[0]})
		}
	}
	j.compared[trace] = all
	return all
}

// isCompared reports whether the tenant or the owner of the rows that some steps
// yield is checked afterwards.
func (j *Judge) isCompared(steps []*flow.Value) bool {
	trace := steps[0].Region.Frame.Trace
	if !j.affords(len(trace.Calls) + len(trace.Comparisons)) {
		return false
	}
	isWhose := func(v *flow.Value) bool { return j.isTenant(v) && core(v).Kind != flow.Call || isCurrentUser(v) }
	for _, test := range j.comparisons(trace) {
		if test.at.Order > steps[0].Order && test.other.Kind != flow.Literal && test.other.Kind != flow.String &&
			(isWhose(test.side) && j.rows[test.side] == nil || isWhose(test.other)) && isPartOf(test.side, steps) && !isPartOf(test.other, steps) {
			return true
		}
	}
	return slices.ContainsFunc(trace.Calls, func(call *flow.Value) bool { return call.Order > steps[0].Order && j.authorises(call, steps) })
}

// isPartOf reports whether a value is read from the rows that some steps yield.
func isPartOf(v *flow.Value, steps []*flow.Value) bool {
	return v.Find(func(v *flow.Value) bool { return slices.Contains(steps, v) }, func(v *flow.Value) bool {
		return v.Kind == flow.Function
	}) != nil
}

var accessWords = words("access authorize authorise authorized permission permissions perm member membership can allowed owns owner ownership belongs role")

// authorises reports whether a call asks if the caller may have the rows, or their tenant.
func (j *Judge) authorises(call *flow.Value, steps []*flow.Value) bool {
	theirTenant := func(v *flow.Value) bool { return v.Is(flow.Member) && j.isTenant(v) && isPartOf(v, steps) }
	if lookup := j.starts[call]; lookup != nil && lookup.Query != nil {
		given := func(matches func(*flow.Value) bool) bool {
			return anyPart(lookup.Query.Where, func(c *frontends.Condition) bool { return matches(j.Value(c.Right)) })
		}
		return given(theirTenant) && given(isSomeUser)
	}
	if call.Kind != flow.Call || !guardWords.occursIn(call.Name) && !accessWords.occursIn(call.Name) {
		return false
	}
	isTheRow := func(v *flow.Value) bool {
		return v != nil && (j.rows[v] != nil || v.Kind == flow.Element || len(v.Fillers()) > 0) && isPartOf(v, steps)
	}
	about := j.takes(call, theirTenant) || (j.knowsTenant(call) || j.takes(call, isSomeUser)) && (j.takes(call, isTheRow) || isTheRow(call.Of))
	return about && j.affords(len(call.Region.Frame.Trace.Branches)) && (j.mayThrow(call) || slices.ContainsFunc(call.Region.Frame.Trace.Branches, func(arm *flow.Region) bool {
		return arm.Condition != nil && comesFrom(arm.Condition, []*flow.Value{call})
	}))
}

// isVerified reports whether a read is checked afterwards, or only feeds another query's filter.
func (j *Judge) isVerified(query *Query) bool {
	if query.Query.Action != frontends.Read || len(query.Steps) == 0 {
		return false
	}
	return j.isCompared(query.Steps) || j.isSubquery(query)
}

var subqueryTakers = words("Exists Subquery exists notExists inArray notInArray in_ not_in notin_ whereIn whereNotIn whereExists")

// isSubquery reports whether a builder is only ever handed to other queries.
func (j *Judge) isSubquery(query *Query) bool {
	last := query.Steps[len(query.Steps)-1]
	if query.Detail != nil || query.Throws || last.Returned || len(last.PassedTo) == 0 || words("first all Scan Find First").has(last.Name) || library.IsAwaited(query.At) {
		return false
	}
	return !slices.ContainsFunc(last.PassedTo, func(taker *flow.Value) bool {
		outer := j.rows[taker]
		return !subqueryTakers.has(taker.Name) && (outer == nil || outer == query || outer.Query == nil || outer.Query.Action == frontends.Insert)
	})
}
