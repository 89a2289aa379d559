package flow

import (
	"slices"

	"github.com/duda/duda/frontends/code"
)

// maxAncestors bounds walks along base classes and aliases, which may be circular.
const maxAncestors = 5

// A Type is a type as a file spells it. The zero Type is unknown.
type Type struct {
	File *File
	Node *code.Node
}

// Name returns the type's name, without its qualifier or arguments.
func (t Type) Name() string { return TypeName(t.Node) }

// transparent lists the generic types that stand for their first argument, or for several of it.
var transparent = []string{
	"[]", "Array", "ReadonlyArray", "Promise", "Pick", "Omit", "Partial", "Required", "Readonly", "NonNullable",
	"list", "List", "Sequence", "Iterable", "Optional", "Annotated", "QuerySet", "type", "Type",
}

// Core strips lists, options and the like from a type.
func (t Type) Core() Type {
	for {
		switch n := t.Node; {
		case n.Is(code.Index) && slices.Contains(transparent, n.Of.LastName()), n.Is(code.Other) && len(n.Items) > 0:
			t.Node = n.Item(0)
		case n.Is(code.Binary):
			t.Node = n.Of
		default:
			return t
		}
	}
}

// TypeOf returns the declared type of a value, as far as declarations tell it.
// A list and its items have the same type.
func (e *Evaluator) TypeOf(v *Value) Type {
	if v == nil || !e.spend() {
		return Type{}
	}
	switch {
	case v.Type != nil:
		return Type{v.File, v.Type}.Core()
	case v.Base != nil:
		return e.TypeOf(v.Base)
	case v.Kind == Element || v.Kind == Spread:
		return e.TypeOf(v.Of)
	case v.Kind == Choice || v.Kind == List:
		return e.TypeOf(v.Item(0))
	case v.Kind == Member:
		if file, field := e.FieldDeclaration(v); field != nil {
			return Type{file, field.Type}.Core()
		}
	case v.Kind == Global:
		if file, n := e.declaration(v.File, "", v.Label); n.Is(code.Variable) && n.Type != nil {
			return Type{file, n.Type}.Core()
		}
		return e.TypeOf(e.declared(v.File, "", v.Label))
	case v.Kind == Call:
		return e.resultType(v)
	}
	return Type{}
}

func (e *Evaluator) resultType(call *Value) Type {
	switch {
	case call.Node == nil:
		return Type{}
	case call.Node.Text == "new", call.File.Language == Go && call.Item(0).Is(Literal) && call.Item(0).IsNull(): // (*T)(nil)
		n := call.Node.Of
		if n.Is(code.Unary) {
			n = n.Value
		}
		return Type{call.File, n}
	}
	function := e.Function(call)
	if function == nil {
		return Type{}
	}
	result := function.Node.Type
	if result.Is(code.List) && result.Item(0) != nil {
		result = result.Item(0).Type
	}
	return Type{function.File, result}.Core()
}

// FieldDeclaration finds where the class of a member's object declares it: as a
// field, or as a parameter of the constructor.
func (e *Evaluator) FieldDeclaration(member *Value) (*File, *code.Node) {
	file, class := e.classBehind(member.Of)
	for range maxAncestors {
		if class == nil {
			break
		}
		base := class.Item(0)
		for _, field := range fieldsOf(class) {
			if field.Text == member.Name {
				return file, field
			}
			if field.Text == "" && file.Language == Go {
				base = field.Type
			}
		}
		file, class = e.Class(Type{file, base})
	}
	return nil, nil
}

// Fields lists what the class of an object declares itself, as FieldDeclaration finds it.
func (e *Evaluator) Fields(object *Value) []*code.Node {
	_, class := e.classBehind(object)
	return fieldsOf(class)
}

func fieldsOf(class *code.Node) []*code.Node {
	if class == nil {
		return nil
	}
	var fields []*code.Node
	for _, item := range class.Body.Items {
		if item.Text == "constructor" || item.Text == "__init__" {
			fields = append(fields, item.Items...)
		} else if item.Kind == code.Variable {
			fields = append(fields, item)
		}
	}
	return fields
}

// classBehind finds the class of an object, or the class that a value is.
func (e *Evaluator) classBehind(v *Value) (*File, *code.Node) {
	for v.Base != nil {
		v = v.Base
	}
	switch {
	case v.Kind == Class && v.Node != nil:
		return v.File, v.Node
	case v.Kind == Parameter && v.self != nil && v.self.Node != nil:
		return v.self.File, v.self.Node
	}
	return e.Class(e.TypeOf(v))
}

// Class finds the class, struct or object type that a type stands for.
func (e *Evaluator) Class(t Type) (*File, *code.Node) {
	for range maxAncestors {
		t = t.Core()
		n, qualifier := t.Node, ""
		if n.Is(code.Index) {
			n = n.Of
		}
		switch {
		case n.Is(code.Class):
			return t.File, n
		case n.Is(code.Member):
			qualifier = n.Of.LastName()
		case !n.Is(code.Name):
			return nil, nil
		}
		if t.File, t.Node = e.declaration(t.File, qualifier, n.Text); t.Node.Is(code.Alias) {
			t.Node = t.Node.Type
		} else if t.Node.Is(code.Class) {
			return t.File, t.Node
		}
	}
	return nil, nil
}

// Named returns the value that a name or a qualified name has outside all functions.
func (e *Evaluator) Named(file *File, n *code.Node) *Value {
	switch {
	case n.Is(code.Name), n.Is(code.String):
		return e.global(file, n.Text)
	case n.Is(code.Member) && n.Of.Is(code.Name):
		return &Value{Kind: Member, Name: n.Text, Of: e.global(file, n.Of.Text), Node: n, File: file}
	}
	return nil
}
