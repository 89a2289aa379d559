package typescript

import (
	"fmt"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/rewrite"
	"github.com/duda/duda/frontends/typescript/internal/declaration"
	"github.com/duda/duda/frontends/typescript/internal/resolve"
)

type writer struct {
	*resolve.Resolver
	tree frontends.Tree
}

// Writer returns a writer of code for tree.
func (Frontend) Writer(tree frontends.Tree) frontends.Writer {
	return writer{resolve.New(tree, parse), tree}
}

func (w writer) Spell(from, to string, like ...frontends.Import) (string, error) {
	specifier, ok := w.Resolver.Spell(from, to, rewrite.Models(Frontend{}, w.tree, w, from, like))
	if !ok {
		return "", fmt.Errorf("%s: no import leads from here to %s", from, to)
	}
	return specifier, nil
}

func (w writer) ReplaceImport(file string, src []byte, old frontends.Import, with ...frontends.Import) ([]frontends.Edit, error) {
	if edits, ok := rewrite.Retarget(old, with); ok && !old.Computed {
		return edits, nil
	}
	if _, status := declaration.Read(src, old.Span.Start); status != declaration.Found || old.Require && len(with) > 0 {
		return nil, fmt.Errorf("%s:%d: the names that this call of import or require takes must be changed by hand", file, old.Line)
	}
	if len(with) == 0 {
		return []frontends.Edit{rewrite.Delete(src, old.Span, "//")}, nil
	}
	var statements []string
	for _, imp := range with {
		statements = append(statements, styleOfImport(src, old).statements(imp)...)
	}
	return []frontends.Edit{{Span: old.Span, Text: strings.Join(statements, "\n"+rewrite.Margin(src, old.Span.Start))}}, nil
}

func (w writer) AddImport(file string, src []byte, imp frontends.Import) ([]frontends.Edit, error) {
	script := scriptOf(file, src)
	if header, end := declaration.Header(script.text); len(header) > 0 {
		last := header[len(header)-1]
		newLine := "\n" + rewrite.Margin(src, last.Span.Start)
		if rest := strings.TrimSpace(string(src[end:rewrite.LineEnd(src, end)])); strings.HasPrefix(rest, "//") {
			end = rewrite.LineEnd(src, end)
		}
		return []frontends.Edit{frontends.Insertion(end, newLine+strings.Join(styleOfImport(src, last).statements(imp), newLine))}, nil
	}
	tree, err := script.grammar.Parse(script.text)
	if err != nil || script.isComponent {
		return nil, fmt.Errorf("%s: no place for an import was found; add that of %s by hand", file, imp.Specifier)
	}
	text := strings.Join(styleOfFile(tree.Root()).statements(imp), "\n")
	if end := preambleEnd(tree.Root()); end > 0 {
		return []frontends.Edit{frontends.Insertion(end, "\n\n"+text)}, nil
	}
	return []frontends.Edit{frontends.Insertion(0, text+"\n\n")}, nil
}
