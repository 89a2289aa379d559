package main

import (
	"github.com/spf13/cobra"

	"github.com/duda/duda/internal/diagram"
)

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "graph",
		Short:   "Print the import graph",
		Example: "  duda graph | grep platform",
		Args:    cobra.NoArgs,
	}
	out := a.addOutputFlags(cmd, "tsv")
	a.addCacheFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := a.load(cmd.Context())
		if err != nil {
			return err
		}
		return out.write(diagram.TSV(p))
	}
	return cmd
}
