// Package golang is the frontend for Go.
package golang

import (
	"strings"

	"github.com/smacker/go-tree-sitter/golang"

	"github.com/duda/duda/frontends/internal/syntax"
)

var grammar = syntax.NewGrammar(golang.GetLanguage())

// Frontend reads Go.
type Frontend struct{}

// Name returns "go".
func (Frontend) Name() string { return "go" }

// Handles reports whether file is Go source that the go tool would look at.
func (Frontend) Handles(file string) bool {
	if !strings.HasSuffix(file, ".go") {
		return false
	}
	for segment := range strings.SplitSeq(file, "/") {
		if segment == "testdata" || strings.HasPrefix(segment, ".") || strings.HasPrefix(segment, "_") {
			return false
		}
	}
	return true
}
