package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
)

var knex = library{flow.TypeScript, (*Reader).knex, signs{marks: []string{"knex", "Knex"}, tableMarks: []string{".where("}, leads: knexClients}}

var (
	knexAlternatives = words("orWhere orWhereIn orWhereNot orWhereNull orWhereNotNull orWhereRaw orWhereLike orWhereILike orWhereExists")
	knexFilters      = words(`where andWhere whereIn whereNot andWhereNot whereNotIn whereNull whereNotNull whereRaw andWhereRaw whereLike
		whereILike whereBetween whereExists orWhere orWhereIn orWhereNot orWhereNull orWhereNotNull orWhereRaw orWhereLike orWhereILike orWhereExists`)
	knexBuilder = vocabulary{filters: knexFilters, terminals: words("stream toSQL")}
	knexMethods = words("select first update del delete insert count sum pluck increment decrement join leftJoin innerJoin orderBy truncate distinct")
	knexLeads   = words("select distinct count sum where withSchema with first transacting queryBuilder del delete update column columns")
	knexClients = words("knex db trx tx database")
	knexActions = map[string]frontends.Action{
		"update": frontends.Update, "increment": frontends.Update, "decrement": frontends.Update,
		"del": frontends.Delete, "delete": frontends.Delete, "truncate": frontends.Delete, "insert": frontends.Insert,
	}
)

// knex reads knex("table").where(...) and knex.select().from("table").
func (r *Reader) knex(call *flow.Value) []*Site {
	var leads []*flow.Value
	client, used := call.Callee(), has(call.Next, knexFilters) || has(call.Next, knexMethods)
	if call.Name == "from" || call.Name == "table" {
		leads, client = receivers(call.Of, knexLeads)
		used = call.Of != nil && call.Of.Name != "schema" && (used || len(leads) > 0)
	} else if call.Of != nil {
		client = call.Of
	}
	if len(call.Items) != 1 || !used && !knexClients[call.Name] || knexMethods[call.Name] || knexLeads[call.Name] || knexFilters[call.Name] {
		return nil
	}
	source, ok := r.namedSource(call.Item(0))
	if !ok || call.Name == "createQueryBuilder" || call.Name == "getRepository" || call.Name == "collection" {
		return nil
	}
	g := r.grow(call, knexBuilder)
	steps := slices.Concat(leads, g.steps)
	query := &frontends.Query{Action: action(steps, knexActions), Sources: []frontends.Source{source}}
	query.Where = and(r.knexWhere(steps), r.unseen(g, steps))
	for _, step := range steps {
		if strings.HasSuffix(strings.ToLower(step.Name), "join") && len(step.Items) > 1 {
			query.Sources = append(query.Sources, r.join(step, r.namedSource))
		}
	}
	return []*Site{{At: call, Query: query, Steps: steps, Client: client, Probe: has(steps, words("count")),
		Repair: onFirst(func(filter Filter) edits {
			return r.narrow(call, steps, narrowing{filters: knexFilters, alternatives: knexAlternatives, open: "where((either) => either", close: ")",
				call: fmt.Sprintf("where(%q, %s)", filter.qualified(filter.Column.Name), filter.Value)})
		})}}
}

func (r *Reader) knexWhere(steps []*flow.Value) condition {
	var where clause
	for _, step := range steps {
		name := strings.ToLower(step.Name)
		if _, test, ok := strings.Cut(name, "where"); ok && step.Kind == flow.Call {
			where.add(strings.HasPrefix(name, "or"), r.knexFilter(test, step))
		} else if name == "modify" {
			builder := &flow.Value{Kind: flow.Parameter}
			if r.Invoke(step.Item(0), append([]*flow.Value{builder}, step.Items[min(1, len(step.Items)):]...)...) == nil {
				where.add(false, r.unknown(step))
			}
			where.add(false, r.knexWhere(r.grow(builder, knexBuilder).steps))
		}
	}
	return where.condition()
}

// knexFilter reads one step, whose method's name has test after "where".
func (r *Reader) knexFilter(test string, step *flow.Value) condition {
	first := step.Item(0)
	switch {
	case strings.HasPrefix(test, "not"):
		return not(other())
	case test == "raw":
		return r.fragment(first, step.Items[min(1, len(step.Items)):])
	case test == "exists":
		return r.unknown(step)
	case r.Resolve(first).Is(flow.Function):
		return r.group(first, knexBuilder, r.knexWhere)
	case test == "" && len(step.Items) == 1:
		return r.every(r.equalities, first)
	case test == "":
		return r.triple(step.Items)
	}
	name, ok := r.Constant(first)
	if !ok {
		return r.unknown(step)
	}
	return spelled(column(name), strings.Replace(test, "null", "is", 1), r.operand(step.Item(1)))
}

// triple reads the arguments (column, value) or (column, operator, value).
func (r *Reader) triple(arguments []*flow.Value) condition {
	if len(arguments) < 2 {
		return r.unknown(nil)
	}
	name, ok := r.Constant(arguments[0])
	operator, value := "=", arguments[len(arguments)-1]
	if len(arguments) > 2 {
		operator, _ = r.Constant(arguments[1])
	}
	switch {
	case !ok:
		return r.unknown(arguments[0])
	case value.Is(flow.Call) && (value.Name == "ref" || value.Name == "raw" && len(value.Items) == 1):
		reference, _ := r.Constant(value.Item(0))
		return spelled(column(name), operator, column(reference))
	}
	return spelled(column(name), operator, r.operand(value))
}

// joinOn reads the two columns of a join, or the callback that compares them.
func (r *Reader) joinOn(arguments []*flow.Value) condition {
	if len(arguments) > 1 {
		left, _ := r.Constant(arguments[0])
		right, _ := r.Constant(arguments[len(arguments)-1])
		return spelled(column(left), "=", column(right))
	}
	if len(arguments) == 0 {
		return nil
	}
	return r.group(arguments[0], vocabulary{}, func(steps []*flow.Value) condition {
		var on clause
		for _, step := range steps {
			if step.Kind != flow.Call || len(step.Items) < 2 {
				continue
			}
			if last := step.Items[len(step.Items)-1]; last.Kind == flow.String && strings.Contains(last.Name, ".") {
				on.add(step.Name == "orOn", r.joinOn(step.Items))
			} else {
				on.add(step.Name == "orOn", r.triple(step.Items))
			}
		}
		return on.condition()
	})
}
