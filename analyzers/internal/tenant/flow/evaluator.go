package flow

import (
	"github.com/duda/duda/frontends/code"
)

const (
	// maxCallDepth is how many helpers deep a call is expanded.
	maxCallDepth = 2
	// budget bounds the steps of one inquiry. Values share their parts, so a few
	// lines of code can stand for one that is exponentially large.
	budget = 20_000
)

// An Evaluator runs one file. It is not safe for concurrent use.
type Evaluator struct {
	program Program
	traces  []*Trace
	globals map[globalKey]*Value
	defined map[*code.Node]*Value
	main    *File
	nothing *Value // the result of a statement
	order   int
	steps   int

	place
	trail []change
}

// A place is where evaluation stands.
type place struct {
	file   *File
	scope  *scope
	region *Region
}

type globalKey struct {
	file *File
	name string
}

// Run evaluates a file, and returns the traces of its functions in source order.
func Run(program Program, file *File) (*Evaluator, []*Trace) {
	e := &Evaluator{program: program, main: file, nothing: &Value{}, globals: map[globalKey]*Value{}, defined: map[*code.Node]*Value{}}
	e.place = e.top(file, 0)
	for _, statement := range file.Root.Items {
		e.Renew()
		e.statement(statement)
	}
	return e, e.traces
}

// Renew starts an inquiry. Once one has used up its budget, all it learns is Unknown.
func (e *Evaluator) Renew() { e.steps = budget }

func (e *Evaluator) spend() bool {
	e.steps--
	return e.steps >= 0
}

// top returns the place outside all functions of a file.
func (e *Evaluator) top(file *File, depth int) place {
	frame := &Frame{Node: file.Root, Trace: e.newTrace(depth), Depth: depth}
	return place{file: file, region: &Region{Frame: frame}}
}

func (e *Evaluator) newTrace(depth int) *Trace {
	trace := &Trace{}
	if depth == 0 {
		e.traces = append(e.traces, trace)
	}
	return trace
}

func (e *Evaluator) frame() *Frame { return e.region.Frame }

func (e *Evaluator) tick() int {
	e.order++
	return e.order
}

// at returns value as the result of n, here and now.
func (e *Evaluator) at(n *code.Node, value Value) *Value {
	value.Node, value.File, value.Region, value.Order = n, e.file, e.region, e.tick()
	return &value
}

// eval never returns nil.
func (e *Evaluator) eval(n *code.Node) *Value {
	if n == nil {
		return &Value{Kind: Literal, Name: "null"}
	}
	if e.frame().Depth > 0 && !e.spend() {
		return e.at(n, Value{})
	}
	switch n.Kind {
	case code.Name:
		return e.lookup(n.Text)
	case code.Literal:
		return e.at(n, Value{Kind: Literal, Name: n.Text})
	case code.String:
		return e.at(n, Value{Kind: String, Name: n.Text})
	case code.Template:
		return e.template(n)
	case code.Member:
		return e.member(n, e.eval(n.Of), n.Text)
	case code.Index:
		return e.index(n)
	case code.Call:
		return e.call(n)
	case code.Pair:
		return e.pair(n)
	case code.Spread:
		return e.at(n, Value{Kind: Spread, Name: n.Text, Of: e.eval(n.Value)})
	case code.Object:
		return e.at(n, Value{Kind: Object, Type: n.Type, Items: e.all(n.Items)})
	case code.List:
		return e.at(n, Value{Kind: List, Name: n.Text, Type: n.Type, Items: e.all(n.Items)})
	case code.Unary:
		return e.unary(n)
	case code.Binary:
		return e.operate(n, n.Text, e.eval(n.Of), e.eval(n.Value))
	case code.Function:
		return e.function(n, &Frame{Name: n.Text}, nil)
	case code.Class:
		return e.class(n)
	case code.Other:
		return e.at(n, Value{Items: e.all(n.Items)})
	}
	return e.control(n)
}

func (e *Evaluator) all(nodes []*code.Node) []*Value {
	values := make([]*Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n)
	}
	return values
}

// named evaluates n, and gives the name to a function that has none.
func (e *Evaluator) named(n *code.Node, name string) *Value {
	if n.Is(code.Function) && n.Text == "" {
		return e.function(n, &Frame{Name: name}, nil)
	}
	return e.eval(n)
}

func (e *Evaluator) lookup(name string) *Value {
	if variable := e.scope.find(name); variable != nil && variable.current != nil {
		return variable.current
	}
	return e.global(e.file, name)
}

// global names an import as the module that declares it does.
func (e *Evaluator) global(file *File, local string) *Value {
	key := globalKey{file, local}
	if e.globals[key] == nil {
		value := &Value{Kind: Global, Name: local, Label: local, File: file}
		if imported, ok := e.program.Import(file, local); ok && imported.Name != "" && imported.Name != "default" {
			value.Name = imported.Name
		}
		e.globals[key] = value
	}
	return e.globals[key]
}
