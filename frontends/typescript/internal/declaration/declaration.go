// Package declaration reads import and export-from declarations at places known
// to be code. They are regular, so this needs no tree, which is many times faster
// and also covers the forms that are newer than the bundled grammars.
package declaration

import (
	"slices"

	"github.com/duda/duda/frontends"
)

// A Status says what a keyword turned out to start.
type Status uint8

// The results of Read.
const (
	Other  Status = iota // no import: a call, an alias, an export of the file's own
	Found                // an import
	Broken               // an import that does not follow the grammar
)

// Header reads the declarations that open a file, and returns where they end.
func Header(src []byte) (_ []frontends.Import, end int) {
	imports := make([]frontends.Import, 0, 32) // on the stack, so that the result is allocated once
	for l := lexerAt(src, 0); ; {
		for l.kind == quoted || l.is(";") { // directives such as "use client"
			l.advance()
		}
		imp, status := l.declaration()
		if status != Found {
			return append([]frontends.Import(nil), imports...), end
		}
		imports, end = append(imports, imp), imp.Span.End
	}
}

// Read reads the declaration whose import or export keyword is at offset.
func Read(src []byte, offset int) (frontends.Import, Status) {
	l := lexerAt(src, offset)
	return l.declaration()
}

// Call reads the import() or require() at offset, if its specifier is a literal.
func Call(src []byte, offset int) (imp frontends.Import, ok bool) {
	l := lexerAt(src, offset)
	imp.Require = l.is("require")
	l.advance()
	if l.accept("?") {
		l.accept(".")
	}
	if !l.accept("(") || !l.specifier(&imp) {
		return imp, false
	}
	hasOptions := l.accept(",") && !imp.Require
	ok = l.accept(")") || hasOptions
	imp.Span = frontends.Span{Start: offset, End: l.consumed}
	return imp, ok
}

// Member returns the name that follows offset after a dot, or "".
func Member(src []byte, offset int) string {
	l := lexerAt(src, offset)
	if !l.accept(".") {
		return ""
	}
	return l.name()
}

func (l *lexer) declaration() (imp frontends.Import, status Status) {
	start := l.start
	switch {
	case l.accept("import"):
		status = l.importRest(&imp)
	case l.accept("export"):
		status = l.exportRest(&imp)
	}
	if status != Found {
		return frontends.Import{}, status
	}
	l.skipAttributes()
	l.accept(";")
	imp.Span = frontends.Span{Start: start, End: l.consumed}
	for i := range imp.Names {
		imp.Names[i].TypeOnly = imp.Names[i].TypeOnly || imp.TypeOnly
	}
	if len(imp.Names) > 0 {
		imp.TypeOnly = !slices.ContainsFunc(imp.Names, func(name frontends.Name) bool { return !name.TypeOnly })
	}
	return imp, Found
}

func (l *lexer) importRest(imp *frontends.Import) Status {
	if l.specifier(imp) {
		return Found
	}
	if l.kind == mark && !l.is("{") && !l.is("*") {
		return Other
	}
	if l.atModifier() {
		imp.TypeOnly = l.is("type") || l.is("typeof")
		l.advance()
	}
	if l.kind == word {
		local := l.name()
		if l.accept("=") {
			return l.requireRest(imp, local)
		}
		imp.Names = []frontends.Name{{Imported: "default", Local: local}}
		if !l.accept(",") {
			return l.source(imp)
		}
	}
	if !l.names(imp) {
		return Broken
	}
	return l.source(imp)
}

// atModifier tells the keyword in `import type A from` from the name in `import type from`.
func (l *lexer) atModifier() bool {
	if !l.is("type") && !l.is("typeof") && !l.is("defer") && !l.is("source") {
		return false
	}
	after := l.next()
	if after.is("from") {
		return after.next().kind != quoted
	}
	return after.kind == word || after.is("{") || after.is("*")
}

// requireRest reads what follows `import local =`.
func (l *lexer) requireRest(imp *frontends.Import, local string) Status {
	if !l.accept("require") || !l.accept("(") {
		return Other
	}
	if !l.specifier(imp) || !l.accept(")") {
		return Broken
	}
	imp.Require, imp.Names = true, []frontends.Name{{Imported: frontends.Whole, Local: local}}
	return Found
}

func (l *lexer) exportRest(imp *frontends.Import) Status {
	imp.ReExport, imp.TypeOnly = true, l.accept("type")
	isList := l.is("{")
	switch {
	case !isList && !l.is("*"):
		return Other
	case !l.names(imp):
		return Broken
	case isList && !l.is("from"):
		return Other
	}
	return l.source(imp)
}

func (l *lexer) source(imp *frontends.Import) Status {
	if l.accept("from") && l.specifier(imp) {
		return Found
	}
	return Broken
}

// names reads `*`, `* as local` or a list in braces.
func (l *lexer) names(imp *frontends.Import) bool {
	if l.accept("*") {
		whole := frontends.Name{Imported: frontends.Whole}
		if l.accept("as") {
			whole.Local = l.name()
		}
		imp.Names = append(imp.Names, whole)
		return true
	}
	if !l.accept("{") {
		return false
	}
	for !l.accept("}") {
		name, ok := l.listedName()
		if !ok || !l.accept(",") && !l.is("}") {
			return false
		}
		imp.Names = append(imp.Names, name)
	}
	return true
}

// listedName reads `[type] name [as local]`. Both keywords are also valid names,
// so the number of words decides their roles.
func (l *lexer) listedName() (name frontends.Name, ok bool) {
	words := make([]string, 0, 4)
	for l.kind != mark && len(words) < cap(words) {
		words = append(words, l.name())
	}
	if len(words) > 0 && len(words)%2 == 0 && (words[0] == "type" || words[0] == "typeof") {
		name.TypeOnly, words = true, words[1:]
	}
	if len(words) != 1 && (len(words) != 3 || words[1] != "as") {
		return name, false
	}
	name.Imported, name.Local = words[0], words[len(words)-1]
	return name, true
}

// skipAttributes moves past `with { type: "json" }`.
func (l *lexer) skipAttributes() {
	ahead := *l
	if !ahead.accept("with") && !ahead.accept("assert") || !ahead.accept("{") {
		return
	}
	for ahead.kind != mark || ahead.is(":") || ahead.is(",") {
		ahead.advance()
	}
	if ahead.accept("}") {
		*l = ahead
	}
}
