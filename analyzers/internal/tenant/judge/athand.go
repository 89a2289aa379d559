package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

// A Tenant is a value at hand that says which tenant the code works for.
type Tenant struct {
	// Expression is how the code would spell it there.
	Expression string
	noun       string
	form       form
	// trusted is set if the value is surely there, and not simply what a request claims.
	trusted bool
}

// atHand lists the tenants that are available at a call, the most useful first.
func (j *Judge) atHand(at *flow.Value) []Tenant {
	variables := map[string]*flow.Value{}
	var found []Tenant
	for _, variable := range at.Variables() {
		variables[variable.Name] = variable.Value
		found = append(found, j.inVariable(variable)...)
	}
	frame := at.Region.Frame
	for _, mention := range j.mentions() {
		holder := variables[mention.root]
		_, isGlobal := j.Origin(mention.value)
		switch there := mention.value.Region.Frame; {
		case holder != nil && mention.value.Has(func(v *flow.Value) bool { return v == holder }) && there.Trace == frame.Trace:
		case isGlobal && mention.root == "" && there.Trace == frame.Trace && at.Region.Within(outermost(mention.value.Region, there)) &&
			!mention.value.Has(func(v *flow.Value) bool { return j.rows[v] != nil }):
		case holder != nil && isContext(mention.root, holder) && mention.appliesTo(holder.Root()):
		default:
			continue
		}
		found = append(found, mention.Tenant)
	}
	slices.SortStableFunc(found, func(a, b Tenant) int { return cmp.Compare(b.usefulness(), a.usefulness()) })
	return found
}

func (t Tenant) usefulness() int {
	if t.trusted {
		return 10 + int(t.form)
	}
	return int(t.form)
}

// outermost returns the region of a whole function.
func outermost(region *flow.Region, frame *flow.Frame) *flow.Region {
	for region.Parent != nil && region.Parent.Frame == frame {
		region = region.Parent
	}
	return region
}

// inVariable returns the tenant that a variable is, or that its declared type holds.
func (j *Judge) inVariable(variable *flow.Variable) []Tenant {
	v := variable.Value
	noun, how := j.nouns.read(variable.Name)
	if how == noTenant {
		noun, how = j.tenantIn(v)
	}
	switch {
	case v.Kind == flow.Function || !j.isGiven(v):
		return nil
	case how != noTenant:
		return []Tenant{{variable.Name, noun, how, j.isTrusted(v)}}
	case !v.Root().Is(flow.Parameter) || v.Kind == flow.Call || j.isRow(v) && !isSomeUser(v):
		return nil
	}
	var found []Tenant
	for _, field := range j.Fields(v) {
		member := &flow.Value{Kind: flow.Member, Of: v, Name: field.Text}
		if noun, how := j.nouns.read(field.Text); how == asID || how == asObject && isContext(variable.Name, v) && v.ReceiverClass() == "" {
			found = append(found, Tenant{variable.Name + "." + field.Text, noun, how, j.isTrusted(member)})
		}
	}
	return found
}

// isGiven reports whether a value reaches the function from its caller or its
// context, and is not what some query found out.
func (j *Judge) isGiven(v *flow.Value) bool {
	for range 50 {
		switch v = core(v); {
		case v == nil:
			return false
		case j.rows[v] != nil:
			return j.rows[v].ofTenants && j.takes(v, j.isGiven)
		case v.Kind == flow.Parameter:
			return true
		case v.Kind == flow.Global:
			return sessionWords.occursIn(v.Name) || isCurrentUser(v) || j.nouns.isCurrent(v.Name)
		case v.Kind == flow.Choice || v.Kind == flow.Operation:
			v = v.Item(0)
		case v.Kind == flow.Member && v.Of.Root().Is(flow.Parameter) && j.originOf(v.Of) == fromRow && !j.isTenant(v.Of) && !isSomeUser(v.Of):
			return false
		case v.Kind == flow.Member || v.Kind == flow.Element && v.Item(0).Is(flow.String) || v.Kind == flow.Object && v.Base != nil:
			v = cmp.Or(v.Base, v.Of)
		case v.Kind == flow.Call:
			if j.takes(v, func(argument *flow.Value) bool { return argument.Kind == flow.Member && j.rows[argument.Of] != nil }) {
				return false
			}
			return j.originOfCall(v) == fromCaller && v.Node.Text != "new" || j.isTenant(&flow.Value{Kind: flow.Member, Name: nameOf(v)}) ||
				sessionWords.occursIn(v.Name) || isCurrentUser(v) || words("params headers").occursIn(v.Name)
		default:
			return v.Kind == flow.Object && j.originOf(v) == fromCaller
		}
	}
	return false
}

// isCurrent reports whether a name is that of a context variable, such as current_org.
func (n *Nouns) isCurrent(name string) bool {
	_, how := n.read(name)
	return how != noTenant && strings.HasPrefix(strings.ToLower(name), "current")
}

// optional matches a declaration or an expression that allows for no value.
var optional = regexp.MustCompile(`\?|\b(undefined|null|None|Optional)\b|\*(string|u?int|uuid)`)

// isTrusted reports whether a repair may filter by a value.
func (j *Judge) isTrusted(v *flow.Value) bool {
	for ; v != nil; v = v.Of {
		if v.Kind == flow.Choice || v.Kind == flow.Operation || v.Kind == flow.Object && v.Base == nil {
			return false
		}
		if v.Kind == flow.Call && core(v) != v {
			return j.isTrusted(core(v))
		}
		declaration := v.Source()
		if v.Kind == flow.Member {
			if file, field := j.FieldDeclaration(v); field != nil {
				declaration += file.Text(field)
			}
		} else if v.Kind == flow.Parameter && v.Type.Is(code.Class) || v.Kind == flow.Parameter && v.Name == "" || v.Kind == flow.Call {
			declaration = "" // what is optional there may be another field
		}
		if optional.MatchString(declaration) || j.isFromRequest(v) {
			return false
		}
	}
	return true
}

func (j *Judge) isFromRequest(v *flow.Value) bool {
	switch {
	case v.Kind == flow.Parameter && v.Node.Is(code.Variable):
		marked := func(n *code.Node) bool { return n != nil && requestWords.occursIn(n.LastName()) && n.Kind == code.Call }
		if marked(v.Node.Value) || slices.ContainsFunc(v.Node.Decorators, marked) {
			return true
		}
		return requestWords.occursIn(v.Name) && !words("params args").has(v.Name) || v.Name == "req" && j.File.Language == flow.Go
	case v.Kind == flow.Call && j.rows[v] == nil:
		return requestWords.occursIn(v.Name) || parserWords.occursIn(v.Name) && !fetchWords.occursIn(v.Name) && j.takes(v, func(v *flow.Value) bool { return j.originOf(v) == fromCaller })
	}
	return v.Kind == flow.Member && (requestWords.occursIn(v.Name) || v.Name == "GET" || v.Name == "META" || v.Name == "Msg")
}

// A mention is a place where the file reads a tenant out of something else.
type mention struct {
	Tenant
	value *flow.Value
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
				j.mentioned = append(j.mentioned, mention{Tenant{v.Source(), noun, how, trusted}, v, rootVariable(v), given})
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
