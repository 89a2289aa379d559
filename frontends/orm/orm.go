// Package orm reads the schemas that are written in a programming language: the
// models of each library, and migrations in code. It works on the
// language-neutral tree, with one file for each library.
package orm

import (
	"bytes"
	"path"
	"slices"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/text"
)

// Mentions is a cheap test of whether a source file may define a model.
func Mentions(file string, src []byte) bool {
	switch path.Ext(file) {
	case ".go":
		return hasAny(src, `gorm:"`, `bun:"`, `db:"`, `gorm.io/gorm"`, `uptrace/bun"`, ".AutoMigrate(", ") TableName()", "entgo.io/ent/schema", "ent.Schema")
	case ".py":
		return hasAny(src, "Column(", "mapped_column", "Mapped[", "SQLModel", "table=True", "__table", "with_loader_criteria", "db.Model", "models.Model") ||
			hasAny(src, "class ") && (hasAny(src, "Field(", "ForeignKey(") && hasAny(src, "django.db", "db import models") || hasAny(src, "class Meta") && hasAny(src, "proxy", "db_table"))
	}
	return hasAny(src, "drizzle-orm") && hasAny(src, "Table(", ".table(", "Table.withRLS(", "TableCreator(", "elations(") ||
		hasAny(src, "@Entity(", "@ChildEntity(", "@ViewEntity(", "new EntitySchema") || buildsTables(src)
}

// buildsTables finds the schema builders of Knex and Kysely outside a folder of migrations.
func buildsTables(src []byte) bool {
	return hasAny(src, ".createTable(", ".alterTable(", ".renameTable(", ".schema.table(") && hasAny(src, ".schema")
}

// Models returns what a source file says about tables. Other readers report a
// file that does not parse, so its faults are left to them.
func Models(frontend frontends.Frontend, file string, src []byte) frontends.SchemaFile {
	r := newReader(frontend, file, src)
	switch path.Ext(file) {
	case ".go":
		r.goStructs()
		r.structUses()
		r.gormCallbacks()
	case ".py":
		r.pythonClasses()
		r.alchemyStatements()
	default:
		r.drizzle()
		r.typeORM()
		if buildsTables(src) {
			r.migration()
		}
	}
	return r.facts
}

// Migration returns what a migration in code does on its way up.
func Migration(frontend frontends.Frontend, file string, src []byte) frontends.SchemaFile {
	isBuilder := frontend.Name() == "typescript" && hasAny(src, ".schema")
	if !isBuilder && !hasAny(bytes.ToLower(src), "create table", "alter table", "drop table", " policy ") {
		return frontends.SchemaFile{}
	}
	r := newReader(frontend, file, src)
	r.migration()
	return frontends.SchemaFile{Changes: r.facts.Changes}
}

// Declared lists the names of the classes, types and values that a file seems to
// declare at its top level, without parsing it.
func Declared(src []byte) []string {
	var names []string
	for line := range bytes.Lines(src) {
		if indented := line[0] == ' ' || line[0] == '\t'; indented && !bytes.HasSuffix(line, []byte(" struct {\n")) {
			continue
		} else if indented { // in a group of Go types
			names = append(names, string(bytes.Fields(line)[0]))
		}
		for _, keyword := range []string{"export ", "default ", "abstract "} {
			line = bytes.TrimPrefix(line, []byte(keyword))
		}
		keyword, rest, _ := bytes.Cut(line, []byte(" "))
		if end := bytes.IndexAny(rest, " (:<[\n"); end > 0 && slices.Contains([]string{"class", "type", "const", "function"}, string(keyword)) {
			names = append(names, string(rest[:end]))
		}
	}
	return names
}

func hasAny(src []byte, needles ...string) bool {
	return slices.ContainsFunc(needles, func(needle string) bool { return bytes.Contains(src, []byte(needle)) })
}

// A reader gathers the facts of one file.
type reader struct {
	tree  *code.Node
	lines *text.Lines
	// globals are the values and functions that the file declares at its top level.
	globals map[string]*code.Node
	facts   frontends.SchemaFile
}

func newReader(frontend frontends.Frontend, file string, src []byte) *reader {
	tree, _ := frontend.Code(file, src)
	r := &reader{tree: tree, lines: text.NewLines(src), globals: map[string]*code.Node{}}
	for _, n := range tree.Items {
		if n.Kind == code.Variable {
			r.globals[n.Text] = n.Value
		} else if n.Kind == code.Function && n.Of == nil {
			r.globals[n.Text] = n
		}
	}
	r.facts.Origins = map[string]frontends.Origin{}
	imports, _ := frontend.Imports(file, src)
	for _, imp := range imports {
		for _, name := range imp.Names {
			r.facts.Origins[name.Local] = frontends.Origin{Specifier: imp.Specifier, Name: name.Imported}
		}
	}
	return r
}

func (r *reader) place(n *code.Node) frontends.Place {
	line, column := r.lines.Position(n.Span.Start)
	return frontends.Place{Line: line, Column: column}
}

func (r *reader) add(model *frontends.Model) { r.facts.Models = append(r.facts.Models, *model) }
