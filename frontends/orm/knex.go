package orm

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
)

// knexTable reads a call of Knex's schema builder, and reports whether it is one.
func (w *replay) knexTable(call *code.Node, scope bindings) bool {
	change := frontends.Change{Table: w.name(call.Item(0), scope), Namespace: w.name(chainOf(call).call("withSchema").Item(0), scope)}
	callback := w.value(call.Item(1), scope)
	switch call.LastName() {
	case "dropTable", "dropTableIfExists":
		change.Kind = frontends.DropTable
		w.emit(call, change)
		return true
	case "renameTable":
		change.Kind, change.Other = frontends.RenameTable, w.name(call.Item(1), scope)
		w.emit(call, change)
		return true
	case "createTable", "createTableIfNotExists":
		if callback.Is(code.Function) {
			w.emit(call, change)
		}
	case "alterTable", "table":
	default:
		return false
	}
	if !callback.Is(code.Function) || callback.Item(0) == nil {
		return false
	}
	// The builder is bound to a node that holds the table's name, so helpers can take it.
	inner := maps.Clone(scope)
	inner[callback.Item(0).Text] = &code.Node{Kind: code.Class, Text: strings.TrimPrefix(change.Namespace+"."+change.Table, ".")}
	w.run(callback.Body, inner)
	return true
}

// knexOthers are the methods of a table builder that add no column.
var knexOthers = strings.Fields("index dropIndex dropForeign dropUnique dropPrimary dropTimestamps timestamps comment engine charset " +
	"collate inherits check checkIn setNullable dropNullable dropChecks queryContext")

// knexColumn reads a chain on a table builder, and reports whether call is one.
func (w *replay) knexColumn(call *code.Node, scope bindings) bool {
	steps := chainOf(call)
	first := steps[0]
	if !first.Of.Is(code.Member) || !w.value(first.Of.Of, scope).Is(code.Class) {
		return false
	}
	emit := func(change frontends.Change) {
		change.Table = w.value(first.Of.Of, scope).Text
		w.emit(call, change)
	}
	columns := w.list(scope, first.Item(0))
	switch method := first.LastName(); {
	case method == "dropColumn" || method == "dropColumns":
		for _, name := range w.list(scope, first.Items...) {
			emit(frontends.Change{Kind: frontends.DropColumn, Name: name})
		}
	case method == "renameColumn":
		emit(frontends.Change{Kind: frontends.RenameColumn, Name: w.name(first.Item(0), scope), Other: w.name(first.Item(1), scope)})
	case slices.Contains(knexOthers, method):
	case method != "primary" && method != "unique" && method != "foreign":
		columns = []string{cmp.Or(w.name(first.Item(0), scope), "id")}
		emit(frontends.Change{Kind: frontends.AddColumn, Name: columns[0]})
	}
	if steps.call("primary", "increments", "bigIncrements") != nil {
		emit(frontends.Change{Kind: frontends.AddPrimaryKey, Columns: columns})
	}
	if steps.call("unique") != nil {
		emit(frontends.Change{Kind: frontends.AddUnique, Columns: columns})
	}
	if references := steps.call("references"); references != nil {
		target := cmp.Or(w.name(steps.call("inTable", "on").Item(0), scope), qualifier(w.name(references.Item(0), scope)))
		emit(frontends.Change{Kind: frontends.AddForeignKey, Columns: columns, Other: target})
	}
	return true
}

// list returns the strings that nodes are or list.
func (w *replay) list(scope bindings, nodes ...*code.Node) []string {
	var all []string
	for _, n := range nodes {
		if n = w.value(n, scope); !n.Is(code.List) {
			all = append(all, w.name(n, scope))
			continue
		}
		for _, item := range n.Items {
			all = append(all, w.name(item, scope))
		}
	}
	return all
}
