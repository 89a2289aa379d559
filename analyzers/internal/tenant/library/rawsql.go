package library

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/frontends/sql"
)

// The marks of rawSQL are for SQL that lies in another file. The sieve finds the rest by its FROM.
var rawSQL = library{"sql", "", (*Reader).rawSQL, signs{marks: []string{".query(", ".execute(", ".QueryRow", ".Query(", ".QueryContext(", ".Queryx",
	".Exec(", ".ExecContext(", ".GetContext(", ".SelectContext(", ".NamedExec", "sqlx", "RawUnsafe", ".fetchrow(", ".fetchval("}}}

const mostAlternatives = 4

var sqlVerb = regexp.MustCompile(`(?i)^\s*(select|update|delete|with|insert)\s`)

var (
	// A call with one of the runningWords in its name sends SQL, and one with an idleWord does not.
	runningWords = words(`query queryx exec execute executemany raw select get fetch fetchrow fetchval fetchall fetchone prepare preparex run
		all one many any none first scalar scalars unsafe command stream each sql result read named`)
	idleWords = words(`log print printf println sprint fprint fprintf errorf error warn warning info debug debugf infof trace fatal fatalf panic
		wrap wrapf expect assert equal contain contains includes replace split len startswith prefix match format explain test string str
		attribute attributes span append push write mogrify`)
	queryWords = words("query queryx exec execute raw prepare unsafe sql fetchrow fetchval stmt statement")
	// partTakers make SQL a part of something longer.
	partTakers = words("append as where whereRef andWhere and or eq inArray exists")
	runners    = words("get all run iterate execute bind bindparams params Query QueryRow QueryContext QueryRowContext Exec ExecContext Get Select")
)

// rawSQL reads any call that takes SQL, and templates tagged as SQL.
func (r *Reader) rawSQL(call *flow.Value) []*Site {
	statement, arguments := r.statementOf(call)
	if statement == nil {
		return nil
	}
	var sites []*Site
	var seen []string
	for alternative := range mostAlternatives {
		rendered := r.render(statement, alternative)
		plain := strings.Map(dropMarkers, rendered.text)
		if slices.Contains(seen, plain) {
			break
		}
		if seen = append(seen, plain); sql.LooksLikeQuery(rendered.text) {
			sites = append(sites, r.statements(call, statement, rendered, arguments, len(seen) == 1 && isFixed(statement))...)
		}
	}
	return sites
}

// dropMarkers removes digits, in which alone two renderings of one text differ.
func dropMarkers(c rune) rune {
	if c >= '0' && c <= '9' {
		return -1
	}
	return c
}

func isFixed(statement *flow.Value) bool {
	return statement.Find(func(v *flow.Value) bool { return v.Kind == flow.Choice },
		func(v *flow.Value) bool { return v.Kind != flow.Text && v.Kind != flow.Choice }) == nil
}

// statementOf returns the argument of a call that may be SQL, and those that fill it.
func (r *Reader) statementOf(call *flow.Value) (statement *flow.Value, arguments []*flow.Value) {
	if call.Kind == flow.Text || carriers[call.Name] && call.Name != "raw" && call.Name != "unsafe" {
		if call.Embedded || slices.ContainsFunc(call.PassedTo, runsSQL) || has(call.PassedTo, partTakers) || has(call.Next, partTakers) {
			return nil, nil
		}
		if call.Kind == flow.Text {
			return call, nil
		}
	}
	if !runsSQL(call) && idleWords.OccursIn(call.Name) || call.Of != nil && !queryWords.OccursIn(call.Name) && words("log logger console mock").OccursIn(call.Of.Name) {
		return nil, nil
	}
	for i, argument := range call.Items[:min(len(call.Items), 4)] {
		if argument.Kind == flow.Pair {
			argument = argument.Of
		}
		if argument.Kind == flow.Object && r.File.Language == flow.TypeScript {
			if statement := r.firstField(argument, "query", "text", "sql", "baseQuery"); r.mayBeSQL(call, statement) {
				return statement, []*flow.Value{cmp.Or(r.firstField(argument, "params", "query_params", "values", "args"), call.Item(i+1), argument)}
			}
		} else if r.mayBeSQL(call, argument) {
			return argument, r.argumentsOf(call, argument, call.Items[i+1:])
		}
	}
	return nil, nil
}

func runsSQL(call *flow.Value) bool {
	return runningWords.OccursIn(call.Name) && !strings.Contains(strings.ToLower(call.Name), "build")
}

func (r *Reader) firstField(object *flow.Value, names ...string) *flow.Value {
	for _, item := range object.Items {
		if item.Kind == flow.Pair && slices.Contains(names, item.Name) {
			return item.Of
		}
	}
	return nil
}

// mayBeSQL is a cheap test, which looks into other files only for calls that surely run SQL.
func (r *Reader) mayBeSQL(call, v *flow.Value) bool {
	switch v = v.Plain(); {
	case v == nil:
		return false
	case v.Kind == flow.String:
		return sql.LooksLikeQuery(v.Name)
	case v.Kind == flow.Text:
		return queryWords.OccursIn(call.Name) || r.File.Language == flow.Go && runsSQL(call) || v.Find(func(part *flow.Value) bool { return part.Kind == flow.String && sqlVerb.MatchString(part.Name) },
			func(part *flow.Value) bool { return part.Kind != flow.Text && part.Kind != flow.Choice }) != nil
	case v.Kind == flow.Choice:
		return r.mayBeSQL(call, v.Items[0])
	case replacement(v) != nil:
		return r.mayBeSQL(call, replacement(v)[0])
	case (queryWords.OccursIn(call.Name) || call.Of != nil && driverYields[call.Name] != Outcome && call.Name != "get") && r.loaded(v) != nil:
		return true
	case v.Kind == flow.Call && (carriers[v.Name] || v.Name == "bindparams"):
		return r.mayBeSQL(call, v.Item(0))
	case v.Kind == flow.Call && !queryWords.OccursIn(call.Name), !runsSQL(call):
		return false
	case v.Kind != flow.Global && v.Kind != flow.Call && (v.Kind != flow.Member || v.Of.Kind != flow.Global && v.Of.ReceiverClass() == ""):
		return false
	case r.File.Language != flow.Go && !queryWords.OccursIn(call.Name) && !queryWords.OccursIn(v.Name) && v.Name != strings.ToUpper(v.Name):
		return false
	}
	behind := r.Follow(v)
	return behind != v && (behind.Kind == flow.String || behind.Kind == flow.Text || behind.Kind == flow.Choice) && (behind.Kind == flow.Text || r.mayBeSQL(&flow.Value{}, behind))
}

// argumentsOf finds the values of a statement that is given them before or after the call.
func (r *Reader) argumentsOf(call, statement *flow.Value, rest []*flow.Value) []*flow.Value {
	for carrier := statement; carrier.Is(flow.Call) && carriers[carrier.Name]; carrier = carrier.Item(0) {
		if len(carrier.Items) > 1 {
			return carrier.Items[1:]
		}
	}
	for _, next := range call.Next {
		if len(rest) == 0 && runners[next.Name] {
			return withoutContext(next)
		}
	}
	return rest
}

func (r *Reader) statements(call, statement *flow.Value, rendered rendering, arguments []*flow.Value, fixed bool) []*Site {
	steps := results(call)
	if call.Of != nil && r.File.Language == flow.Python { // the rows are fetched from the cursor
		for _, next := range call.Of.Next {
			if next.Order > call.Order && next.Name == call.Name {
				break
			} else if next.Order > call.Order {
				steps = append(steps, next)
			}
		}
	}
	queries, err := sql.Parse(rendered.text)
	var sites []*Site
	if err != nil {
		sites = append(sites, &Site{At: call, Steps: steps, Detail: &flow.Value{Kind: flow.String, Name: rendered.text}})
	}
	for _, query := range queries {
		r.binder(arguments).query(query)
		if isAggregate(query) && len(query.Sources) == 0 && len(query.Nested) == 1 { // SELECT EXISTS (...)
			query.Nested[0].Selected, query = query.Selected, query.Nested[0]
			query.Selected[0].Value.Parts = nil
		}
		if call.Kind == flow.Call && !runsSQL(call) { // a helper, which may add to the text
			query.Where = and(query.Where, r.unknown(call))
		}
		site := r.statement(call, query)
		site.Steps, site.Client, site.Detail = steps, call.Of, rendered.pieceOf(query)
		r.driverYield(site, call, statement)
		if fixed && len(queries) == 1 && query.Conflict == nil && (site.Detail == nil || site.Detail.File == nil || site.Detail.File.Language != sqlFile) {
			site.Repair = func(filter Filter) edits { return r.repairSQL(call, rendered, arguments, filter) }
		}
		sites = append(sites, site)
	}
	return sites
}

// statement makes the site of a query whose placeholders are bound.
func (r *Reader) statement(at *flow.Value, query *frontends.Query) *Site {
	r.scopeNames(query)
	site := &Site{At: at, Query: query, Writes: r.assigned(query.Assigned), Probe: isProbe(query)}
	if conflict := query.Conflict; conflict != nil && len(query.Sources) > 0 {
		eachOperand(conflict.Where, func(operand *frontends.Operand) {
			if table := r.Table(query.Sources[0].Table); table != nil && strings.EqualFold(operand.Source, "excluded") {
				*operand = r.operand(written(table, site.Writes, operand.Name))
			}
		})
		r.upsert(site, conflict.Columns, conflict.Where, r.assigned(conflict.Assigned)...)
	}
	return site
}

// results returns a call and the methods that are called on what it yields.
func results(call *flow.Value) []*flow.Value {
	steps := []*flow.Value{call}
	for i := 0; i < len(steps) && i < mostSteps; i++ {
		steps = append(steps, steps[i].Next...)
	}
	return steps
}

func isProbe(query *frontends.Query) bool {
	return isAggregate(query) || len(query.Selected) == 1 && query.Selected[0].Value.Kind == frontends.Literal
}

// isAggregate reports whether a query yields one row whatever it finds, with a count or a boolean in it.
func isAggregate(query *frontends.Query) bool {
	return len(query.Selected) == 1 && query.Selected[0].Value.Kind == frontends.Expression &&
		(query.Selected[0].Value.Name == "count" || query.Selected[0].Value.Name == "exists")
}

// pieceOf returns the string in which a query comes to name its table.
func (rendered rendering) pieceOf(query *frontends.Query) *flow.Value {
	offset := query.Span.Start + 1
	if len(query.Sources) > 0 {
		offset = query.Sources[0].Span.Start
	}
	if found, ok := rendered.pieceAt(offset); ok {
		return found.Value
	}
	return nil
}

// pieceAt returns the piece that holds the byte before an offset.
func (rendered rendering) pieceAt(offset int) (piece, bool) {
	for _, candidate := range rendered.pieces {
		if candidate.offset < offset && offset <= candidate.offset+len(candidate.Name) {
			return candidate, true
		}
	}
	return piece{}, false
}

// NamedQuery reads one of the queries in a file for sqlc. Its arguments are unknown.
func (r *Reader) NamedQuery(file *flow.File, n *code.Node) (sites []*Site) {
	r.File = file
	at := &flow.Value{Node: n, File: file}
	queries, err := sql.Parse(file.Text(n))
	if err != nil {
		sites = append(sites, &Site{At: at, Detail: &flow.Value{Kind: flow.String, Name: file.Text(n)}})
	}
	for _, query := range queries {
		r.binder(nil).query(query)
		sites = append(sites, r.statement(at, query))
	}
	return sites
}
