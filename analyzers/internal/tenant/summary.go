package tenant

import (
	"cmp"
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/analyzers/internal/tenant/verdict"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/model/finding"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/rules"
)

// A summary is what one entry point does, as plain data.
type summary struct {
	route       tenancy.Route
	language    string
	isListed    bool // whether it is a route even if it touches no table
	isUncertain bool
	isRemainder bool
	// isScreened is set if a layer works out who may pass, in a way that could be misread.
	isScreened bool
	sightings  []sighting
	cacheLeaks []finding.Finding
	unresolved []string
}

// A sighting is a query as one entry point reaches it.
type sighting struct {
	key queryKey
	// query has no table if none of those that it touches belongs to a tenant.
	query       tenancy.Query
	tables      []string
	function    string
	weight      rules.Severity
	isAnonymous bool
	isWaived    bool
	chain       []finding.Step
	// finding has a Rule if the query is to be reported, and is a stub otherwise.
	finding finding.Finding
}

// A queryKey tells queries apart. A generic repository has one for each table.
type queryKey struct {
	file            string
	offset          int
	table, relation string
}

// A spot is a node in its file.
type spot struct {
	file *flow.File
	node *code.Node
}

const insertAction = "insert"

var (
	actionNames = map[frontends.Action]string{frontends.Read: "read", frontends.Update: "update", frontends.Delete: "delete", frontends.Insert: insertAction}
	kindNames   = map[entry.Kind]string{entry.Request: "request", entry.Job: "job", entry.Function: "function"}
)

func (a *analysis) summarize(e *flow.Evaluator, point *entry.Point, trace *flow.Trace) *summary {
	judge := verdict.New(library.NewReader(e, a.Schema(), trace), &a.Policy.Tenant, point, trace)
	s := a.summarizeQueries(judge, point)
	if s.route.Partial = trace.Partial; trace.Partial {
		s.route.Verdict = tenancy.Unknown // at best: it may touch more than was seen
	}
	if len(a.Schema().Keys) > 0 && !a.Policy.Tenant.SystemPaths.Covers(point.File.Path) {
		for _, leak := range judge.CacheLeaks() {
			s.cacheLeaks = append(s.cacheLeaks, a.cacheFinding(judge, leak, trace))
		}
	}
	for _, call := range trace.Calls {
		if judge.Renew(); call.Skipped || call.Of != nil && a.program.MayBeMethod(call.Name) && !slices.Contains(s.unresolved, call.Name) && !judge.IsQuery(call) && judge.Library(call.Of) == "" {
			s.unresolved = append(s.unresolved, call.Name)
		}
	}
	return s
}

func (a *analysis) summarizeQueries(judge *verdict.Judge, point *entry.Point) *summary {
	s := &summary{language: point.File.Language, isListed: point.IsRegistered(), isUncertain: point.Uncertain, isRemainder: point.Remainder}
	start := a.step(spot{point.File, point.Node}, "")
	s.route.Entry, s.route.Before = finding.Entry{Kind: kindNames[point.Kind], Method: point.Method, Path: point.Path, File: start.File, Line: start.Line}, point.Before
	positions := map[queryKey]int{}
	for _, q := range judge.Queries() {
		s.isScreened = s.isScreened || judge.Screens(q)
		at, frame := a.locate(q)
		if at.node == nil {
			continue
		}
		key := keyOf(q, at)
		i, seen := positions[key]
		isWorse := !seen || compare(q.Verdict, q.Level, s.sightings[i]) > 0
		if !isWorse && s.sightings[i].finding.Fix == nil {
			agree(&s.sightings[i].finding, finding.Finding{Forms: judge.Forms(q)})
			continue
		}
		other := a.sight(judge, q, key, at, a.chain(s.route.Entry, frame, at))
		if !seen {
			positions[key], s.sightings = len(s.sightings), append(s.sightings, other)
			continue
		} else if isWorse {
			s.sightings[i], other = other, s.sightings[i]
		}
		agree(&s.sightings[i].finding, other.finding)
	}
	return s
}

// compare orders a verdict against that of a sighting, the worse last.
func compare(verdict tenancy.Verdict, level rules.Severity, other sighting) int {
	return cmp.Or(cmp.Compare(level, other.finding.Severity), cmp.Compare(verdict, other.query.Verdict))
}

func keyOf(q *verdict.Query, at spot) queryKey {
	key := queryKey{file: at.file.Path, offset: at.node.Span.Start}
	if q.Query != nil && len(q.Query.Sources) > 0 {
		key.table = q.Query.Sources[0].Table
	}
	if q.Nested {
		key.relation = q.Detail.Name
	}
	return key
}

func (a *analysis) sight(judge *verdict.Judge, q *verdict.Query, key queryKey, at spot, chain []finding.Step) sighting {
	s := sighting{key: key, isAnonymous: q.IsAnonymous, isWaived: q.IsWaived, weight: q.Weight, function: functionAt(at), chain: chain, query: tenancy.Query{File: at.file.Path, Action: actionNames[q.Action]}}
	s.query.Line, s.query.Column = a.Lines(at.file.Path).Position(at.node.Span.Start)
	for _, table := range q.Tables {
		if !slices.Contains(s.tables, table.Name) {
			s.tables = append(s.tables, table.Name)
		}
	}
	if q.Table == nil {
		return s
	}
	because := a.step(spot{q.Because.File, q.Because.Node}, "")
	if q.Because.Node == q.At.Node {
		because = finding.Step{File: s.query.File, Line: s.query.Line}
	}
	s.query.Table, s.query.Verdict, s.query.Because = q.Table.Name, q.Verdict, tenancy.Reason{File: because.File, Line: because.Line, Text: q.Because.Text}
	s.query.Check = q.Check
	s.finding = a.queryFinding(judge, q, at, &s)
	s.finding.Forms = judge.Forms(q)
	return s
}

func (a *analysis) step(at spot, note string) finding.Step {
	if at.file == nil {
		return finding.Step{}
	}
	step := finding.Step{File: at.file.Path, Line: 1, Note: note}
	if at.node != nil {
		step.Line, _ = a.Lines(at.file.Path).Position(at.node.Span.Start)
	}
	return step
}

// chain lists the calls from an entry point to a query.
func (a *analysis) chain(from finding.Entry, frame *flow.Frame, at spot) []finding.Step {
	steps := []finding.Step{a.step(at, "")}
	for ; frame != nil && frame.Caller != nil; frame = frame.Caller {
		if frame.Call != nil {
			steps = append(steps, a.step(spot{frame.Caller.File, frame.Call}, callNote(frame)))
		}
	}
	if from.Kind != kindNames[entry.Function] || len(steps) > 1 {
		steps = append(steps, finding.Step{File: from.File, Line: from.Line, Note: from.String()})
	}
	slices.Reverse(steps)
	return slices.CompactFunc(steps, func(x, y finding.Step) bool { return x.File == y.File && x.Line == y.Line })
}

func callNote(frame *flow.Frame) string {
	if frame.Name == "" {
		return ""
	}
	return "calls " + frame.Name
}
