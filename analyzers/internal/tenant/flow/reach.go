package flow

import (
	"path"
	"slices"

	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/base/text"
	"github.com/duda/duda/internal/project/symbols"
)

// lookahead is how many calls deep a query is looked for, to tell what is aside.
const lookahead = 4

type reachKey struct {
	code  *code.Node
	depth int
}

// Reaches reports whether any of a file's code may come to a query.
func (e *Evaluator) Reaches(file *File) bool { return e.reaches(file, file.Root, lookahead) }

// reaches reports whether code may come to a query within some calls, going by names.
// A wrong no costs little: a callee that does is run whatever its caller was taken for.
func (e *Evaluator) reaches(file *File, n *code.Node, depth int) bool {
	if !e.Leads(file.Path) {
		return false
	}
	key := reachKey{n, depth}
	if known, ok := e.reach.Load(key); ok {
		return known == true
	}
	found := e.Holds(file, n) || depth > 0 && n.Has(func(part *code.Node) bool { return part.Kind == code.Call && e.callReaches(file, part, depth-1) })
	e.reach.Store(key, found)
	return found
}

func (e *Evaluator) callReaches(file *File, call *code.Node, depth int) bool {
	if file.Language == Go && slices.ContainsFunc(call.Items, func(argument *code.Node) bool { // a handler, which a router of the project's own may take
		named := e.Program.Named(Type{File: file, Node: argument})
		return argument.Kind != code.Call && named.Node.Is(code.Function) && e.reaches(named.File, named.Node, depth)
	}) {
		return true
	}
	callee := call.Of
	if callee.Is(code.Index) {
		callee = callee.Of
	}
	if named := e.Program.Named(Type{File: file, Node: callee}); named.Node != nil || named.IsExternal() || !callee.Is(code.Member) {
		return named.Node != nil && e.reaches(named.File, named.Node, depth)
	}
	definers := e.MayDefine(callee.Text)
	if file.Language == Go && !isCapitalised(callee.Text) {
		definers = slices.DeleteFunc(slices.Clone(definers), func(other string) bool { return path.Dir(other) != path.Dir(file.Path) })
	}
	if len(definers) == 0 || !namesOwnMethod(file, call) {
		return false
	}
	return len(definers) > mostDefiners && file.Language == Go && call.Item(0).LastName() == "ctx" ||
		slices.ContainsFunc(definers[:min(len(definers), mostDefiners)], func(path string) bool {
			isKin := e.Frontend(path).Name() == file.Language && e.Leads(path) && e.Implements(path)
			return isKin && slices.ContainsFunc(methodsNamed(e.File(path), callee.Text), func(n *code.Node) bool { return e.reaches(e.File(path), n, depth) })
		})
}

// namesOwnMethod tells the project's get from a map's. A name of one word needs a receiver
// that is a service or a class, or in Go a context.
func namesOwnMethod(file *File, call *code.Node) bool {
	receiver := call.Of.Of
	for receiver.Is(code.Member) {
		receiver = receiver.Of
	}
	if file.Language == Go {
		return call.Item(0).LastName() == "ctx" || call.Item(0).LastName() == "Context" || len(text.WordsOfName(call.Of.Text)) > 1
	}
	name := receiver.LastName()
	_, isImported := file.Import(name)
	return len(text.WordsOfName(call.Of.Text)) > 1 || name == "this" || name == "self" || name == "cls" || isImported
}

func methodsNamed(file *File, name string) (methods []*code.Node) {
	for _, n := range file.Root.Items {
		members := []*code.Node{n}
		if n.Kind == code.Class {
			members = symbols.Members(n)
		}
		for _, member := range members {
			if member.Text == name {
				methods = append(methods, member)
			}
		}
	}
	return methods
}
