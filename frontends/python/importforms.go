package python

import (
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/scan"
	"github.com/duda/duda/frontends/internal/syntax"
)

// importStatement returns one import for `from a import b, c`, and two for `import a, b`.
func importStatement(statement syntax.Node) (imports []frontends.Import) {
	ofModule := func(module syntax.Node, names ...frontends.Name) frontends.Import {
		return frontends.Import{Specifier: dottedName(module), Names: names, Span: statement.Span(), SpecifierSpan: module.Span()}
	}
	var names []frontends.Name
	for entry := range statement.Named() {
		if entry.Kind() == "wildcard_import" {
			names = append(names, frontends.Name{Imported: frontends.Whole})
		}
		if entry.Role() != "name" {
			continue
		}
		local, _, _ := strings.Cut(dottedName(entry), ".")
		if entry.Kind() == "aliased_import" {
			entry, local = entry.Field("name"), entry.Field("alias").Text()
		}
		if statement.Kind() == "import_statement" {
			imports = append(imports, ofModule(entry, frontends.Name{Imported: frontends.Whole, Local: local}))
		} else {
			names = append(names, frontends.Name{Imported: dottedName(entry), Local: local})
		}
	}
	switch statement.Kind() {
	case "import_from_statement":
		return append(imports, ofModule(statement.Field("module_name"), names...))
	case "future_import_statement":
		return append(imports, ofModule(statement.Child("__future__"), names...))
	}
	return imports
}

// dottedName returns a module's name without the space that may stand around its dots.
func dottedName(n syntax.Node) string {
	return strings.Clone(strings.Map(func(r rune) rune {
		if r <= ' ' || r == '\\' {
			return -1
		}
		return r
	}, n.Text()))
}

// importCall returns the import made by a call of the function that name names.
func importCall(name syntax.Node) []frontends.Import {
	callee := name
	if name.Role() == "attribute" {
		callee = name.Parent()
	}
	call := callee.Parent()
	module := callArgument(call, 0, "name")
	if callee.Role() != "function" || !module.Exists() {
		return nil
	}
	imp := scan.Computed(call, module)
	if content, ok := plainString(module); ok {
		if specifier, ok := anchored(content.Text(), callArgument(call, 1, "package")); ok {
			imp = frontends.Import{Specifier: strings.Clone(specifier), Span: call.Span(), SpecifierSpan: content.Span()}
		}
	}
	imp.Lazy = true
	if call.Parent().Kind() != "expression_statement" {
		imp.Names = []frontends.Name{{Imported: frontends.Whole}}
	}
	return []frontends.Import{imp}
}

// anchored returns what a module name means, given the package argument of import_module.
func anchored(name string, anchor syntax.Node) (specifier string, ok bool) {
	rest := strings.TrimLeft(name, ".")
	level := len(name) - len(rest)
	// One dot below __name__ works only in a package, where that is __package__.
	if level == 0 || anchor.Text() == "__package__" || anchor.Text() == "__name__" && level == 1 {
		return name, true
	}
	content, ok := plainString(anchor)
	parts := strings.Split(content.Text(), ".")
	if !ok || level > len(parts) {
		return "", false
	}
	return strings.TrimSuffix(strings.Join(parts[:len(parts)-level+1], ".")+"."+rest, "."), true
}

func callArgument(call syntax.Node, position int, keyword string) syntax.Node {
	for argument := range call.Field("arguments").Named() {
		if argument.Kind() == "keyword_argument" {
			if argument.Field("name").Text() == keyword {
				return argument.Field("value")
			}
		} else if position--; position == -1 {
			return argument
		}
	}
	return syntax.Node{}
}

func plainString(n syntax.Node) (content syntax.Node, ok bool) {
	content = n.Child("string_content")
	return content, n.Kind() == "string" && content.Exists() && !n.Child("interpolation").Exists()
}

// inContextOf marks imports by what surrounds n: a function, or `if TYPE_CHECKING`.
func inContextOf(n syntax.Node, imports []frontends.Import) []frontends.Import {
	lazy, typeOnly := false, false
	for ancestor := range scan.Ancestors(n) {
		lazy = lazy || ancestor.Kind() == "function_definition"
		switch around := ancestor.Parent(); {
		case ancestor.Role() == "consequence":
			typeOnly = typeOnly || isTypeChecking(around.Field("condition"))
		case ancestor.Kind() == "else_clause" && around.Field("condition").Kind() == "not_operator":
			typeOnly = typeOnly || isTypeChecking(around.Field("condition").First())
		}
	}
	for i := range imports {
		imp := &imports[i]
		imp.Lazy, imp.TypeOnly = imp.Lazy || lazy, typeOnly
		for j := range imp.Names {
			imp.Names[j].TypeOnly = typeOnly
		}
	}
	return imports
}

func isTypeChecking(condition syntax.Node) bool {
	for condition.Kind() == "parenthesized_expression" || condition.Field("operator").Text() == "and" {
		condition = condition.First()
	}
	return condition.Text() == "TYPE_CHECKING" || condition.Field("attribute").Text() == "TYPE_CHECKING"
}
