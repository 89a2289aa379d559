package judge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// A mention is a place where the file reads a tenant out of something else.
type mention struct {
	Tenant
	root    string // the variable that it is read from; empty for a global
	context context
}

// A context tells which parameters hold the same kind of thing.
type context struct {
	class                       *code.Node
	wrapper, receiver, declared string
}

func contextOf(parameter *flow.Value) context {
	if parameter.Region == nil {
		return context{}
	}
	frame := parameter.Region.Frame
	kind := context{class: frame.Class, wrapper: frame.Wrapper, receiver: receiverOf(frame)}
	if parameter.Type != nil {
		kind.declared = parameter.File.Text(parameter.Type)
	}
	return kind
}

// mentions holds those of a file, each spelling once.
type mentions struct {
	byTrace map[*flow.Trace][]mention
	// ofContexts are open to every function that takes the same kind of context.
	ofContexts []mention
}

func (j *Judge) mentions() *mentions {
	if j.mentioned != nil {
		return j.mentioned
	}
	all := &mentions{byTrace: map[*flow.Trace][]mention{}}
	j.mentioned = all
	for _, trace := range j.traces {
		for _, v := range slices.Concat(trace.Reads, trace.Calls) {
			found, ok := j.mentionAt(v)
			if !ok {
				continue
			}
			if !slices.ContainsFunc(all.byTrace[trace], func(m mention) bool {
				return m.Expression == found.Expression && m.value.Region.Frame == v.Region.Frame
			}) {
				all.byTrace[trace] = append(all.byTrace[trace], found)
			}
			given := v.Find(func(v *flow.Value) bool { return v.Kind == flow.Parameter }, nil)
			if given == nil || v.Has(func(v *flow.Value) bool { return requestWords.has(v.Name) }) {
				continue // what a request holds differs from route to route
			}
			found.context = contextOf(given)
			found.trusted = found.trusted && !strings.ContainsAny(found.Expression, `"'`) // another caller may not set that key
			if !slices.ContainsFunc(all.ofContexts, func(m mention) bool { return m.Expression == found.Expression && m.context == found.context }) {
				all.ofContexts = append(all.ofContexts, found)
			}
		}
	}
	return all
}

func (j *Judge) mentionAt(v *flow.Value) (mention, bool) {
	if v.Kind == flow.Text || v.Node.Kind == code.Pair || j.rows[v] != nil || len(v.Items) > 1 || v.Kind == flow.Call && core(v) != v {
		return mention{}, false
	}
	unlabelled := *v
	unlabelled.Label = ""
	j.Renew()
	noun, how := j.tenantIn(&unlabelled)
	root := rootVariable(v)
	if how == noTenant || !j.isGiven(v) || j.isHandle(v) || root == "" && v.Has(func(v *flow.Value) bool { return j.rows[v] != nil }) {
		return mention{}, false
	}
	return mention{Tenant: Tenant{v.Source(), noun, how, j.isTrusted(v) && !needsUnpacking(v), v}, root: root}, true
}

// reaches reports whether a mention could be repeated at a call of the same
// function, where its variable has the given value.
func (m mention) reaches(at, holder *flow.Value) bool {
	if m.root != "" {
		return holder != nil && m.value.Has(func(v *flow.Value) bool { return v == holder })
	}
	for frame := at.Region.Frame; frame != nil; frame = frame.Parent {
		if frame == m.value.Region.Frame {
			return true
		}
	}
	return false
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

func receiverOf(frame *flow.Frame) string {
	if frame.Node.Kind != code.Function || frame.Node.Of == nil {
		return ""
	}
	return flow.TypeName(frame.Node.Of.Type)
}
