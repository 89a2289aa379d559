// Package typescript is the frontend for TypeScript and JavaScript, and for the
// script blocks of Vue and Svelte components.
package typescript

import (
	"path"

	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/duda/duda/frontends/internal/syntax"
)

var (
	plainGrammar = syntax.NewGrammar(typescript.GetLanguage())
	jsxGrammar   = syntax.NewGrammar(tsx.GetLanguage())
)

// Frontend reads TypeScript and JavaScript.
type Frontend struct{}

// Name returns "typescript".
func (Frontend) Name() string { return "typescript" }

// Handles reports whether file is a script or a component with script blocks.
func (Frontend) Handles(file string) bool {
	switch path.Ext(file) {
	case ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte":
		return true
	}
	return false
}

// parse returns the tree of a whole file.
func parse(file string, src []byte) (*syntax.Tree, error) {
	switch path.Ext(file) {
	case ".ts", ".mts", ".cts":
		return plainGrammar.Parse(src)
	}
	return jsxGrammar.Parse(src)
}
