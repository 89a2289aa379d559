package judge

import (
	"cmp"
	"path"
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
	value   *flow.Value // nil for a route's parameter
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
	for _, mention := range j.mentions().byTrace[frame.Trace] {
		if mention.reaches(at, variables[mention.root]) {
			found = append(found, mention.Tenant)
		}
	}
	for _, mention := range j.mentions().ofContexts {
		if holder := variables[mention.root]; holder != nil && isContext(mention.root, holder) && mention.context == contextOf(holder.Root()) {
			found = append(found, mention.Tenant)
		}
	}
	found = append(found, j.inRoute(frame)...)
	slices.SortStableFunc(found, func(a, b Tenant) int { return cmp.Compare(b.usefulness(), a.usefulness()) })
	return found
}

func (t Tenant) usefulness() int {
	score := 2 * int(t.form)
	if t.trusted {
		score += 10
	}
	if !strings.Contains(t.Expression, ".") {
		score++
	}
	return score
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
		return []Tenant{{variable.Name, noun, how, j.isTrusted(v), v}}
	case !v.Root().Is(flow.Parameter) || v.Kind == flow.Call || j.isRow(v) && !isSomeUser(v):
		return nil
	}
	var found []Tenant
	for _, field := range j.Fields(v) {
		if j.File.Language == flow.Python && v.ReceiverClass() != "" && !strings.Contains(j.File.Source, variable.Name+"."+field.Text) {
			continue // a field of a form or a serializer, which is no attribute
		}
		member := &flow.Value{Kind: flow.Member, Of: v, Name: field.Text}
		if noun, how := j.nouns.read(field.Text); how == asID || how == asObject && isContext(variable.Name, v) && v.ReceiverClass() == "" {
			found = append(found, Tenant{variable.Name + "." + field.Text, noun, how, j.isTrusted(member), member})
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

var routeParameter = regexp.MustCompile(`(?:/:|/\{|/\[|/<(?:\w+:)?)(\w+)`)

// inRoute returns the tenants that the route of a handler names: in the call that
// registers it, in its decorators, or in its file's path.
func (j *Judge) inRoute(frame *flow.Frame) []Tenant {
	var routes []string
	if base := path.Base(j.File.Path); strings.HasPrefix(base, "route.") || strings.HasPrefix(base, "page.") || strings.HasPrefix(base, "+") {
		routes = append(routes, "/"+j.File.Path)
	}
	for ; frame != nil; frame = frame.Parent {
		candidates := slices.Clone(frame.Node.Decorators)
		if frame.Taker != nil {
			candidates = append(candidates, frame.Taker)
		}
		for _, call := range candidates {
			if call.Item(0).Is(code.String) {
				routes = append(routes, call.Item(0).Text)
			}
		}
	}
	var found []Tenant
	for _, match := range routeParameter.FindAllStringSubmatch("/"+strings.Join(routes, "/"), -1) {
		if noun, how := j.nouns.read(match[1]); how != noTenant {
			found = append(found, Tenant{Expression: "the route's " + match[1], noun: noun, form: asSlug})
		}
	}
	return found
}
