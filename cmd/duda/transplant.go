package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duda/duda/internal/codemap"
	"github.com/duda/duda/internal/driver"
	"github.com/duda/duda/internal/finding"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/report"
	"github.com/duda/duda/internal/transplant"
	"github.com/duda/duda/internal/verdict"
	"github.com/duda/duda/trust"
)

type transplantFlags struct {
	*output
	source, target string
	scope          []string
	yes, apply     bool
}

func (a *app) transplantCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "transplant --source PATH --target PATH --scope all|NAME,...",
		Short: "Judge whether code may serve another layer, and move it",
		Long: "transplant tags the imports of the source as the target's layer sees them, chooses a strategy,\n" +
			"and scores how far the evidence can be trusted. Only a score of 95 with no veto exits 0, and\n" +
			"only then does --apply change any code.",
		Example: "  duda transplant --source src/platform/card.tsx --target src/tenant --scope all\n" +
			"  duda transplant --source src/platform/ui --target src/tenant --scope Card,Badge --yes --apply",
		Args: cobra.NoArgs,
	}
	flags := &transplantFlags{output: a.addOutputFlags(cmd, report.Formats...)}
	a.addCacheFlag(cmd)
	cmd.Flags().StringVar(&flags.source, "source", "", "the file or folder at `PATH` is the code to transplant")
	cmd.Flags().StringVar(&flags.target, "target", "", "the folder at `PATH` is to use it")
	cmd.Flags().StringSliceVar(&flags.scope, "scope", nil, "judge all the code, or only the exports `NAME,...` and what they use")
	cmd.Flags().BoolVarP(&flags.yes, "yes", "y", false, "confirm the transplant without being asked")
	cmd.Flags().BoolVar(&flags.apply, "apply", false, "carry out the strategy, if the verdict is execute")
	cmd.Flags().BoolVar(&flags.all, "all", false, "cut no list short in the text")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return flags.run(cmd.Context()) }
	return cmd
}

func (f *transplantFlags) run(ctx context.Context) error {
	p, source, err := f.assess(ctx)
	if err == nil && codemap.Find(p.Root) == "" && f.app.Confirm(ctx, "There is no map, and a transplant needs one. Run `duda init` now?") {
		if _, err = f.app.initialize(ctx, "", false); err == nil {
			p, source, err = f.assess(ctx)
		}
	}
	if err != nil {
		return err
	}
	outcome, shown, err := f.judge(ctx, p, source)
	if err != nil {
		return err
	}
	r := &report.Report{Policy: p.Describe(), Outcome: outcome, Lines: p.Lines, Fields: verdict.Fields(source, outcome.Trust)}
	if shown {
		r.Policy = ""
	}
	r.Text = func(out *report.Printer) {
		if !shown {
			verdict.PrintSource(out, source)
		}
		verdict.PrintJudgement(out, outcome.Trust)
	}
	if err := f.report(ctx, p.Root, r); err != nil || outcome.Trust.Verdict == trust.Execute {
		return err
	}
	return failed
}

func (f *transplantFlags) assess(ctx context.Context) (*project.Project, *transplant.Assessment, error) {
	if strings.TrimSpace(f.source) == "" || strings.TrimSpace(f.target) == "" {
		return nil, nil, errors.New("a transplant needs --source and --target; see `duda transplant --help`")
	}
	root, err := f.app.root()
	if err != nil {
		return nil, nil, err
	}
	paths, err := f.app.paths(root, f.source, f.target)
	if err != nil {
		return nil, nil, err
	}
	p, err := f.app.load(ctx)
	if err != nil {
		return nil, nil, err
	}
	source, err := transplant.AssessFor(p, paths[0], paths[1], f.scope)
	return p, source, err
}

// judge runs the trust analyzer, and asks for confirmation if nothing else is
// missing. It reports whether the question showed the source where the report goes.
func (f *transplantFlags) judge(ctx context.Context, p *project.Project, source *transplant.Assessment) (outcome *finding.Outcome, shown bool, err error) {
	recorded, err := codemap.Read(p.Root)
	if err != nil {
		return nil, false, err
	}
	intent := trust.Intent{Source: true, Target: !source.Guessed, Scope: strings.TrimSpace(strings.Join(f.scope, "")) != "", Confirmed: f.yes}
	if outcome, err = driver.Judge(ctx, p, source, recorded, intent); err != nil || !outcome.Trust.AwaitsConfirmation() || !f.app.Interactive() {
		return outcome, false, err
	}
	shown = f.preview(func(out *report.Printer) {
		out.Line("%s", out.Dim(p.Describe()))
		verdict.PrintSource(out, source)
	})
	question := "Is this the transplant that you mean? Nothing is written without --apply."
	if f.apply {
		question = "Carry out this transplant?"
	}
	if intent.Confirmed = f.app.Confirm(ctx, question); intent.Confirmed {
		outcome, err = driver.Judge(ctx, p, source, recorded, intent)
	}
	return outcome, shown, errors.Join(err, ctx.Err())
}

// preview shows what a question is about. It reports whether that went where the
// text of the result will go, so that it need not be repeated.
func (o *output) preview(describe func(*report.Printer)) bool {
	out := report.NewPrinter(o.options())
	describe(out)
	out.Gap()
	o.app.StopProgress()
	_, _ = o.app.Err.Write(out.Bytes()) // a question that cannot be shown gets no answer
	return o.format == "text" && o.file == "" && o.app.ShowsResults()
}
