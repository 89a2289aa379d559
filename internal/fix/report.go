package fix

import (
	"fmt"
	"slices"

	"github.com/duda/duda/internal/finding"
	"github.com/duda/duda/internal/report"
	"github.com/duda/duda/internal/text"
	"github.com/duda/duda/rules"
)

// shownAdvice is how many findings the text explains for each reason.
const shownAdvice = 5

// A Result says what became of a plan.
type Result string

// The results.
const (
	Nothing  Result = "nothing-to-repair"
	DryRun   Result = "dry-run"
	Declined Result = "declined"
	Applied  Result = "applied"
)

// Report returns the chosen findings as they now are on disk, with the plan. Its
// text is what follows that of Preview.
func (p *Plan) Report(result Result) *report.Report {
	audit := p.before
	if p.written {
		audit = p.after
	}
	var outcome finding.Outcome
	outcome.Add(audit.Outcome)
	outcome.Keep(p.options.covers)
	return &report.Report{
		Policy: audit.Project.Describe(), Outcome: &outcome, Lines: audit.Project.Lines, Fields: p.fields(result),
		Text: func(out *report.Printer) {
			p.printResult(out, result)
			if !p.options.Baselined && slices.ContainsFunc(outcome.Baselined, func(f finding.Finding) bool { return f.Fix != nil }) {
				out.Line("Some findings in the baseline have a repair, which --baselined makes.")
			}
			out.Summary(&outcome)
		},
	}
}

func (p *Plan) fields(result Result) map[string]any {
	type place struct {
		Rule string `json:"rule"`
		File string `json:"file"`
		Line int    `json:"line"`
	}
	type repair struct {
		place
		Kind    string `json:"kind"`
		Title   string `json:"title"`
		Partial bool   `json:"partial,omitempty"`
	}
	type unrepaired struct {
		place
		Why   string   `json:"why"`
		Steps []string `json:"steps"`
	}
	repairs, left := []repair{}, []unrepaired{}
	for _, f := range p.Repairs {
		repairs = append(repairs, repair{place{f.Rule, f.File, f.Line}, f.Fix.Kind, f.Fix.Title, f.Fix.Partial})
	}
	for _, a := range p.advice() {
		left = append(left, unrepaired{place{a.Rule, a.File, a.Line}, a.why, a.steps})
	}
	return map[string]any{"result": result, "rounds": p.Rounds, "repairs": repairs, "diff": p.Diff(), "unrepaired": left}
}

// Preview prints what is left to a person, and then the repairs and their diff.
func (p *Plan) Preview(out *report.Printer) {
	out.Line("%s", out.Dim(p.before.Project.Describe()))
	printAdvice(out, p.advice())
	if len(p.Repairs) == 0 {
		return
	}
	out.Gap()
	out.Line("%s", out.Bold(p.Size()+":"))
	for _, f := range p.Repairs {
		out.Line("  %s:%d: %s %s", f.File, f.Line, f.Fix.Title, out.Dim("["+f.Fix.Kind+"]"))
	}
	out.Gap()
	out.Diff(p.Diff())
}

// Size returns "2 repairs in 1 file".
func (p *Plan) Size() string {
	return text.Count(len(p.Repairs), "repair") + " in " + text.Count(len(p.Files()), "file")
}

func printAdvice(out *report.Printer, all []advice) {
	var reasons []string
	byReason := map[string][]advice{}
	slices.SortStableFunc(all, func(a, b advice) int { return int(b.Severity) - int(a.Severity) })
	for _, a := range all {
		if byReason[a.why] == nil {
			reasons = append(reasons, a.why)
		}
		byReason[a.why] = append(byReason[a.why], a)
	}
	for _, why := range reasons {
		list := byReason[why]
		out.Gap()
		out.Line("%s %s.", out.Bold(fmt.Sprintf("Not repaired (%d):", len(list))), why)
		shown := out.Limit(len(list), shownAdvice)
		for _, a := range list[:shown] {
			out.Headline("  ", a.Finding)
			for _, step := range a.steps {
				out.Line("    - %s", step)
			}
		}
		if shown < len(list) {
			out.Line("  and %d more (--all lists them)", len(list)-shown)
		}
	}
}

func (p *Plan) printResult(out *report.Printer, result Result) {
	switch result {
	case Applied:
		out.Line("%s", out.Tint(rules.Off, "Made "+p.Size()+", and audited the result."))
	case DryRun:
		out.Line("Nothing was written: this is a dry run.")
	case Declined:
		out.Line("Nothing was written. To make the repairs without a question, add --yes.")
	case Nothing:
		if len(p.options.chosen(p.after.Outcome)) > 0 {
			out.Line("Nothing was written: duda can repair none of these.")
		} else {
			out.Line("Nothing to repair.")
		}
	}
}
