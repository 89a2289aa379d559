package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/duda/duda/frontends/code"
)

// Resolve looks through constants, imports, members of known objects, and what
// only makes a value optional. It returns v itself if there is no more to know.
func (e *Evaluator) Resolve(v *Value) *Value { return e.resolve(v, e.Resolve) }

// Follow is like Resolve, and also looks behind calls.
func (e *Evaluator) Follow(v *Value) *Value {
	v = e.resolve(v, e.Follow)
	if result := e.Expand(v); result != nil {
		return e.Follow(result)
	}
	return v
}

func (e *Evaluator) resolve(v *Value, further func(*Value) *Value) *Value {
	if v = v.Plain(); v == nil {
		return nil
	}
	if !e.spend() {
		return &Value{}
	}
	var known *Value
	switch v.Kind {
	case Global:
		known = e.declared(v.File, "", v.Label)
	case Member:
		known = e.field(v, further)
	}
	if known == nil {
		return v
	}
	return further(known)
}

// declared returns the value of a name that a file uses outside its functions.
func (e *Evaluator) declared(file *File, qualifier, name string) *Value {
	home, n := e.declaration(file, qualifier, name)
	if n == nil || n.Kind == code.Alias || n.Kind == code.Variable && (n.Value == nil || n.Value.LastName() == "require") {
		return nil
	}
	return e.define(home, n)
}

func (e *Evaluator) declaration(file *File, qualifier, name string) (*File, *code.Node) {
	if n := file.Declaration(name); qualifier == "" && n != nil {
		if _, imported := e.program.Import(file, name); !imported {
			return file, n
		}
	}
	return e.program.Declaration(file, qualifier, name)
}

// Origin describes the import behind a global, or behind the first name of a member.
func (e *Evaluator) Origin(v *Value) (Import, bool) {
	if root := v.Root(); root.Is(Global) {
		return e.program.Import(root.File, root.Label)
	}
	return Import{}, false
}

// field returns the value of a member, or nil if it is not known.
func (e *Evaluator) field(member *Value, further func(*Value) *Value) *Value {
	if position, ok := strings.CutPrefix(member.Name, "#"); ok && member.Of.Kind == Call {
		if i, err := strconv.Atoi(position); err == nil && e.Expand(member.Of) != nil && member.Of.result.Name == code.Several {
			return member.Of.result.Item(i)
		}
	}
	if origin, ok := e.Origin(member.Of); ok && member.Of.Kind == Global && origin.Name == "" {
		return e.declared(member.Of.File, member.Of.Label, member.Name)
	}
	of := further(member.Of)
	if field := e.ownField(of, member.Name); field != nil {
		return field
	}
	found := e.classMember(of, member.Name)
	if found.Is(Function) && of.Kind != Class {
		method := *found
		method.self = of
		return &method
	}
	return found
}

// classMember finds a method, or a field with an initial value, by the class of an object.
func (e *Evaluator) classMember(object *Value, name string) *Value {
	file, class := e.classBehind(object)
	for range maxAncestors {
		if class == nil {
			break
		}
		if file.Language == Go {
			return e.declared(file, "", class.Text+"."+name)
		}
		if slices.ContainsFunc(class.Body.Items, func(member *code.Node) bool { return member.Text == name }) {
			if defined := e.defined[class]; defined != nil || file != e.main {
				return e.ownField(&Value{Kind: Object, Items: orUnknown(e.define(file, class)).Items}, name)
			}
			return nil // the class is still being evaluated
		}
		file, class = e.Class(Type{file, class.Item(0)})
	}
	return nil
}

// Items lists the items of a list, with those of every alternative. A part that
// is not known stands for itself.
func (e *Evaluator) Items(list *Value) []*Value { return e.flatten(list, e.Follow) }

func (e *Evaluator) flatten(list *Value, resolve func(*Value) *Value) []*Value {
	var items []*Value
	switch list = resolve(list); {
	case list.IsEmpty():
	case list.Kind == Choice:
		for _, alternative := range list.Items {
			items = append(items, e.flatten(alternative, resolve)...)
		}
	case list.Kind == List || list.Kind == Object:
		for _, item := range list.Items {
			if item.Kind == Spread {
				items = append(items, e.flatten(item.Of, resolve)...)
			} else if !item.IsNull() {
				items = append(items, item)
			}
		}
	default:
		items = append(items, list)
	}
	return items
}

// Field returns what an object holds under a name, or nil. It also reports
// whether every part of the object is known, so that nil means there is nothing.
func (e *Evaluator) Field(object *Value, name string) (pair *Value, certain bool) {
	certain = true
	for _, item := range e.Items(object) {
		if item.Kind == Pair && item.Name == name {
			pair = item
		} else if item.Kind != Pair {
			certain = false
		}
	}
	return pair, certain
}

// Constant returns the text of a value that is known in full.
func (e *Evaluator) Constant(v *Value) (string, bool) {
	if v == nil {
		return "", false
	}
	var text strings.Builder
	for _, piece := range e.Pieces(v, 0) {
		if piece.Kind != String {
			return "", false
		}
		text.WriteString(piece.Name)
	}
	return text.String(), text.Len() > 0
}
