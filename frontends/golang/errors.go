package golang

import (
	"errors"
	"go/parser"
	"go/scanner"
	"go/token"
)

// SyntaxErrors counts the lines that Go's own parser refuses.
func (Frontend) SyntaxErrors(file string, src []byte) (int, error) {
	_, err := parser.ParseFile(token.NewFileSet(), file, src, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return len(list), nil
	}
	return 0, err
}
