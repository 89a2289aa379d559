// Package golangci registers duda as the golangci-lint module plugin "duda". It is
// imported for that effect alone.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/duda/duda/lint"
)

func init() {
	register.Plugin("duda", func(settings any) (register.LinterPlugin, error) {
		_, err := register.DecodeSettings[struct{}](settings) // it has none: they belong in the policy
		return plugin{}, err
	})
}

type plugin struct{}

func (plugin) GetLoadMode() string { return register.LoadModeSyntax }

// BuildAnalyzers adds an idle analyzer that is named for the digest. The names of
// the analyzers are all that a plugin can put in golangci-lint's cache key.
func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	digest, err := lint.Digest(".")
	if err != nil {
		return nil, err
	}
	return append(lint.Analyzers(), &analysis.Analyzer{
		Name: "duda_" + digest, Doc: "keeps cached results from going stale", RunDespiteErrors: true,
		Run: func(*analysis.Pass) (any, error) { return nil, nil },
	}), nil
}
