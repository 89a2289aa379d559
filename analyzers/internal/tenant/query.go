package tenant

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/verdict"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/model/finding"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/rules"
)

var (
	actionNouns = map[frontends.Action]string{frontends.Read: "read of", frontends.Update: "update of", frontends.Delete: "delete from", frontends.Insert: "insert into"}
	faultWords  = map[verdict.Fault]string{
		verdict.NoFilter:     "has no filter at all, not even on %s",
		verdict.CallersID:    "goes by an id from the caller, and does not check %s",
		verdict.OtherFilter:  "does not filter by %s",
		verdict.MayBeDropped: "loses its filter when that value is undefined, and with it %s",
	}
)

// queryFinding returns the finding on a query, or a stub with no Rule if it has none.
func (a *analysis) queryFinding(judge *verdict.Judge, q *verdict.Query, at spot, s *sighting) finding.Finding {
	subject := actionNouns[q.Action] + " " + q.Table.Name
	if q.Nested {
		subject += " through the relation " + q.Detail.Name
	}
	identity := s.function + " " + strings.Replace(subject, actionNouns[frontends.Insert], actionNouns[frontends.Read], 1)
	if q.Rule == "" {
		return finding.Finding{File: s.query.File, Line: s.query.Line, Table: q.Table.Name, Identity: identity}
	}
	f := a.findingAt(q.Rule, at, q.Level)
	f.Table, f.Identity, f.Filters, f.Chain = q.Table.Name, identity, q.Filters, s.chain
	if q.Source != nil && len(f.Chain) > 1 {
		if source, _ := a.locate(q.Source); source.node != nil {
			f.Chain = slices.Insert(slices.Clone(f.Chain), len(f.Chain)-1, a.step(source, "finds the row, and does not check its tenant"))
		}
	}
	if step, ok := a.detail(q, at); ok {
		f.Chain = append(slices.Clone(f.Chain), step)
	}
	a.describe(&f, q, subject)
	if q.Verdict == tenancy.Suspect && q.Check != "" {
		f.Suggestion += "; if " + q.Check + " checks it, list that under tenant.checks"
	}
	a.repair(&f, judge, q, at)
	return f
}

func (a *analysis) describe(f *finding.Finding, q *verdict.Query, subject string) {
	switch key := a.keyName(q); q.Rule {
	case verdict.FromRequestRule:
		f.Message = subject + " is filtered by " + q.Column + ", which the request names and nothing proves"
		f.Suggestion = "take " + q.Column + " from the session, or check first that the user belongs to it"
	case verdict.KeyWriteRule:
		f.Message = subject + " lets the request set " + q.Column + ", through " + verdict.Spelling(q.Subject)
		f.Suggestion = "leave " + q.Column + " out of what is written, or set it from the session last"
	case verdict.ForeignIDRule:
		f.Message = subject + " stores the request's " + q.Column + ", which may be another tenant's"
		f.Suggestion = "look " + verdict.Spelling(q.Subject) + " up under the tenant first, and stop if it is not found"
	default:
		f.Message = subject + " " + fmt.Sprintf(faultWords[q.Fault], key)
		f.Suggestion = "pass the tenant in and filter by " + key + ", or list the file under tenant.system_paths if it serves all tenants"
		if q.TenantInReach != "" {
			f.Message += ", though " + q.TenantInReach + " is at hand"
			f.Suggestion = "add a filter on " + key + ", or check the row's " + key + " before using it"
		}
	}
}

// keyName says what holds a table's rows to their tenant.
func (a *analysis) keyName(q *verdict.Query) string {
	switch parents := a.Schema().Parents(q.Table); {
	case q.Missing.Column.Name != "":
		return q.Missing.Column.Name
	case len(parents) > 0:
		return "the tenant of its " + parents[0].Table.Name
	}
	return "the user's membership"
}

// findingAt starts a finding on a call. One that rests on an inferred key is no error.
func (a *analysis) findingAt(rule string, at spot, level rules.Severity) finding.Finding {
	f := finding.Finding{Rule: rule, File: at.file.Path, Severity: level}
	if a.Schema().Inferred {
		f.Severity = min(level, rules.Warning)
	}
	lines := a.Lines(f.File)
	f.Line, f.Column = lines.Position(at.node.Span.Start)
	f.EndLine, f.EndColumn = lines.Position(at.node.Span.Start + len(strings.TrimRight(at.file.Text(at.node), " \t\n")))
	f.Chain = []finding.Step{{File: f.File, Line: f.Line}}
	return f
}

// detail points at the SQL or the relation at fault, where that is not the call itself.
func (a *analysis) detail(q *verdict.Query, at spot) (finding.Step, bool) {
	detail := q.Detail
	if detail == nil || detail.Node == nil || at.file.Root.Items == nil || !q.Nested && detail.File == at.file && at.node.Span.Contains(detail.Node.Span) {
		return finding.Step{}, false
	}
	note := "the SQL"
	if q.Nested {
		note = "the relation " + detail.Name
	}
	return a.step(spot{detail.File, detail.Node}, note), true
}
