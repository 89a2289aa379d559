package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/base/text"
	"github.com/duda/duda/internal/project/symbols"
)

// mostDefiners bounds the files that are parsed to find who implements one method.
const mostDefiners = 24

// A definerKey is a method of an interface or base class, or of a type that is not known.
type definerKey struct {
	contract *code.Node
	language string
	name     string
}

// implementations lists the methods that a call may run whose receiver is an
// interface or an abstract class. Failing a type, it takes a method that only one
// class defines.
func (e *Evaluator) implementations(call *Value) []*Value {
	if !e.MayBeMethod(call.Name) {
		return nil
	}
	receiver := e.Resolve(call.Of)
	t := e.TypeOf(receiver)
	if t.Node == nil {
		t = e.TypeOf(call.Of)
	}
	contract := e.Definition(t)
	if receiver.ReceiverClass() != "" {
		contract = Type{File: receiver.class.File, Node: receiver.class.Node}
	}
	if contract.Node == nil && !e.mayBeOurs(call, receiver, t) || contract.Node.Is(code.Class) && call.File.Language == Go {
		return nil
	}
	found := slices.Clone(e.definers(contract, call.File.Language, call.Name))
	if contract.Node == nil {
		found = e.likeliest(found, call, t)
	}
	if len(found) > 1 { // a decorator hands on to another than itself
		found = slices.DeleteFunc(found, func(method *Value) bool { return e.frame.count(method.Node) > 0 })
	}
	isAside := func(method *Value) bool { return !e.reaches(method.File, method.Node, lookahead) }
	if len(found) > 1 && len(found) <= mostDefiners && slices.ContainsFunc(found, func(method *Value) bool { return !isAside(method) }) {
		found = slices.DeleteFunc(found, isAside) // a store in memory or in a file, beside the one in the database
	}
	if len(found) > 2*mostTargets {
		return nil
	}
	var methods []*Value
	for _, method := range found {
		if method = e.bindImplementation(method, receiver); method != nil {
			methods = append(methods, method)
		}
	}
	return methods
}

func (e *Evaluator) bindImplementation(method, receiver *Value) *Value {
	if method.File.Language != Go {
		return e.methodOf(e.group(nil, Parameter, receiver.Name), method.class, method.Name)
	}
	bound := method.clone()
	bound.self = e.group(nil, Parameter, receiver.Name, receiver)
	bound.self.write().hint = Type{File: method.File, Node: method.Node.Of.Type}
	if t := e.TypeOf(receiver); t.Node.Is(code.Index) && method.Node.Of.Type.Is(code.Index) {
		bound.self.arguments = t
	}
	return bound
}

// mayBeOurs reports whether a receiver of no known class may be the project's.
func (e *Evaluator) mayBeOurs(call, receiver *Value, t Type) bool {
	switch root := receiver.Root(); {
	case receiver.Kind != Parameter && receiver.Kind != Member && receiver.Kind != Call && receiver.Kind != Element && receiver.Kind != Global && !receiver.isUnset():
		return false
	case t.Node != nil && (e.Program.Named(t).IsExternal() || slices.Contains(vagueTypes[5:], t.Name())), root.Role == Input && t.Node == nil && root.Node == nil:
		return false
	case receiver.Kind == Member && call.File.Language == TypeScript && e.IsModel(receiver.Name):
		return false
	case root.Role == Carrier:
		return receiver != root
	case root.Kind == Global && e.IsModel(root.Name):
		return true
	}
	return e.Library(receiver) == ""
}

// likeliest picks the one method that a call on a receiver of no known class can mean.
// A name of one word says too little, unless the receiver is named after the class.
func (e *Evaluator) likeliest(methods []*Value, call *Value, t Type) []*Value {
	if call.Node != nil && call.File.Language == Go {
		methods = slices.DeleteFunc(methods, func(method *Value) bool {
			parameters := method.Node.Items
			return len(parameters) != len(call.Items) && (len(parameters) == 0 || !parameters[len(parameters)-1].Of.Is(code.Spread))
		})
	}
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	named := slices.DeleteFunc(slices.Clone(methods), func(method *Value) bool {
		owner := fold(ownerOf(method))
		return owner != fold(t.Name()) && (len(text.WordsOfName(call.Name)) < 2 || len(methods) < 2 || !strings.HasPrefix(owner, fold(call.Of.Name)) || call.Of.Name == "") &&
			owner != fold(call.Of.Name)
	})
	switch {
	case len(named) == 1:
		return named
	case len(methods) == 1 && len(text.WordsOfName(call.Name)) > 1 && (t.Node == nil || call.File.Language != Go || e.Leads(methods[0].File.Path)):
		return methods
	}
	return nil
}

func ownerOf(method *Value) string {
	if method.Node.Of != nil {
		return TypeName(method.Node.Of.Type)
	}
	return method.class.Name
}

// definers lists, unbound, the methods of a name whose types fulfil a contract, or all of that name.
func (e *Evaluator) definers(contract Type, language, name string) []*Value {
	key := definerKey{contract.Node, language, name}
	if known, ok := e.classes.definers[key]; ok {
		return known
	}
	signature := e.signature(contract, name, 0)
	files := slices.DeleteFunc(slices.Clone(e.MayDefine(name)), func(file string) bool {
		return !e.Implements(file) || e.Frontend(file).Name() != language || signature != nil && !e.mayFulfil(file, contract, signature)
	})
	if len(files) > mostDefiners {
		files = slices.DeleteFunc(files, func(file string) bool { return contract.Node == nil || !e.Mentions(file, e.nameOf(contract)) })
	}
	var found []*Value
	for _, path := range files[:min(len(files), mostDefiners)] {
		found = append(found, e.methodsIn(e.File(path), name)...)
	}
	found = slices.DeleteFunc(found, func(method *Value) bool { return isAbstract(method) || !e.fulfils(method, contract, signature) })
	if contract.Node != nil && language != Go {
		found = e.declaredHeirs(found, contract)
	}
	e.classes.definers[key] = found
	return found
}

// nameOf returns the name under which a class or interface is declared.
func (e *Evaluator) nameOf(contract Type) string {
	for _, declaration := range contract.File.Root.Items {
		if declaration == contract.Node || declaration.Type == contract.Node {
			return declaration.Text
		}
	}
	return contract.Node.Text
}

func (e *Evaluator) methodsIn(file *File, name string) []*Value {
	var found []*Value
	for _, n := range file.Root.Items {
		if n.Kind == code.Function && n.Of != nil && n.Text == name {
			found = append(found, &Value{Kind: Function, Name: name, Node: n, File: file, details: &details{}})
		}
		if n.Kind != code.Class || file.Language == Go {
			continue
		}
		class := e.ClassOf(Type{File: file, Node: n})
		if _, member := declaredIn([]*Value{class}, name); member.Is(code.Function) || member != nil && member.Value.Is(code.Function) {
			found = append(found, &Value{Kind: Function, Name: name, Node: member, File: file, details: &details{class: class}})
		}
	}
	return found
}

// signature finds a method's declaration in a Go interface, or in one that it embeds.
func (e *Evaluator) signature(contract Type, name string, depth int) *code.Node {
	if !symbols.IsInterface(contract.Node) || depth > maxAncestors {
		return nil
	}
	for _, member := range contract.Node.Items {
		if member.Kind == code.Function && member.Text == name {
			return member
		}
	}
	for _, embedded := range symbols.Bases(contract) {
		if found := e.signature(e.Definition(embedded), name, depth+1); found != nil {
			return found
		}
	}
	return nil
}

// mayFulfil tells without parsing whether a file's package has a Go interface's methods.
func (e *Evaluator) mayFulfil(file string, contract Type, signature *code.Node) bool {
	for _, parameter := range signature.Items {
		if name := (Type{Node: parameter.Type}).Core().Name(); len(name) > 1 && !e.Mentions(file, name) {
			return false
		}
	}
	missing := 0
	for _, member := range contract.Node.Items {
		if member.Kind == code.Function && !slices.ContainsFunc(e.MayDefine(member.Text), func(other string) bool { return path.Dir(other) == path.Dir(file) }) {
			missing++ // it may come from an embedded type
		}
	}
	return missing*2 < len(contract.Node.Items)
}

func (e *Evaluator) fulfils(method *Value, contract Type, signature *code.Node) bool {
	if signature == nil {
		return true
	}
	sameType := func(a, b *code.Node) bool {
		x, y := Type{Node: a.Type}.Core().Name(), Type{Node: b.Type}.Core().Name()
		return x == y || len(x) < 2 || len(y) < 2 || x == "any" || y == "any"
	}
	if !slices.EqualFunc(signature.Items, method.Node.Items, sameType) {
		return false
	}
	receiver := Type{File: method.File, Node: method.Node.Of.Type}
	return e.Definition(receiver).Node == nil || !slices.ContainsFunc(contract.Node.Items, func(member *code.Node) bool {
		return member.Kind == code.Function && !e.declares(receiver, member.Text, 0) && !e.embedsLibrary(receiver)
	})
}

func (e *Evaluator) embedsLibrary(t Type) bool {
	return slices.ContainsFunc(symbols.Bases(e.Definition(t)), func(base Type) bool { return e.Definition(base).Node == nil })
}

// declaredHeirs keeps the methods of classes that say they extend or implement the
// contract. If none does, an interface may still be met by shape, and one method is enough.
func (e *Evaluator) declaredHeirs(methods []*Value, contract Type) []*Value {
	heirs := slices.DeleteFunc(slices.Clone(methods), func(method *Value) bool {
		return !slices.ContainsFunc(e.Lineage(method.class), func(ancestor *Value) bool {
			return ancestor.Node == contract.Node || slices.ContainsFunc(ancestor.Node.Items, func(base *code.Node) bool {
				return base.Kind == code.Pair && e.Definition(Type{File: ancestor.File, Node: base.Value}).Node == contract.Node
			})
		})
	})
	isShape := contract.Node.Text == "" || slices.ContainsFunc(contract.Node.Items, func(base *code.Node) bool { return TypeName(base) == "Protocol" })
	if len(heirs) == 0 && isShape && len(methods) == 1 && len(text.WordsOfName(methods[0].Name)) > 1 {
		return methods
	}
	return heirs
}
