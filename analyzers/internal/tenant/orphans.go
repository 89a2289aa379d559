package tenant

import (
	"path"
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/parallel"
	"github.com/duda/duda/internal/project"
)

const (
	// mostClimbs bounds how many callers up the search from a query that nothing reached goes.
	mostClimbs = 8
	// mostCallers bounds the files that are searched for the callers of one name.
	mostCallers = 24
	mostWaves   = 4
)

// An orphan is code on the way to a query that no entry point has run.
type orphan struct {
	entry.Unit
	// isNamed is set if code that did run names it, so that a call which was not followed may lead here.
	isNamed bool
	// isRequested is set if a request may have run such code, and isScheduled if a job's code calls it.
	isRequested, isScheduled bool
}

// visitOrphans searches outward from the queries that nothing has reached. The
// files on the way may hold entry points yet, and what nothing calls is one of its own.
func (a *analysis) visitOrphans() {
	var holders []entry.Unit
	var files []*flow.File
	for _, file := range a.Files {
		if a.signs[file.Index].mayStore() && !a.isTest(file) {
			files = append(files, a.Symbols().File(file.Path))
			holders = append(holders, entry.Units(files[len(files)-1])...)
		}
	}
	orphans, passed := a.climb(a.querying(slices.DeleteFunc(slices.Clone(holders), func(unit entry.Unit) bool { return a.hasRun(unit.Body()) })))
	a.enter(append(files, passed...))
	for wave := 0; len(orphans) > 0; wave++ {
		orphans = slices.DeleteFunc(orphans, func(o *orphan) bool { return a.hasRun(o.Body()) })
		called := a.calledAmong(orphans)
		var points []*entry.Point
		orphans = slices.DeleteFunc(orphans, func(o *orphan) bool {
			if called[o] && wave < mostWaves {
				return false
			}
			if o.isScheduled && !o.isRequested && !called[o] && !a.unresolved[o.Name] && wave == 0 {
				points = append(points, a.finder.Alone(o.Unit, entry.Job))
				return true
			}
			point := a.alone(o.Unit, o.isNamed || wave > 0 && !isMethod(o.Unit))
			point.Beyond = point.Uncertain && (a.unresolved[o.Name] && !isMethod(o.Unit) || wave > 0)
			points = append(points, point)
			return true
		})
		a.visit(points)
	}
	a.visitRemainders(holders)
}

// querying keeps the units that seem to hold a query, or come to one when they run alone.
// The sieve may have gone by something elsewhere in their file.
func (a *analysis) querying(units []entry.Unit) []entry.Unit {
	return slices.Concat(parallel.Map(slices.Collect(slices.Chunk(units, batchSize)), func(units []entry.Unit) []entry.Unit {
		e := a.finder.Fork()
		e.Depth = flow.Shallow
		return slices.DeleteFunc(slices.Clone(units), func(unit entry.Unit) bool {
			queries := a.mayHold(unit.File, unit.Node)
			if !queries {
				a.Account.Try(unit.File.Path, func() {
					trace := a.finder.Visit(e, a.finder.Alone(unit, entry.Function))
					queries = library.NewReader(e, a.Schema(), trace).UsesStore(unit.File)
				})
			}
			return !queries
		})
	})...)
}

func (a *analysis) alone(unit entry.Unit, isUncertain bool) *entry.Point {
	if isSetUp(unit.File.Path) || a.finder.IsOperators(unit) {
		return a.finder.Alone(unit, entry.Job)
	}
	point := a.finder.Alone(unit, entry.Function)
	point.Uncertain = isUncertain || a.finder.IsCalledByLibrary(unit) || isMethod(unit) && a.unresolved[unit.Name]
	return point
}

func isMethod(unit entry.Unit) bool {
	return unit.Class != nil || unit.Node.Kind == code.Function && unit.Node.Of != nil
}

// climb adds to some units those that name them and have not run, and returns the files that it passed.
func (a *analysis) climb(start []entry.Unit) (orphans []*orphan, passed []*flow.File) {
	known := map[*code.Node]bool{}
	adopt := func(unit entry.Unit) {
		if !known[unit.Node] {
			known[unit.Node], orphans = true, append(orphans, &orphan{Unit: unit})
		}
	}
	for _, unit := range start {
		adopt(unit)
	}
	users := map[*flow.File]map[string][]entry.Unit{}
	for climbs, done := 0, 0; done < len(orphans) && climbs < mostClimbs; climbs++ {
		level := orphans[done:]
		done = len(orphans)
		for _, o := range level {
			for _, file := range a.parse(a.mayCall(o.Unit)) {
				if users[file] == nil {
					users[file], passed = usersByName(file), append(passed, file)
				}
				for _, user := range users[file][o.Name] {
					if !a.hasRun(user.Body()) {
						adopt(user)
					} else if user.Node != o.Node {
						o.isNamed = o.isNamed || !isMethod(o.Unit)
						o.isRequested = o.isRequested || a.requested[user.Body()]
						o.isScheduled = o.isScheduled || (user.Calls(o.Name) || o.TakesNoInput()) && a.mayMean(user, o.Unit)
					}
				}
			}
		}
	}
	return orphans, passed
}

func usersByName(file *flow.File) map[string][]entry.Unit {
	users := map[string][]entry.Unit{}
	for _, unit := range entry.Units(file) {
		for name := range unit.Mentions() {
			users[name] = append(users[name], unit)
		}
	}
	return users
}

// mayCall lists the files that spell a unit's name and may mean it.
func (a *analysis) mayCall(unit entry.Unit) []*graph.File {
	home := a.Graph.File(unit.File.Path)
	spells := func(file *graph.File) bool { return a.Symbols().Mentions(file.Path, unit.Name) }
	near := []*graph.File{home}
	for _, sibling := range a.Symbols().Package(path.Dir(home.Path)) {
		near = append(near, a.Graph.File(sibling))
	}
	for i, seen := 0, map[*graph.File]bool{}; i < len(near); i++ {
		if i > 0 && !isBarrel(near[i]) {
			continue
		}
		for _, link := range a.Symbols().Importers(near[i]) {
			if !seen[link.From] {
				seen[link.From], near = true, append(near, link.From)
			}
		}
	}
	if isMethod(unit) {
		if all := a.spelling(unit); len(all) <= mostCallers {
			near = all
		}
	}
	near = slices.DeleteFunc(slices.Clone(near), func(file *graph.File) bool { return !spells(file) || !a.implements(file.Path) })
	return near[:min(len(near), mostCallers)]
}

func isBarrel(file *graph.File) bool {
	return path.Base(file.Path) == "__init__.py" || slices.ContainsFunc(file.Imports, func(imported graph.Import) bool { return imported.ReExport })
}

// spelling lists the files that lead to queries and spell a unit's name, or more than mostCallers of them.
func (a *analysis) spelling(unit entry.Unit) (files []*graph.File) {
	key := [2]string{unit.File.Language, unit.Name}
	if known, ok := a.spellers[key]; ok {
		return known
	}
	for file := range a.Symbols().Mentioning(unit.Name) {
		if a.leads[file.Index] && project.Frontend(file.Path).Name() == unit.File.Language && !a.isTest(file) {
			if files = append(files, file); len(files) > mostCallers {
				break
			}
		}
	}
	a.spellers[key] = files
	return files
}

// calledAmong tells which orphans another one names.
func (a *analysis) calledAmong(orphans []*orphan) map[*orphan]bool {
	namers := map[string][]*orphan{}
	for _, o := range orphans {
		for name := range o.Mentions() {
			namers[name] = append(namers[name], o)
		}
	}
	called := map[*orphan]bool{}
	for _, o := range orphans {
		called[o] = slices.ContainsFunc(namers[o.Name], func(namer *orphan) bool { return namer != o && a.mayMean(namer.Unit, o.Unit) })
	}
	return called
}

// mayMean reports whether a name in one unit can stand for another unit.
func (a *analysis) mayMean(user, unit entry.Unit) bool {
	return user.Node.Has(func(n *code.Node) bool {
		switch {
		case n.Text != unit.Name:
		case n.Kind == code.Name:
			return a.Symbols().Lookup(user.File, n.Text).Node == unit.Node
		case n.Kind == code.Member:
			return isMethod(unit) && user.File.Language == unit.File.Language || a.Symbols().Named(flow.Type{File: user.File, Node: n}).Node == unit.Node
		}
		return false
	})
}

// visitRemainders runs on their own the functions of which only a part has run, so
// that a query in a branch or closure that no way takes is still counted.
func (a *analysis) visitRemainders(units []entry.Unit) {
	var points []*entry.Point
	for _, unit := range units {
		isMissed := func(part *code.Node) bool {
			return part != nil && !a.hasRun(part) && part.Span.End > part.Span.Start && a.mayQuery(unit.File.Language, []byte(unit.File.Text(part)))
		}
		missed := false
		unit.Node.Walk(func(n *code.Node) bool {
			missed = missed || (n.Kind == code.Function || n.Kind == code.If || n.Kind == code.Loop) && (isMissed(n.Body) || isMissed(n.Else))
			if last := n.Item(len(n.Items) - 1); n.Kind == code.Block && n.Text == "" && last != nil && !a.hasRun(last) && a.hasRun(n) {
				missed = missed || a.mayQuery(unit.File.Language, []byte(unit.File.Text(n))) // each way left before its end
			}
			return !missed
		})
		if missed {
			point := a.alone(unit, true)
			point.Remainder = true
			points = append(points, point)
		}
	}
	a.visit(points)
}
