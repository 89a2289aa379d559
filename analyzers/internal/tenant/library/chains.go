package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/text"
)

const (
	mostSteps = 400
	mostForms = 16
)

// A vocabulary describes a library's builder.
type vocabulary struct {
	// filters are the methods that narrow a query, and terminals those that run it.
	filters, terminals set
	// consumers are functions that take a builder as their first argument.
	consumers set
}

// A growth is everything that was made from one builder.
type growth struct {
	steps  []*flow.Value
	before map[*flow.Value][]*flow.Value
	// hidden are the steps that hand the builder to code which is not at hand.
	hidden map[*flow.Value]bool
}

// grow follows a builder through its methods, through the helpers that take it,
// and out to the callers in this file of the function that returns it.
func (r *Reader) grow(start *flow.Value, names vocabulary) *growth {
	g := &growth{steps: []*flow.Value{start}, before: map[*flow.Value][]*flow.Value{start: nil}, hidden: map[*flow.Value]bool{}}
	for i := 0; i < min(len(g.steps), mostSteps); i++ {
		step := g.steps[i]
		if step.Kind == flow.Call && names.terminals[step.Name] && !g.hidden[step] {
			continue
		}
		var next []*flow.Value
		for _, taker := range step.PassedTo {
			switch {
			case names.consumers[taker.Name]:
				next = append(next, taker)
			case IsAwaited(step) || r.File.Language == flow.Python && isCapitalised(taker.Name) || names.filters[taker.Name]:
			case r.Expand(taker) == nil && mayNarrow(taker, names):
				next, g.hidden[taker] = append(next, taker), true
			}
		}
		for _, following := range slices.Concat(next, step.Next, r.continuations(step, names)) {
			if _, seen := g.before[following]; !seen {
				g.steps = append(g.steps, following)
			}
			g.before[following] = append(g.before[following], step)
		}
	}
	slices.SortStableFunc(g.steps, byOrder)
	return g
}

func byOrder(a, b *flow.Value) int { return cmp.Compare(a.Order, b.Order) }

func isCapitalised(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }

// IsAwaited reports whether a value is the result of a builder, not the builder.
func IsAwaited(v *flow.Value) bool {
	return v.Node != nil && strings.HasSuffix(v.File.Source[:v.Node.Span.Start], "await ")
}

var narrowingWords = words("scope scoped scopes filter filters apply restrict tenant accessible visible permitted authorize authorized")

// mayNarrow reports whether a function that takes a builder looks like it adds filters.
func mayNarrow(call *flow.Value, names vocabulary) bool {
	return slices.ContainsFunc(text.Words(call.Name), func(word string) bool { return narrowingWords[word] }) ||
		slices.ContainsFunc(call.Next, func(next *flow.Value) bool { return names.filters[next.Name] || names.terminals[next.Name] })
}

// continuations returns the filters that callers put on a returned builder, if all of them do.
func (r *Reader) continuations(step *flow.Value, names vocabulary) []*flow.Value {
	if !step.Returned || step.Region == nil || step.Region.Frame.Depth > 0 || step.Region.Frame.Name == "" {
		return nil
	}
	var next []*flow.Value
	for _, call := range r.calls[step.Region.Frame.Name] {
		if function := r.Function(call); function != nil && function.Node == step.Region.Frame.Node {
			if !slices.ContainsFunc(call.Next, func(next *flow.Value) bool { return names.filters[next.Name] }) {
				return nil
			}
			next = append(next, call.Next...)
		}
	}
	return next
}

// forms returns the runs of steps that end a builder whose methods return a new
// one. A filter whose result is thrown away does nothing there.
func (g *growth) forms(names vocabulary) [][]*flow.Value {
	idle := func(step *flow.Value) bool {
		return step.Discarded && step != g.steps[0] && names.filters[step.Name] && !names.terminals[step.Name]
	}
	continued := map[*flow.Value]bool{}
	for step, before := range g.before {
		for _, earlier := range before {
			continued[earlier] = continued[earlier] || !idle(step)
		}
	}
	var forms [][]*flow.Value
	for _, last := range g.steps {
		if continued[last] || idle(last) || len(forms) == mostForms {
			continue
		}
		form := []*flow.Value{last}
		for i := 0; i < len(form); i++ {
			for _, earlier := range g.before[form[i]] {
				if !slices.Contains(form, earlier) {
					form = append(form, earlier)
				}
			}
		}
		slices.SortStableFunc(form, byOrder)
		forms = append(forms, form)
	}
	return forms
}

// unseen returns an Unknown for each of the steps that is hidden.
func (r *Reader) unseen(g *growth, steps []*flow.Value) condition {
	var parts []condition
	for _, step := range steps {
		if g.hidden[step] {
			parts = append(parts, r.unknown(step))
		}
	}
	return and(parts...)
}

// receivers returns the calls of the given names that lead up to v, and what they start from.
func receivers(v *flow.Value, names set) (steps []*flow.Value, start *flow.Value) {
	for v = v.Plain(); v.Is(flow.Call) && names[v.Name]; v = v.Of.Plain() {
		steps = append(steps, v)
	}
	slices.Reverse(steps)
	return steps, v
}

// callback returns what a function yields, and the value that stands for its
// first parameter. Both are nil if the function is not at hand.
func (r *Reader) callback(function *flow.Value) (parameter, result *flow.Value) {
	if function = r.Follow(function); !function.Is(flow.Function) {
		return nil, nil
	}
	if function.Result() != nil {
		return function.Item(0), function.Result()
	}
	parameter = &flow.Value{Kind: flow.Parameter}
	return parameter, r.Invoke(function, parameter)
}

// group reads the filters that a callback puts on the builder it is given.
func (r *Reader) group(function *flow.Value, names vocabulary, read func([]*flow.Value) condition) condition {
	parameter, result := r.callback(function)
	switch {
	case result == nil || !r.Resolve(function).Is(flow.Function) && !r.Follow(function).Is(flow.Function):
		return r.unknown(function)
	case parameter == nil: // the builder is "this"
		var steps []*flow.Value
		for _, call := range r.Follow(function).Region.Frame.Trace.Calls {
			if call.Region.Frame.Node == r.Follow(function).Node && call.Root().Name == "this" {
				steps = append(steps, call)
			}
		}
		return read(steps)
	}
	g := r.grow(parameter, names)
	return and(read(g.steps), r.unseen(g, g.steps))
}

// has reports whether one of the steps has one of the names.
func has(steps []*flow.Value, names set) bool {
	return slices.ContainsFunc(steps, func(step *flow.Value) bool { return names[step.Name] })
}

// action returns what the last step to say so makes of a query.
func action(steps []*flow.Value, actions map[string]frontends.Action) frontends.Action {
	result := frontends.Read
	for _, step := range steps {
		if said, ok := actions[step.Name]; ok {
			result = said
		}
	}
	return result
}

// joinKind reads the kind of join from the name of its method.
func joinKind(method string) frontends.Join {
	switch method = strings.ToLower(method); {
	case strings.HasPrefix(method, "left"), strings.HasPrefix(method, "outer"):
		return frontends.LeftJoin
	case strings.HasPrefix(method, "right"):
		return frontends.RightJoin
	case strings.HasPrefix(method, "full"):
		return frontends.FullJoin
	}
	return frontends.InnerJoin
}

// namedSource reads "table", "namespace.table", "table as alias" or "table alias".
func (r *Reader) namedSource(v *flow.Value) (frontends.Source, bool) {
	if pair := v.Item(0); v.Is(flow.Object) && pair.Is(flow.Pair) { // {alias: "table"}
		source, ok := r.namedSource(pair.Of)
		source.Alias = pair.Name
		return source, ok
	}
	spelling, _ := r.Constant(v)
	parts := strings.Fields(strings.NewReplacer(`"`, "", "`", "").Replace(spelling))
	if len(parts) == 0 {
		return frontends.Source{Computed: true}, false
	}
	source := frontends.Source{Table: column(parts[0]).Name, Alias: column(parts[len(parts)-1]).Name}
	return source, r.Table(source.Table) != nil
}
