package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
)

// alchemy reads a class of SQLAlchemy, Flask-SQLAlchemy or SQLModel, or a mixin for one.
func (r *reader) alchemy(model *frontends.Model, class *code.Node) {
	if slices.Contains(model.Bases, "db.Model") {
		model.Kind, model.Naming = frontends.SQLAlchemy, frontends.SnakeCase
	}
	if isTrue(class.Pair("table")) {
		model.Kind, model.Table = frontends.SQLAlchemy, strings.ToLower(model.Name)
	}
	for _, member := range items(class.Body) {
		annotation, value := member.Type, member.Value
		if member.Kind == code.Function && slices.ContainsFunc(member.Decorators, isDeclaredAttribute) {
			value = returned(member)
		} else if member.Kind != code.Variable {
			continue
		}
		if strings.HasPrefix(member.Text, "__") {
			r.alchemySetting(model, member, value)
		} else {
			r.alchemyAttribute(model, member.Text, annotation, value)
		}
	}
}

func isDeclaredAttribute(decorator *code.Node) bool {
	return strings.Contains(dotted(decorator), "declared_attr")
}

func (r *reader) alchemySetting(model *frontends.Model, member, value *code.Node) {
	switch member.Text {
	case "__abstract__":
		if isTrue(value) {
			model.Role = frontends.Abstract
		}
	case "__tablename__":
		model.Kind = frontends.SQLAlchemy
		if model.Table = r.text(value); model.Table != "" {
			return
		}
		// A computed name is most likely made from that of the class.
		words := mentioned(value)
		switch model.Naming = frontends.SnakeCase; {
		case slices.Contains(words, "s") || slices.Contains(words, "pluralize"):
			model.Naming = frontends.PluralSnake
		case slices.Contains(words, "lower") && !slices.Contains(words, "sub"):
			model.Naming = frontends.LowerCase
		}
		if member.Kind == code.Function {
			model.Role = frontends.Abstract
		}
	case "__table__":
		if value.Is(code.Call) {
			r.alchemyTable(model, value)
		} else {
			model.Role, model.Bases = frontends.Proxy, append([]string{dotted(value)}, model.Bases...)
		}
	case "__table_args__":
		r.alchemyConstraints(model, value)
		model.Namespace = r.text(cmp.Or(optionsOf(value), value).Pair("schema"))
	}
}

func (r *reader) alchemyAttribute(model *frontends.Model, name string, annotation, value *code.Node) {
	switch value.LastName() {
	case "relationship", "Relationship":
		target, many := annotatedTarget(annotation)
		relation := frontends.Relation{Field: name, Target: cmp.Or(dotted(value.Item(0)), target), Many: many || value.Pair("secondary") != nil}
		relation.Columns = names(value.Pair("foreign_keys"))
		if backref := value.Pair("backref"); backref != nil {
			relation.Inverse = names(cmp.Or(backref.Item(0), backref))
		}
		if many {
			relation.Columns = nil
		}
		model.Relations = append(model.Relations, relation)
	case "Column", "mapped_column", "deferred":
		model.Kind = frontends.SQLAlchemy
		r.alchemyColumn(model, name, value)
	case "Field":
		r.alchemyColumn(model, name, cmp.Or(value.Pair("sa_column"), value))
	default:
		if annotation != nil && lastPart(dotted(annotation)) != "ClassVar" {
			// An alias of Annotated[...] may hold the column's options.
			r.alchemyColumn(model, name, append(calls(r.resolve(annotation.Item(0)), "mapped_column"), nil)[0])
		}
	}
}

// annotatedTarget finds the class in Mapped[list["Order"]] or Optional[Org].
func annotatedTarget(n *code.Node) (target string, many bool) {
	for n.Is(code.Index) || n.Is(code.Other) || n.Is(code.Binary) {
		wrapper := strings.ToLower(n.Of.LastName())
		many = many || wrapper == "list" || wrapper == "set" || wrapper == "writeonlymapped" || wrapper == "dynamicmapped"
		n = cmp.Or(n.Item(0), n.Of)
	}
	target = dotted(n)
	if outer, inner, found := strings.Cut(target, "["); found { // all within one string
		many, target = many || strings.EqualFold(outer, "list"), strings.Trim(inner, `]'"`)
	}
	target, _, _ = strings.Cut(target, " ")
	return target, many
}

func (r *reader) alchemyColumn(model *frontends.Model, field string, call *code.Node) {
	column := frontends.Column{Name: cmp.Or(r.text(call.Pair("name")), field), Field: field}
	if call.LastName() != "Field" && call.Item(0).Is(code.String) {
		column.Name = call.Item(0).Text
	}
	target := call.Pair("foreign_key")
	for _, key := range calls(call, "ForeignKey") {
		target = key.Item(0)
	}
	column.References = qualifier(dotted(target))
	addPythonColumn(model, column, call)
}

func (r *reader) alchemyConstraints(model *frontends.Model, n *code.Node) {
	for _, key := range calls(n, "PrimaryKeyConstraint") {
		model.PrimaryKey = names(key.Items...)
	}
	for _, key := range calls(n, "UniqueConstraint") {
		model.Unique = append(model.Unique, names(key.Items...))
	}
	for _, index := range calls(n, "Index") {
		if isTrue(index.Pair("unique")) {
			model.Unique = append(model.Unique, names(index.Items[1:]...))
		}
	}
}

// alchemyTable reads Table("name", metadata, Column(...), ...).
func (r *reader) alchemyTable(model *frontends.Model, call *code.Node) {
	model.Kind, model.Table, model.Namespace = frontends.SQLAlchemy, r.text(call.Item(0)), r.text(call.Pair("schema"))
	for _, column := range calls(call, "Column") {
		r.alchemyColumn(model, r.text(column.Item(0)), column)
	}
	r.alchemyConstraints(model, call)
}

// alchemyStatements reads tables outside classes, and the criteria that a session adds to queries.
func (r *reader) alchemyStatements() {
	for _, n := range r.tree.Items {
		if n.Kind == code.Variable && n.Value.Is(code.Call) && n.Value.LastName() == "Table" && len(calls(n.Value, "Column")) > 0 {
			model := &frontends.Model{Name: n.Text, Place: r.place(n)}
			r.alchemyTable(model, n.Value)
			r.add(model)
		}
	}
	criteria := calls(r.tree, "with_loader_criteria")
	// Without the event, criteria are an option of one query.
	if len(criteria) == 0 || !slices.Contains(mentioned(r.tree), "orm_execute") {
		return
	}
	for _, call := range criteria {
		model := &frontends.Model{Name: dotted(call.Item(0)), Kind: frontends.SQLAlchemy, Role: frontends.Addition}
		if name := lastPart(model.Name); name == strings.ToLower(name) { // a variable that runs over the classes
			model.Name = ""
		}
		scopeBy(model, "", mentioned(call.Item(1))...)
		r.add(model)
	}
}
