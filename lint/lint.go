// Package lint offers duda's rules to drivers that go through Go packages one at
// a time, as go vet and golangci-lint do.
//
// A rule needs the whole project: a chain may pass through any package, and the
// policy and schemas are not Go files at all. So the project is analyzed once, and
// each package is handed its share.
package lint

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/duda/duda/analyzers"
)

// Analyzers returns an analyzer for each rule. It reports the errors and warnings
// in a package's own Go files that the baseline does not accept. The analyzers of
// one call see each project as it was when they first met it.
//
// A driver that caches results must add [Digest] to its key.
func Analyzers() []*analysis.Analyzer {
	projects := &projects{}
	loader := &analysis.Analyzer{
		Name: "project", Doc: "finds the package's share of duda's analysis of its project",
		ResultType: reflect.TypeFor[[]analysis.Diagnostic](), RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) { return projects.diagnostics(pass) },
	}
	var list []*analysis.Analyzer
	for i, whole := range analyzers.New(nil) {
		rule := analyzers.Rules()[i]
		list = append(list, &analysis.Analyzer{
			Name: whole.Name, Doc: whole.Doc, Requires: []*analysis.Analyzer{loader}, RunDespiteErrors: true,
			Run: func(pass *analysis.Pass) (any, error) {
				for _, diagnostic := range pass.ResultOf[loader].([]analysis.Diagnostic) {
					if diagnostic.Category == rule {
						pass.Report(diagnostic)
					}
				}
				return nil, nil
			},
		})
	}
	return list
}

// Digest returns a word of hexadecimal digits that changes whenever the analyzers
// would report something else for a package in the repository that holds dir. It
// is taken from the findings, so other changes leave a driver's cache as it is.
func Digest(dir string) (string, error) {
	projects, hash := &projects{}, sha256.New()
	roots, err := projects.around(dir)
	if err != nil {
		return "", err
	}
	for _, root := range roots {
		findings, err := projects.findings(root)
		if err != nil {
			return "", err
		}
		for _, file := range slices.Sorted(maps.Keys(findings)) {
			for _, f := range findings[file] {
				fmt.Fprintln(hash, root, file, f.Line, f.Column, f.Rule, message(f), f.Fix)
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16]), nil
}
