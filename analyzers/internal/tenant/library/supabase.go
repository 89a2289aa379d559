package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/sql"
)

var supabase = library{"", (*Reader).supabase, signs{marks: []string{".eq("}, leads: words("from from_ table")}}

var (
	supabaseTests   = words("eq neq in in_ is is_ gt gte lt lte like ilike contains containedBy overlaps textSearch")
	supabaseBuilder = vocabulary{filters: words("eq in match filter or"), terminals: words("execute")}
	supabaseVerbs   = words("select update delete insert upsert")
	supabaseActions = map[string]frontends.Action{
		"update": frontends.Update, "delete": frontends.Delete, "insert": frontends.Insert, "upsert": frontends.Insert,
	}
	supabaseStarts = words("from from_ table")
)

// supabase reads client.from("table").select().eq(column, value), in JavaScript and Python.
func (r *Reader) supabase(call *flow.Value) []*Site {
	if call.Kind != flow.Call || !supabaseStarts[call.Name] || call.Of == nil || call.Of.Name == "storage" || !has(call.Next, supabaseVerbs) {
		return nil
	}
	source, ok := r.namedSource(call.Item(0))
	if !ok {
		return nil
	}
	g := r.grow(call, supabaseBuilder)
	if slices.ContainsFunc(g.steps, func(step *flow.Value) bool { return strings.HasPrefix(step.Name, "where") }) {
		return nil // Knex has the same start
	}
	query := &frontends.Query{Action: action(g.steps, supabaseActions), Sources: []frontends.Source{source}, Where: r.unseen(g, g.steps)}
	for _, step := range g.steps {
		query.Where = and(query.Where, r.supabaseFilter(step))
	}
	return []*Site{{At: call, Query: query, Steps: g.steps, Client: call.Of, Throws: has(g.steps, words("throwOnError")),
		Repair: func(filter Filter) edits {
			local := r.sameExpression(call, g.steps)
			if len(local) < 2 || strings.Contains(strings.ToLower(call.Of.Name), "knex") {
				return nil
			}
			return r.narrow(local[1], g.steps, narrowing{filters: supabaseTests, call: fmt.Sprintf("eq(%q, %s)", filter.Column.Name, filter.Value)})
		}}}
}

func (r *Reader) supabaseFilter(step *flow.Value) condition {
	switch step.Name {
	case "match":
		return r.every(r.equalities, step.Item(0))
	case "not":
		return not(other())
	case "or", "or_":
		return r.postgrest(r.render(step.Item(0), 0).text, frontends.Or)
	}
	operator, value := step.Name, step.Item(1)
	if step.Name == "filter" {
		operator, _ = r.Constant(step.Item(1))
		value = step.Item(2)
	} else if !supabaseTests[step.Name] {
		return nil
	}
	name, ok := r.Constant(step.Item(0))
	if !ok {
		return r.unknown(step)
	}
	left := column(name)
	if left.Source != "" { // a column of an embedded table
		left.Source, left.Path = "", []string{left.Source}
	}
	return spelled(left, operator, r.operand(value))
}

// postgrest reads filters such as "state.eq.new,and(org_id.eq.1,total.gt.0)".
func (r *Reader) postgrest(filters string, kind frontends.ConditionKind) condition {
	var parts []condition
	depth, start := 0, 0
	for at, c := range filters + "," {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, r.postgrestFilter(strings.TrimSpace(filters[start:at]))), at+1
		}
	}
	return combine(kind, parts)
}

func (r *Reader) postgrestFilter(filter string) condition {
	const longest = 2000 // bounds the nesting
	for prefix, kind := range map[string]frontends.ConditionKind{"and(": frontends.And, "or(": frontends.Or} {
		if inner, ok := strings.CutPrefix(filter, prefix); ok && len(filter) < longest {
			return r.postgrest(strings.TrimSuffix(inner, ")"), kind)
		}
	}
	parts := strings.SplitN(filter, ".", 3)
	if len(parts) < 3 {
		return r.unknown(nil)
	}
	right := frontends.Operand{Kind: frontends.Literal, Name: parts[2]}
	if parsed, err := sql.ParseCondition("x = " + strings.Trim(parts[2], "()")); err == nil && parsed != nil && parsed.Right.Kind == frontends.CodeValue {
		right = parsed.Right
	}
	return spelled(column(parts[0]), parts[1], right)
}
