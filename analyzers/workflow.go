package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/duda/duda/analyzers/internal/workflow"
	"github.com/duda/duda/internal/records"
	"github.com/duda/duda/rules"
)

// Workflow returns the analyzers of one check of a workflow's records, leaving
// out the rules whose severity is off. They need no source file.
func Workflow(c records.Check, severity func(rules.Rule) rules.Severity) []*analysis.Analyzer {
	return workflow.Analyzers(c, severity)
}
