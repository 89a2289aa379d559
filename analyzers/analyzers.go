// Package analyzers holds duda's rules as go/analysis analyzers. They report
// diagnostics and suggested fixes, and never print or write.
package analyzers

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/duda/duda/analyzers/internal/boundary"
	"github.com/duda/duda/analyzers/internal/coverage"
	"github.com/duda/duda/analyzers/internal/gate"
	"github.com/duda/duda/analyzers/internal/rls"
	"github.com/duda/duda/analyzers/internal/tenant"
	"github.com/duda/duda/internal/evidence/codemap"
	"github.com/duda/duda/internal/evidence/transplant"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/trust"
)

// checks has every rule over a project. Those that review the others come last.
var checks = slices.Concat(
	boundary.Checks,
	tenant.Checks,
	rls.Checks,
	coverage.Checks,
)

// New returns the analyzers of the given rules over a project, or of all if none
// is given.
func New(p *project.Project, rules ...string) []*analysis.Analyzer {
	loader := &analysis.Analyzer{
		Name: "project", Doc: "provides the project that duda's rules look at",
		ResultType: reflect.TypeFor[*project.Project](), RunDespiteErrors: true,
		Run: func(*analysis.Pass) (any, error) { return p, nil },
	}
	var all, chosen []*analysis.Analyzer
	for _, c := range checks {
		analyzer := c.Analyzer(loader, all)
		if all = append(all, analyzer); len(rules) == 0 || slices.Contains(rules, c.Rule) {
			chosen = append(chosen, analyzer)
		}
	}
	return chosen
}

// Trust returns the analyzer that judges a transplant within p, by the project's
// map, which is nil if there is none. Its outcome has the judgement.
func Trust(p *project.Project, source *transplant.Assessment, recorded *codemap.Map, intent trust.Intent) *analysis.Analyzer {
	return gate.Case{Project: p, Source: source, Map: recorded, Intent: intent}.Analyzer(New(p))
}

// Rules lists the ids of the rules that New knows.
func Rules() []string {
	ids := make([]string, len(checks))
	for i, c := range checks {
		ids[i] = c.Rule
	}
	return ids
}

// Tenancy returns the verdict on each of a project's queries, and its entry points.
func Tenancy(p *project.Project) *tenancy.Report { return tenant.Report(p) }
