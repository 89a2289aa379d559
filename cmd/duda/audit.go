package main

import "github.com/spf13/cobra"

func (a *app) auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "audit [PATH...]",
		Short:   "Report every finding, by root cause",
		Example: "  duda audit\n  duda audit --format sarif --output duda.sarif",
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
		return flags.finish(cmd.Context(), p.Root, r)
	}
	return cmd
}
