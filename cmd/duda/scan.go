package main

import (
	"github.com/spf13/cobra"

	"github.com/duda/duda/internal/finding"
	"github.com/duda/duda/internal/report"
)

func (a *app) scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "scan [PATH...]",
		Short:   "Check some files or folders against the whole graph",
		Example: "  duda scan src/tenant\n  duda scan src/tenant/menu.ts",
	}
	flags := a.addAnalysisFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, paths, err := a.loadPaths(cmd.Context(), args)
		if err != nil {
			return err
		}
		r, err := flags.analyze(cmd.Context(), p)
		if err != nil {
			return err
		}
		keepWithin(r, paths)
		risk := finding.Risk(r.Findings)
		r.Fields["risk"] = risk
		r.Text = func(out *report.Printer) {
			out.Findings(r.Findings)
			out.Summary(r.Outcome)
			out.Line("Risk: %s", out.Bold(risk))
		}
		return flags.finish(cmd.Context(), p.Root, r)
	}
	return cmd
}
