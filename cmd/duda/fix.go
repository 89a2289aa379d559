package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/duda/duda/internal/fix"
	"github.com/duda/duda/internal/memory"
	"github.com/duda/duda/internal/report"
	"github.com/duda/duda/rules"
)

type fixFlags struct {
	*analysis
	dryRun, yes, auto, baselined bool
}

func (a *app) fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Repair findings, after showing the diff",
		Long: "fix plans the repairs that need no design decision, shows them as a diff, and asks. It writes\n" +
			"all files or none, audits the result, and gives a plan for each finding that is left.",
		Example: "  duda fix --dry-run\n  duda fix src/tenant --rules tenant-query\n  duda fix --yes",
	}
	flags := &fixFlags{analysis: a.addAnalysisFlags(cmd)}
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "stop at the diff")
	cmd.Flags().BoolVarP(&flags.yes, "yes", "y", false, "write without asking")
	cmd.Flags().BoolVar(&flags.auto, "auto", false, "write without asking, but only the kinds of repair that stand at HIGH or above in memory")
	cmd.Flags().BoolVar(&flags.baselined, "baselined", false, "also repair the findings that the baseline accepts")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args) }
	return cmd
}

func (f *fixFlags) run(ctx context.Context, args []string) error {
	p, paths, err := f.app.loadPaths(ctx, args)
	if err == nil {
		p, err = f.enable(p)
	}
	options := fix.Options{Paths: paths, Rules: f.rules, Notes: f.threshold() == rules.Note, Baselined: f.baselined}
	if err == nil && f.auto {
		options.Proven, err = memory.Read(p.Root)
	}
	if err != nil {
		return err
	}
	plan, err := fix.New(ctx, p, options)
	if err != nil {
		return err
	}
	preview := report.NewPrinter(f.options())
	plan.Preview(preview)
	preview.Gap()
	// The diff has to be seen before the question, wherever the report goes.
	shown := f.format == "text" && (f.file == "" || f.file == "-")
	if shown {
		if err := f.write(preview.Bytes()); err != nil {
			return err
		}
	}
	result, err := f.decide(ctx, plan, func() {
		if !shown {
			_, _ = f.app.Err.Write(preview.Bytes())
		}
	})
	if err != nil {
		return err
	}
	r := plan.Report(result)
	if ending := r.Text; f.format == "text" {
		r.Policy, r.Text = "", func(out *report.Printer) {
			if !shown {
				plan.Preview(out)
				out.Gap()
			}
			ending(out)
		}
	}
	if err := f.finish(ctx, p.Root, r); err != nil || result != fix.Declined {
		return err
	}
	return failed
}

// decide writes the plan if the flags or the user say so.
func (f *fixFlags) decide(ctx context.Context, plan *fix.Plan, show func()) (fix.Result, error) {
	switch {
	case len(plan.Repairs) == 0:
		return fix.Nothing, nil
	case f.dryRun:
		return fix.DryRun, nil
	case f.yes, f.auto:
	case !f.app.Interactive():
		return fix.Declined, nil
	default:
		f.app.StopProgress()
		if show(); !f.app.Confirm(ctx, "Make "+plan.Size()+"?") {
			return fix.Declined, ctx.Err()
		}
	}
	err := plan.Write(ctx)
	if forgotten := plan.Remember(ctx, err); forgotten != nil {
		f.app.warn(forgotten.Error())
	}
	return fix.Applied, err
}
