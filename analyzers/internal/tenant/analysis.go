package tenant

import (
	"maps"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/frontends/sql"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/parallel"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/project/schema"
)

// batchSize is how many entry points share one evaluator, and so the constants that it
// has worked out. It is fixed so that results do not depend on the number of cores.
const batchSize = 48

// An analysis is one pass over a project.
type analysis struct {
	*survey
	program *flow.Program
	finder  *entry.Finder

	summaries []*summary
	requests  int // among them
	// visited has the code that has run, and requested the part of it that more than jobs have.
	visited, requested map[*code.Node]bool
	// unresolved has the names of the calls that may be the project's, and were not followed: true if a request may make one.
	unresolved map[string]bool
	spellers   map[[2]string][]*graph.File // by language and name
}

func analyze(s *survey) *result {
	a := &analysis{survey: s, visited: map[*code.Node]bool{}, requested: map[*code.Node]bool{},
		unresolved: map[string]bool{}, spellers: map[[2]string][]*graph.File{}}
	a.program = &flow.Program{Index: s.Symbols(), Holds: s.mayHold, Leads: s.mayLead, Implements: a.implements, IsModel: a.isModel, Watches: a.isWatched,
		IsStatement: sql.LooksLikeQuery}
	a.finder = entry.NewFinder(a.program, func(point *entry.Point, trace *flow.Trace) { a.add(a.summarize(a.finder.Evaluator, point, trace)) })

	for _, step := range []func(){a.parseAhead, a.enterSeeds, a.visitOrphans, a.readNamedQueries} {
		if step(); a.Account.IsAbandoned() {
			return &result{}
		}
	}
	return a.conclude()
}

// parseAhead parses side by side the files that are sure to be needed.
func (a *analysis) parseAhead() {
	parallel.Each(a.Files, func(file *graph.File) {
		if !a.Account.IsAbandoned() && (a.mayEnter(file) || a.signs[file.Index].mayStore() && !a.isTest(file)) {
			a.Symbols().File(file.Path)
		}
	})
}

func (a *analysis) enterSeeds() {
	a.enter(a.parse(slices.DeleteFunc(slices.Clone(a.Files), func(file *graph.File) bool { return !a.mayEnter(file) })))
}

func (a *analysis) parse(files []*graph.File) []*flow.File {
	return parallel.Map(project.Paths(files), a.Symbols().File)
}

// enter finds the entry points of some files, and runs them.
func (a *analysis) enter(files []*flow.File) {
	var points []*entry.Point
	if len(files) > 0 {
		a.Account.Try(files[0].Path, func() { points = a.finder.Find(files) })
	}
	for _, file := range files {
		if a.Policy.Tenant.EntryPoints.Covers(file.Path) {
			points = append(points, a.finder.Exported(file)...)
		}
	}
	a.visit(points)
	a.visit(a.finder.Late(a.hasRun))
}

// visit runs entry points, in batches side by side.
func (a *analysis) visit(points []*entry.Point) {
	type batch struct {
		summaries []*summary
		visited   map[*code.Node]bool
	}
	isJob := func(point *entry.Point) bool { return point.Kind == entry.Job }
	jobs := slices.DeleteFunc(slices.Clone(points), func(point *entry.Point) bool { return !isJob(point) })
	batches := slices.AppendSeq(slices.Collect(slices.Chunk(jobs, batchSize)), slices.Chunk(slices.DeleteFunc(points, isJob), batchSize))
	for i, done := range parallel.Map(batches, func(points []*entry.Point) batch {
		e := a.finder.Fork()
		var summaries []*summary
		for _, point := range points {
			e.Depth = a.depthOf(point)
			a.Account.Try(point.File.Path, func() { summaries = append(summaries, a.summarize(e, point, a.finder.Visit(e, point))) })
		}
		return batch{summaries, e.Visited}
	}) {
		if maps.Copy(a.visited, done.visited); !isJob(batches[i][0]) {
			maps.Copy(a.requested, done.visited)
		}
		for _, summary := range done.summaries {
			a.add(summary)
		}
	}
}

func (a *analysis) depthOf(point *entry.Point) flow.Depth {
	switch {
	case point.Kind == entry.Job:
		return flow.Sweep
	case point.Kind == entry.Function && !point.Remainder && (point.Uncertain || a.requests >= enoughRoutes):
		return flow.Brief
	}
	return flow.Thorough
}

func (a *analysis) add(s *summary) {
	for _, name := range s.unresolved {
		a.unresolved[name] = a.unresolved[name] || s.route.Kind != kindNames[entry.Job]
	}
	if a.summaries = append(a.summaries, s); s.route.Kind == kindNames[entry.Request] {
		a.requests++
	}
}

func (a *analysis) hasRun(n *code.Node) bool { return a.visited[n] || a.finder.Visited[n] }

func (a *analysis) implements(path string) bool {
	file := a.Graph.File(path)
	return !a.isTest(file) && !a.Policy.Exclude.Covers(path)
}

// isModel minds the case, but for a first letter that a client has lowered.
func (a *analysis) isModel(name string) bool {
	table := a.Schema().Model(name, "")
	return name != "" && table != nil && slices.ContainsFunc(table.Definitions, func(d schema.Definition) bool {
		return d.Model == name || d.Model == strings.ToUpper(name[:1])+name[1:]
	})
}

func (a *analysis) isWatched(name string) bool {
	endsIn := func(listed string) bool { return len(listed) >= len(name) && listed[len(listed)-len(name):] == name }
	return name != "" && (slices.ContainsFunc(a.Policy.Tenant.Checks, endsIn) || slices.ContainsFunc(a.Policy.Tenant.OperatorChecks, endsIn))
}
