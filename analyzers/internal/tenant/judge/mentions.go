package judge

import (
	"regexp"
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// A mention is a place where the file reads a tenant out of something else.
type mention struct {
	Tenant
	root  string      // the variable that it is read from; empty for a global
	given *flow.Value // the parameter behind that variable
}

// mentions lists them for the whole file, since the functions that take the same
// context can all get at what one of them does.
func (j *Judge) mentions() []mention {
	if j.mentioned != nil {
		return j.mentioned
	}
	j.mentioned = []mention{}
	for _, trace := range j.traces {
		for _, v := range slices.Concat(trace.Reads, trace.Calls) {
			if v.Kind == flow.Text || v.Node.Kind == code.Pair || j.rows[v] != nil || len(v.Items) > 1 || v.Kind == flow.Call && core(v) != v {
				continue
			}
			unlabelled := *v
			unlabelled.Label = ""
			j.Renew()
			if noun, how := j.tenantIn(&unlabelled); how != noTenant && j.isGiven(v) && !j.isHandle(v) {
				trusted := j.isTrusted(v) && !needsUnpacking(v)
				given := v.Find(func(v *flow.Value) bool { return v.Kind == flow.Parameter && v.Region != nil }, nil)
				j.mentioned = append(j.mentioned, mention{Tenant{v.Source(), noun, how, trusted, v}, v, rootVariable(v), given})
			}
		}
	}
	return j.mentioned
}

// isHandle reports whether a value is named after the tenant because it gives
// access to the tenants' table, as prisma.org does.
func (j *Judge) isHandle(v *flow.Value) bool {
	return v.Kind == flow.Call && v.Item(0) != nil && !v.Item(0).Is(flow.String) && !isContext(nameOf(v.Item(0)), v.Item(0)) ||
		v.Kind == flow.Member && (slices.ContainsFunc(v.Next, func(next *flow.Value) bool { return core(next) == next }) || words("prisma db tx query client schema").has(v.Of.Name))
}

var severalResults = regexp.MustCompile(`, \w+ :?= $|await $`)

func needsUnpacking(v *flow.Value) bool {
	start := v.Node.Span.Start
	return v.Kind == flow.Call && severalResults.MatchString(v.File.Source[max(0, start-40):start])
}

// rootVariable returns the local name that an expression starts from, or that a
// function such as TenantOf(ctx) is given.
func rootVariable(v *flow.Value) string {
	n := v.Node
	if v.Kind == flow.Call && (v.Of == nil || v.Of.Kind == flow.Global) && !v.Item(0).Is(flow.String) {
		n = n.Item(0)
	} else if v.Root().Is(flow.Global) {
		return ""
	}
	for n.Is(code.Member) || n.Is(code.Call) || n.Is(code.Index) {
		n = n.Of
	}
	return n.LastName()
}

func isContext(name string, v *flow.Value) bool {
	return v.Root().Is(flow.Parameter) && (sessionWords.has(name) || name == "opts" || name == "r" || v.ReceiverClass() != "")
}

// appliesTo reports whether another function's parameter is the same kind of context.
func (m mention) appliesTo(parameter *flow.Value) bool {
	if m.given == nil || parameter.Region == nil || m.value.Has(func(v *flow.Value) bool { return requestWords.has(v.Name) }) {
		return false // what a request holds differs from route to route
	}
	typeOf := func(v *flow.Value) string {
		if v.Type == nil {
			return ""
		}
		return v.File.Text(v.Type)
	}
	a, b := m.given.Region.Frame, parameter.Region.Frame
	return a.Class == b.Class && a.Wrapper == b.Wrapper && receiverOf(a) == receiverOf(b) && typeOf(m.given) == typeOf(parameter)
}

func receiverOf(frame *flow.Frame) string {
	if frame.Node.Kind != code.Function || frame.Node.Of == nil {
		return ""
	}
	return flow.TypeName(frame.Node.Of.Type)
}
