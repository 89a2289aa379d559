// Package verdict decides, for each query in the trace of one entry point, whether a
// tenant's request can choose its rows without being held to its own tenant.
//
// Every value has an origin, and at every point of the run some values are proved
// to be the tenant's own. A query is safe if its condition confines the rows by such
// values. The package works on the query model and on symbolic values, so this
// reasoning is written once for all languages and libraries.
package verdict

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/internal/project/schema"
	"github.com/duda/duda/rules"
)

// mostEffort bounds the work on one trace. Past it, what is not yet settled is unknown.
const mostEffort = 300_000

// A Judge decides on the queries of one trace.
type Judge struct {
	*library.Reader
	policy *rules.Tenancy
	point  *entry.Point
	trace  *flow.Trace

	queries []*Query
	// rows holds each query under its steps and the variables that it fills, and ends under its last step.
	rows   map[*flow.Value]*Query
	ends   map[*flow.Value][]*Query
	effort int

	identities
	origins
	proofs
	carried             map[*flow.Value]bits
	filterParts         map[*flow.Value]bool
	extended            map[*flow.Value]bool // whether a client adds the tenant
	reported            map[int]int          // how many findings each identity is at fault in
	sinks               []sink
	signIn, rowSecurity flow.Answer
	// strayBinding is a statement that tells the connection its tenant, though the schema has no row-level security.
	strayBinding   *Reason
	hasUnreadGuard bool
}

// A Query is a site with its verdict on this path.
type Query struct {
	*library.Site
	// Tables are all that it touches. Table is the one that the verdict is about, and
	// nil if none belongs to a tenant.
	Tables []*schema.Table
	Table  *schema.Table
	Action frontends.Action

	Verdict tenancy.Verdict
	Because Reason
	// Rule is set if the query is to be reported. The fields after it describe that.
	Rule  string
	Level rules.Severity
	Fault Fault
	// Subject is the value at fault and Column where it goes, if there is one.
	Subject *flow.Value
	Column  string
	// Filters are the columns that limit the rows whichever branch holds.
	Filters []string
	// Missing is the filter that the query lacks. It has a Value if the code has a trusted tenant at hand.
	Missing library.Filter
	// TenantInReach spells a trusted tenant that the function has, if it has one.
	TenantInReach string
	// Weight is the highest level that the kind of fault earns in a product whose routes are understood.
	Weight rules.Severity
	// IsAnonymous is set if a request needs no sign-in to get here.
	IsAnonymous bool
	// IsWaived is set if a member's role lets the request past the check that Because points at.
	IsWaived bool
	// Source is an earlier query that took the same id or read it, and did not check it either.
	Source *Query
	// Check spells a call that cannot be read, and may be what checks the query.
	Check string

	index int
	// isHeld marks a change to a row that the code has read before.
	isHeld, wasTested, wasCleared, wasUsed bool
	follows                                bool // from a query that is reported loudly
	grades                                 answers[confinement]
	known                                  *knowledge // when it runs
	keys                                   []comparison
}

// A Reason is the place that settles a verdict.
type Reason struct {
	File *flow.File
	Node *code.Node
	Text string
}

func reasonAt(v *flow.Value, text string) Reason { return Reason{v.File, v.Node, text} }

// A Fault says what a query goes by instead of the tenant.
type Fault uint8

// The faults.
const (
	NoFilter Fault = iota
	CallersID
	OtherFilter
	MayBeDropped // its filter is left out when a value is undefined
)

// New reads the queries of a trace.
func New(reader *library.Reader, policy *rules.Tenancy, point *entry.Point, trace *flow.Trace) *Judge {
	j := &Judge{Reader: reader, policy: policy, point: point, trace: trace, rows: map[*flow.Value]*Query{}, ends: map[*flow.Value][]*Query{},
		identities: newIdentities(), origins: newOrigins(), proofs: newProofs(), carried: map[*flow.Value]bits{},
		extended: map[*flow.Value]bool{}, reported: map[int]int{}}
	var sites []*library.Site
	for _, call := range trace.Calls {
		if !call.Followed && call.Name != flow.Store {
			sites = append(sites, reader.Sites(call)...)
		}
	}
	for _, site := range sites {
		if !reader.IsPart(site) && !isOutput(site) {
			j.Add(site).isHeld = site.Held
		}
	}
	for _, call := range trace.Calls {
		if site := j.changeOfRow(call); site != nil {
			j.Add(site).isHeld = true
		}
	}
	return j
}

// Add takes in a site.
func (j *Judge) Add(site *library.Site) *Query {
	q := &Query{Site: site, index: len(j.queries)}
	if j.queries = append(j.queries, q); site.Query != nil {
		q.Action = site.Query.Action
	}
	if site.Nested || len(site.Steps) == 0 {
		return q
	}
	for _, step := range site.Steps {
		if j.rows[step] == nil {
			j.rows[step] = q
		}
	}
	last := q.last()
	j.rows[last], j.ends[last] = q, append(j.ends[last], q)
	for _, variable := range site.Into {
		if variable = variable.Root(); variable.Kind == flow.Object || variable.Kind == flow.List {
			j.rows[variable] = q
		}
	}
	return q
}

func (q *Query) last() *flow.Value {
	if len(q.Steps) == 0 {
		return q.At
	}
	return q.Steps[len(q.Steps)-1]
}

// Queries returns the queries with their verdicts.
func (j *Judge) Queries() []*Query {
	if len(j.queries) == 0 {
		return nil
	}
	j.knownAt(j.trace.End) // learns which rows are tested and cleared further on
	for _, q := range j.queries {
		j.Enter(q)
		j.decide(q)
	}
	for _, q := range j.queries {
		j.traceSource(q)
		j.weighDistance(q)
		q.IsAnonymous = q.Rule != "" && j.isAnonymous(q)
	}
	return j.queries
}

// Enter prepares the reader for questions about a query.
func (j *Judge) Enter(q *Query) {
	j.File = q.At.File
	j.Renew()
}

func (j *Judge) affords() bool {
	j.effort++
	return j.effort < mostEffort
}

// before returns what is known when a query runs: all that was known at any of its steps.
func (j *Judge) before(q *Query) *knowledge {
	if q.known == nil {
		known := j.knownAt(q.At.Facts)
		for _, step := range q.Steps {
			here := j.knownAt(step.Facts)
			if step != q.last() { // it may lie in a branch, and what is absent there may be present in another
				here = here.changed(func(k *knowledge) { k.proved = k.proved.and(k.checked) })
			}
			known = j.both(known, here)
		}
		q.known = known
	}
	return q.known
}

// rowOf returns the query that a value is the result of, or a part of that, or nil.
func (j *Judge) rowOf(v *flow.Value) *Query {
	const farthest = 40
	for range farthest {
		if v = v.Plain(); v == nil {
			break
		}
		if q := j.rows[v]; q != nil {
			return q
		}
		switch {
		case v.Kind == flow.Call && v.Result() != nil:
			v = v.Result()
		case v.Kind == flow.Member || v.Kind == flow.Element || v.Kind == flow.Spread || v.Kind == flow.Call && v.Of != nil && !v.Of.Is(flow.Global):
			v = v.Of
		case v.Base != nil && v.Kind != flow.Text:
			v = v.Base
		case v.Kind == flow.Call && len(v.Items) == 1 && isConversion(v), v.Kind == flow.List && len(v.Items) == 1:
			v = v.Items[0]
		default:
			i := slices.IndexFunc(v.Fillers(), func(filler *flow.Value) bool { return filler.Name == "Scan" || filler.Name == "StructScan" })
			if i < 0 {
				return nil
			}
			v = v.Fillers()[i]
		}
	}
	return nil
}

// Screens reports whether a query shows a layer at work on more than signing in: it looks a tenant's
// row up before the handler, or goes by what has been made of the request's headers.
func (j *Judge) Screens(q *Query) bool {
	if j.Enter(q); q.Table == nil || q.Query == nil {
		return false
	}
	return q.At.Order < j.trace.Handled && j.confinement(q, j.before(q)).grade != bySecret ||
		q.Rule != "" && j.originOf(q.Subject, j.before(q)).marks&(fromHeader|fromBody) == fromHeader
}

// IsQuery reports whether a call is a step of a query.
func (j *Judge) IsQuery(call *flow.Value) bool { return j.rows[call] != nil }

// isOutput reports whether a site is a subquery among the outputs of another, which is tied to its rows.
func isOutput(site *library.Site) bool {
	return len(site.Steps) > 0 && slices.ContainsFunc(site.Steps, func(step *flow.Value) bool { return step.Name == "scalar_subquery" || step.Name == "correlate" }) &&
		anyPart(site.Query.Where, func(c *frontends.Condition) bool {
			return c.Left.Kind == frontends.ColumnRef && c.Right.Kind == frontends.ColumnRef
		})
}
