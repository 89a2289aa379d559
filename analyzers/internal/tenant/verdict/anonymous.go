package verdict

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
)

// isAnonymous reports whether a request can come to a query unknown. A layer that asks who
// sent it is taken to insist, since it lets public paths through by lists that are not read.
func (j *Judge) isAnonymous(q *Query) bool {
	switch {
	case j.point.Kind != entry.Request || j.point.Opaque || j.before(q).identified:
		return false
	case j.point.Open:
		return q.TenantInReach == ""
	}
	return !j.point.SignedIn && !j.usesSession(j.trace.Handled) && !j.readsSession(q.last().Order) && !j.reliesOnUser()
}

// reliesOnUser reports whether the run takes a field of the request's user at any time, which a stranger's request would fail on.
func (j *Judge) reliesOnUser() bool {
	return slices.ContainsFunc(j.trace.Reads, func(read *flow.Value) bool {
		return read.Of.Is(flow.Member) && read.Of.Name == "user" && j.isCarrier(read.Of.Of) && !read.IsOptional() && read.File.Language == flow.TypeScript
	})
}

// identifyAsker notes a test that only someone who has signed in passes.
func (j *Judge) identifyAsker(known *knowledge, t test) *knowledge {
	if known.identified || !t.holds || t.value.Kind == flow.Operation || j.originOf(t.value, known).marks&fromSession == 0 {
		return known
	}
	return identified(known)
}

func identified(known *knowledge) *knowledge {
	return known.changed(func(k *knowledge) { k.identified = true })
}

// isPublic reports whether a member says that its row is for all to see.
func isPublic(name string) bool {
	return publicWords.OccursIn(name) && !isIDName(name) && !weakSecretWords.OccursIn(name)
}

// assumePublic reads that a row, or what was looked up by an id, is marked public.
func (j *Judge) assumePublic(known *knowledge, flag *flow.Value) *knowledge {
	if q := j.rowOf(flag); q != nil {
		return j.clear(known, q, true)
	}
	if lookup := flag.Of.Plain(); lookup.Is(flow.Call) || lookup.Is(flow.Element) {
		return j.proveArguments(known, lookup)
	}
	return known
}

// demandsSignIn reports whether a library's call throws at a stranger, as one that verifies a token or protects a page does.
func (j *Judge) demandsSignIn(call *flow.Value) bool {
	return (call.Discarded || verifierWords.OccursIn(call.Name) || call.File.Language == flow.Python) && j.rows[call] == nil && !call.Followed && j.signsIn(call)
}
