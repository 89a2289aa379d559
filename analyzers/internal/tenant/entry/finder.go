package entry

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// A Finder runs the code that sets a program up, and collects the entry points that
// it registers. It is not safe for concurrent use.
type Finder struct {
	*flow.Evaluator
	// ran is shown each run of set-up code, which is a job of its own.
	ran func(*Point, *flow.Trace)

	points []*Point
	loaded map[*flow.File]bool
	// taken holds the calls and functions that are entry points already.
	taken    map[*code.Node]bool
	closures []*flow.Value
	late     []lateHandler
	routing
	djangoState
	procedureState
	nestState
	queues       map[string][]consumer
	decorations  map[string]*flow.Value // the functions that Fastify's instances were given
	screens      map[string]*screen     // by the folder of their app
	interceptors flow.Answer
}

// NewFinder returns a finder that has run nothing yet.
func NewFinder(program *flow.Program, ran func(*Point, *flow.Trace)) *Finder {
	f := &Finder{Evaluator: flow.New(program), ran: ran, loaded: map[*flow.File]bool{}, taken: map[*code.Node]bool{}}
	f.Depth, f.screens = flow.Sweep, map[string]*screen{}
	f.queues, f.decorations = map[string][]consumer{}, map[string]*flow.Value{}
	f.routers, f.procedureNames = map[routerKey]*router{}, map[*flow.Value]procedureName{}
	return f
}

// Find looks into files, and returns the entry points that were not known before.
func (f *Finder) Find(files []*flow.File) []*Point {
	files = slices.DeleteFunc(slices.Clone(files), func(file *flow.File) bool { return f.loaded[file] })
	for _, file := range files {
		f.loaded[file] = true
		f.setUp(file, file.Root, file.Path, func() { f.Load(file) })
	}
	for _, file := range files {
		for _, name := range []string{"init", "main"} {
			if n := file.Declaration(name); n.Is(code.Function) && file.Language == flow.Go {
				f.setUp(file, n, file.Path, func() { f.Call(f.Global(file, name)) })
			}
		}
	}
	for _, unit := range callersFirst(registrars(files)) {
		if !f.Visited[unit.Body()] {
			f.setUp(unit.File, unit.Node, unit.Name, func() { f.register(unit) })
		}
	}
	for _, framework := range frameworks {
		for _, file := range files {
			if framework.file != nil && (framework.language == "" || framework.language == file.Language) {
				f.setUp(file, file.Root, file.Path, func() { framework.file(f, file) })
			}
		}
	}
	for _, framework := range frameworks {
		if framework.finish != nil && len(files) > 0 {
			f.setUp(files[0], files[0].Root, files[0].Path, func() { framework.finish(f) })
		}
	}
	if len(files) > 0 {
		f.setUp(files[0], files[0].Root, files[0].Path, f.finishRoutes)
	}
	found := f.points
	f.points = nil
	return found
}

func (f *Finder) setUp(file *flow.File, n *code.Node, name string, body func()) {
	f.Intercept = f.intercept
	trace := f.Run(file, func() *flow.Value {
		body()
		return nil
	})
	f.Intercept, f.closures = nil, append(f.closures, trace.Closures...)
	f.ran(&Point{Kind: Job, Path: name, File: file, Node: n}, trace)
}

func (f *Finder) intercept(call *flow.Value) *flow.Value {
	for _, framework := range frameworks {
		if framework.call != nil && call.Node != nil && (framework.language == "" || framework.language == call.File.Language) {
			if result := framework.call(f, call); result != nil {
				return result
			}
		}
	}
	return nil
}

// register runs a function that registers routes, and that no set-up code was seen to call.
func (f *Finder) register(unit Unit) {
	for _, function := range f.Callables(unit.value(f.Evaluator)) {
		var arguments []*flow.Value
		for _, parameter := range flow.Parameters(function) {
			arguments = append(arguments, f.Declared(function.File, parameter))
		}
		f.Call(function, arguments...)
	}
}

func (f *Finder) add(point *Point) *Point {
	f.points = append(f.points, point)
	return point
}

// isFunction reports whether calling a value runs code of the project.
func (f *Finder) isFunction(v *flow.Value) bool { return v != nil && len(f.Callables(v)) > 0 }

// text returns a constant string, or the given stand-in.
func (f *Finder) text(v *flow.Value, otherwise string) string {
	if constant, ok := f.Constant(v); ok || f.Resolve(v).Is(flow.String) {
		return constant
	}
	return otherwise
}

// option returns what an object of options holds under a name, or nil.
func (f *Finder) option(options *flow.Value, name string) *flow.Value {
	if pair, _ := f.Field(options, name); pair != nil {
		return pair.Of
	}
	return nil
}

// list returns the items of a list, or the one value that stands in its place.
func (f *Finder) list(values ...*flow.Value) []*flow.Value { return f.appendItems(nil, values, 0) }

func (f *Finder) appendItems(items, values []*flow.Value, depth int) []*flow.Value {
	const deepest = 200 // a list may hold itself
	for _, v := range values {
		if v.Is(flow.Spread) {
			v = v.Of
		}
		if known := f.Resolve(v); known.Is(flow.List) && depth < deepest {
			items = f.appendItems(items, known.Items, depth+1)
		} else if !known.IsEmpty() {
			items = append(items, v)
		}
	}
	return items
}

// required resolves a value, also where it is a module that is loaded on the spot: require("./routes").
func (f *Finder) required(v *flow.Value) *flow.Value {
	name, call := "default", f.Resolve(v)
	if call.Is(flow.Member) {
		name, call = call.Name, call.Of
	}
	if !call.Is(flow.Call) || call.Name != "require" && call.Name != "import" || call.Of != nil {
		return f.Resolve(v)
	}
	for _, imported := range f.Graph.File(call.File.Path).Imports {
		if imported.Specifier == f.text(call.Item(0), "") && len(imported.Targets) > 0 {
			if found := f.Program.Member(symbolOf(f.File(imported.Targets[0].Path)), name); found.Node != nil {
				return f.Global(found.File, found.Name)
			}
		}
	}
	return f.Resolve(v)
}

// exported returns what a module offers under a name, and where, or nil.
func (f *Finder) exported(file *flow.File, name string) (*flow.Value, *flow.File, *code.Node) {
	if !f.Mentions(file.Path, name) {
		return nil, nil, nil
	}
	found := f.Program.Member(symbolOf(file), name)
	if found.Node == nil {
		return nil, nil, nil
	}
	if value := f.Global(found.File, found.Name); found.File == file {
		return value, file, found.Node
	} else if len(file.Root.Items) > 0 {
		return value, file, file.Root.Items[0]
	}
	return f.Global(found.File, found.Name), file, file.Root
}
