package crossing

import (
	"fmt"

	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/finding"
)

// Steps spells out a chain: each file with the line of its import, then the last file.
func Steps(chain graph.Chain) []finding.Step {
	steps := make([]finding.Step, 0, len(chain.Links)+1)
	for i, link := range chain.Links {
		step := finding.Step{File: link.From.Path, Line: link.Import.Line}
		if i > 0 && chain.Links[i-1].Implicit {
			step.Note = "runs on the way"
		}
		if link == chain.Last() && chain.Omitted > 0 {
			step.Note = fmt.Sprintf("after %d more files", chain.Omitted)
		}
		steps = append(steps, step)
	}
	if len(chain.Links) > 0 {
		steps = append(steps, finding.Step{File: chain.Last().To.Path})
	}
	return steps
}
