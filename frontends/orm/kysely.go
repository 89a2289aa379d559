package orm

import (
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
)

// kysely reads a chain of Kysely's schema builder, and reports whether call is one.
func (w *replay) kysely(call *code.Node, scope bindings) bool {
	steps := chainOf(call)
	if index := steps.call("createIndex"); index != nil && steps.call("unique") != nil {
		w.emit(index, frontends.Change{Kind: frontends.AddUnique, Table: w.name(steps.call("on").Item(0), scope),
			Name: w.name(index.Item(0), scope), Columns: w.list(scope, steps.call("column", "columns").Item(0))})
		return true
	}
	start := steps.call("createTable", "alterTable")
	if start == nil || len(start.Items) != 1 {
		return false
	}
	for _, step := range steps {
		for _, change := range w.kyselyStep(step, scope) {
			change.Table, change.Namespace = w.name(start.Item(0), scope), w.name(steps.call("withSchema").Item(0), scope)
			w.emit(step, change)
		}
	}
	return true
}

func (w *replay) kyselyStep(step *code.Node, scope bindings) []frontends.Change {
	change := frontends.Change{Name: w.name(step.Item(0), scope), Columns: w.list(scope, step.Item(1))}
	switch step.LastName() {
	case "createTable":
		change.Kind = frontends.CreateTable
	case "addColumn":
		return w.kyselyColumn(change.Name, chainOf(returned(step.Item(2))), scope)
	case "dropColumn":
		change.Kind = frontends.DropColumn
	case "renameColumn":
		change.Kind, change.Other = frontends.RenameColumn, w.name(step.Item(1), scope)
	case "renameTo":
		change.Kind, change.Other = frontends.RenameTable, change.Name
	case "addPrimaryKeyConstraint":
		change.Kind = frontends.AddPrimaryKey
	case "addUniqueConstraint":
		change.Kind = frontends.AddUnique
	case "addForeignKeyConstraint":
		change.Kind, change.Other = frontends.AddForeignKey, w.name(step.Item(2), scope)
	default:
		return nil
	}
	return []frontends.Change{change}
}

func (w *replay) kyselyColumn(name string, options chain, scope bindings) []frontends.Change {
	changes, columns := []frontends.Change{{Kind: frontends.AddColumn, Name: name}}, []string{name}
	if options.call("primaryKey") != nil {
		changes = append(changes, frontends.Change{Kind: frontends.AddPrimaryKey, Columns: columns})
	}
	if options.call("unique") != nil {
		changes = append(changes, frontends.Change{Kind: frontends.AddUnique, Columns: columns})
	}
	if target := qualifier(w.name(options.call("references").Item(0), scope)); target != "" {
		changes = append(changes, frontends.Change{Kind: frontends.AddForeignKey, Columns: columns, Other: target})
	}
	return changes
}
