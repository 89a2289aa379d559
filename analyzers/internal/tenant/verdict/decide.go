package verdict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/base/text"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/rules"
)

// The rules that a verdict can be reported under.
const (
	QueryRule       = "tenant-query"
	FromRequestRule = "tenant-from-request"
	ForeignIDRule   = "tenant-foreign-id"
	KeyWriteRule    = "tenant-key-write"
)

const backOfficeReason = "its route seems to be for operators, and its check cannot be read (see tenant.operator_checks)"

func (q *Query) settle(verdict tenancy.Verdict, because Reason, text string) {
	if because.Node == nil {
		because = reasonAt(q.At, "")
	}
	q.Verdict, q.Because, q.Because.Text = verdict, because, text
}

func (j *Judge) decide(q *Query) {
	if q.Query == nil {
		j.decideUnread(q)
		return
	}
	known := j.before(q)
	held := j.confinement(q, known)
	if q.Table = held.table; q.isHeld {
		q.Table = nil
	}
	if q.Table != nil {
		q.Filters = filtersOf(held.query)
		j.decideRows(q, held, known)
	}
	if q.Verdict != tenancy.System && j.point.Kind != entry.Job && known.operator == nil && known.signed == nil &&
		!j.policy.SystemPaths.Covers(q.At.File.Path) {
		j.decideWrites(q, known)
	}
}

// decideUnread counts SQL that could not be parsed, if it names a tenant's table.
func (j *Judge) decideUnread(q *Query) {
	for _, word := range identifiers.FindAllString(nameOf(q.Detail), -1) {
		if table := j.Table(word); table != nil && !table.Assumed && table.BelongsToTenant() {
			q.Table = table
			if q.settle(tenancy.Unknown, Reason{}, "its SQL cannot be read"); j.point.Kind == entry.Job {
				q.settle(tenancy.System, Reason{j.point.File, j.point.Node, ""}, "only a job reaches it")
			}
			return
		}
	}
}

func (j *Judge) decideRows(q *Query, held confinement, known *knowledge) {
	isJob := j.point.Kind == entry.Job && !j.passesRequest(q)
	switch {
	case held.grade == byTenant && (held.marks&fromProof == 0 || held.marks&fromSession != 0 || j.proofOf(held.value).Node == nil):
		q.settle(tenancy.Scoped, Reason{}, "it is held to the tenant by "+cmp.Or(held.column, "its filter")+spelledAs(held.value))
	case isJob:
		q.settle(tenancy.System, Reason{j.point.File, j.point.Node, ""}, "only a job reaches it")
	case j.policy.SystemPaths.Covers(q.At.File.Path):
		q.settle(tenancy.System, Reason{}, "it lies in tenant.system_paths")
	case held.grade >= byProof:
		q.settle(tenancy.Guarded, j.proofOf(held.value), "what chooses its rows is the tenant's own"+spelledAs(held.value))
	case held.grade == bySecret:
		q.settle(tenancy.Credential, Reason{}, "it finds who is asking by "+held.column)
	case known.operator != nil:
		q.settle(tenancy.System, *known.operator, "only an operator gets here")
	case known.signed != nil:
		q.settle(tenancy.System, *known.signed, "only a request with a valid signature gets here")
	case j.point.Operator:
		q.settle(tenancy.System, Reason{j.point.File, j.point.Node, ""}, "only an operator gets here")
	case q.Nested && slices.ContainsFunc(j.queries, func(parent *Query) bool {
		return parent.At == q.At && !parent.Nested && parent.Action == frontends.Insert
	}):
		q.settle(tenancy.Guarded, Reason{}, "its rows hang on one that was just inserted")
	case j.isByClock(q, held):
		q.settle(tenancy.System, Reason{}, "only the clock chooses its rows, and none is returned")
	case j.effort < mostEffort && j.decideRead(q):
	case held.grade == unreadable:
		q.settle(tenancy.Unknown, Reason{}, "its filter cannot be read"+spelledAs(held.value))
	case j.point.Kind == entry.Job:
		q.settle(tenancy.Unknown, Reason{}, "it is reached through a handler whose route was not found")
	case j.trace.Cut || j.effort >= mostEffort:
		q.settle(tenancy.Unknown, Reason{j.point.File, j.point.Node, ""}, "the path from here is too long to follow")
	default:
		j.report(q, held, known)
	}
}

func spelledAs(v *flow.Value) string {
	if v == nil || cmp.Or(v.Source(), v.Label) == "" {
		return ""
	}
	return " (" + Spelling(v) + ")"
}

// Spelling names a value as the code does.
func Spelling(v *flow.Value) string {
	if v.Kind == flow.Parameter || v.Kind == flow.Global || v.Label != "" && len(v.Source()) > 30 || v.Source() == "" {
		return cmp.Or(v.Label, dotted(v))
	}
	return text.Shorten(strings.Join(strings.Fields(v.Source()), " "), 60)
}

// proofOf finds where a value was proved, or the query that it was read by.
func (j *Judge) proofOf(v *flow.Value) (found Reason) {
	v.Find(func(part *flow.Value) bool {
		found = j.reasons[j.identity(part)]
		if q := j.rows[part]; q != nil && found.Node == nil {
			found = cmp.Or(j.clearings[q.index], reasonAt(q.At, ""))
		}
		return found.Node != nil
	}, nil)
	return found
}

// passesRequest reports whether a job comes to a query through a function that serves requests.
func (j *Judge) passesRequest(q *Query) bool {
	for frame := q.At.Frame; frame != nil; frame = frame.Caller {
		if entry.TakesRequest(j.Program, frame.File, frame.Node) {
			return true
		}
	}
	return false
}

func (j *Judge) isByClock(q *Query, held confinement) bool {
	isClock := func(o frontends.Operand) bool {
		return clocks[o.Name] || slices.ContainsFunc(o.Parts, func(part frontends.Operand) bool { return clocks[part.Name] })
	}
	if held.marks&^fromClock != 0 || held.marks&fromClock == 0 && !anyPart(q.Query.Where, func(c *frontends.Condition) bool { return isClock(c.Right) }) {
		return false
	}
	_, escapes := j.escape(q)
	return !escapes || q.Action != frontends.Read
}

// decideRead settles a read whose rows are checked before they leave, or never leave.
func (j *Judge) decideRead(q *Query) bool {
	if q.Action != frontends.Read || q.Nested || len(q.Steps) == 0 {
		return false
	}
	leaves, escapes := j.escape(q)
	switch {
	case q.Probe && j.isByUniqueName(q):
		q.settle(tenancy.Credential, Reason{}, "it only tests whether a value is taken")
	case escapes && (leaves.isSure || !q.wasCleared):
		return false
	case q.wasCleared:
		q.settle(tenancy.Guarded, j.clearings[q.index], "its rows are checked before they leave")
	case q.wasTested || q.wasUsed:
		q.settle(tenancy.Credential, Reason{}, "its rows only decide what happens next, and none leaves")
	default:
		return false
	}
	return true
}

// report describes a query whose rows a request can choose.
func (j *Judge) report(q *Query, held confinement, known *knowledge) {
	q.Rule, q.Fault, q.Subject, q.Column = QueryRule, j.faultOf(q, held), held.value, held.column
	if held.grade == byRequest && !held.table.IsTenant && held.marks&fromRow == 0 {
		q.Rule = FromRequestRule
	}
	q.Missing = library.Filter{Query: held.query, Source: &held.query.Sources[held.position], Table: held.table}
	tenantInReach := j.offerTenant(q, known)
	verdict, because, why := tenancy.Leak, Reason{j.point.File, j.point.Node, ""}, "nothing on the way from here holds it to the tenant"
	leaves, escapes := j.escape(q)
	switch doubt := cmp.Or(j.clearings[-1-q.index], j.doubtOf(q)); {
	case doubt.Node != nil && (held.marks&isDoubted != 0 || q.Action == frontends.Read):
		verdict, because, why = tenancy.Suspect, doubt, "this call may check it, and cannot be read"
		if doubt.Node.Kind == code.Call {
			q.Check = text.Shorten(doubt.File.Text(doubt.Node.Of), 60)
		}
	case j.strayBinding != nil:
		verdict, because, why = tenancy.Suspect, *j.strayBinding, "the connection is told its tenant, and no row-level security was found in the schema"
	case j.isBackOffice() && !tenantInReach:
		verdict, why = tenancy.Suspect, backOfficeReason
	case j.point.Opaque:
		verdict, why = tenancy.Suspect, "layers that cannot be followed may check it before this handler"
	case j.point.Uncertain:
		verdict, why = tenancy.Suspect, "nothing here holds it to the tenant, and its callers cannot be followed"
	case q.Action != frontends.Read || q.Nested:
	case j.point.Kind == entry.Function:
	case !j.isSignedIn() && q.Fault == CallersID:
		verdict, why = tenancy.Suspect, "it reads by an id with no sign-in, as a public page does"
	case !escapes || !leaves.isSure:
		tenantInReach = tenantInReach && !q.wasUsed || escapes && j.isPickedByRequest(q)
		verdict, why = tenancy.Suspect, "nothing holds it to the tenant, though its rows were not seen to reach the response"
	}
	q.settle(verdict, because, why)
	q.Weight = j.weightOf(q, held, tenantInReach)
	j.notePartialCheck(q)
	if q.Level = j.levelOf(q, tenantInReach); j.point.Uncertain && !tenantInReach || j.point.Beyond {
		q.Rule, q.Level = "", 0
		q.settle(tenancy.Unknown, Reason{j.point.File, j.point.Node, ""}, "its callers cannot be followed to here")
	}
}

// doubtOf finds a call that cannot be read and has taken what a query goes by.
func (j *Judge) doubtOf(q *Query) (found Reason) {
	for _, key := range j.keysOf(q) {
		if j.identifies(key.target) && found.Node == nil {
			key.value.Find(func(part *flow.Value) bool {
				found = j.reasons[-j.identity(part)]
				return found.Node != nil
			}, nil)
		}
	}
	return found
}

func (j *Judge) faultOf(q *Query, held confinement) Fault {
	l := &level{Judge: j, grading: &grading{now: j.before(q)}, whole: q, query: q.Query}
	switch keys := j.keysOf(q); {
	case slices.ContainsFunc(keys, func(key comparison) bool { return l.mayBeDropped(key.value) }):
		return MayBeDropped
	case held.query.Where == nil:
		return NoFilter
	case held.value != nil && j.originOf(held.value, nothingKnown).trust == chosen:
		return CallersID
	}
	return OtherFilter
}

func (j *Judge) levelOf(q *Query, tenantInReach bool) rules.Severity {
	level := rules.Note
	switch {
	case j.point.Kind == entry.Function && q.Rule != QueryRule:
	case j.point.Kind == entry.Function && tenantInReach && q.Fault != OtherFilter:
		level = rules.Error
	case j.point.Kind == entry.Function && (tenantInReach || q.Fault == NoFilter):
		level = rules.Warning
	case j.point.Kind == entry.Function:
	case q.Verdict == tenancy.Leak:
		level = rules.Error
	case q.Action != frontends.Read || tenantInReach:
		level = rules.Warning
	}
	if j.point.Uncertain || j.strayBinding != nil || j.isBackOffice() && !tenantInReach || j.point.Opaque && (q.Rule != QueryRule || !tenantInReach && !j.writesPastTenant(q)) {
		return rules.Note
	}
	if q.Verdict == tenancy.Suspect {
		return min(level, rules.Warning)
	}
	return level
}

// weightOf keeps errors for the rows that a request picks, and for lists with no filter. A query
// by other columns is mostly meant for all tenants, and one for a tenant by its name finds whose page it is.
func (j *Judge) weightOf(q *Query, held confinement, tenantInReach bool) rules.Severity {
	isRead := q.Action == frontends.Read
	leaves, escapes := j.escape(q)
	switch {
	case isRead && !q.Nested && !leaves.isSure && escapes && !held.table.IsTenant && j.isPickedByRequest(q):
		return rules.Warning
	case isRead && !q.Nested && !leaves.isSure && (!escapes || !leaves.at.Discarded): // whatever is done with it next is judged itself
		return rules.Note
	case isRead && held.table.IsTenant && (q.Fault != CallersID || !j.identifies(target{held.table, held.column})):
		return rules.Note
	case q.Fault == CallersID || q.Rule == FromRequestRule, q.Fault == NoFilter && !q.Nested:
		return rules.Error
	case (!isRead || leaves.isSure || q.Nested) && (tenantInReach || j.hasFoundTenant(q)):
		return rules.Warning
	}
	return rules.Note
}

func filtersOf(query *frontends.Query) []string {
	filters := []string{}
	for _, c := range requirements(query.Where) {
		if c.Left.Kind == frontends.ColumnRef {
			filters = append(filters, strings.Join(append(slices.Clone(c.Left.Path), c.Left.Name), "."))
		}
	}
	slices.Sort(filters)
	return slices.Compact(filters)
}

func (j *Judge) isByUniqueName(q *Query) bool {
	return slices.ContainsFunc(j.keysOf(q), func(key comparison) bool { return key.table != nil && !key.isPrimary() && key.table.IsUnique(key.name) })
}
