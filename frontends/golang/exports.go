package golang

import (
	"go/token"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/syntax"
)

// Exports lists the top-level declarations with exported names. Methods belong to their types.
func (Frontend) Exports(_ string, src []byte) ([]frontends.Export, error) {
	tree, err := grammar.Parse(src)
	if err != nil {
		return nil, err
	}
	var exports []frontends.Export
	tree.Root().Walk(func(n syntax.Node) bool {
		switch n.Kind() {
		case "source_file", syntax.Error, "type_declaration", "const_declaration", "var_declaration", "var_spec_list":
			return true
		case "function_declaration", "type_spec", "type_alias", "const_spec", "var_spec":
			for name := range n.Named() {
				if name.Role() == "name" && token.IsExported(name.Text()) {
					exports = append(exports, frontends.Export{Name: name.Text(), Local: name.Text(), Kind: kindOfDeclaration(n), Span: declarationSpan(n)})
				}
			}
		}
		return false
	})
	return exports, nil
}

func kindOfDeclaration(n syntax.Node) frontends.ExportKind {
	switch kind := n.Kind(); {
	case kind == "function_declaration", n.Field("value").First().Kind() == "func_literal":
		return frontends.Function
	case kind == "const_spec", kind == "var_spec":
		return frontends.Value
	case n.Field("type").Kind() == "struct_type":
		return frontends.Class
	}
	return frontends.Type
}

// declarationSpan takes in the keyword, unless that opens a group.
func declarationSpan(n syntax.Node) frontends.Span {
	if around := n.Parent(); around.Span().End == n.Span().End && n.Kind() != "function_declaration" {
		return around.Span()
	}
	return n.Span()
}
