package judge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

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

// mayBeAbsent reports whether a function asks if it has a tenant at all, and may
// come to a call without one.
func mayBeAbsent(tenant Tenant, at *flow.Value) bool {
	asked := false
	for _, arm := range at.Region.Frame.Trace.Branches {
		if arm.Condition == nil {
			continue
		}
		test := strings.Trim(at.File.Text(arm.Node.Of), "() ")
		denied := test == "!"+tenant.Expression || test == "not "+tenant.Expression
		if !denied && test != tenant.Expression {
			continue
		}
		inside, hasTenant := at.Region.Within(arm), arm.Otherwise == denied
		if hasTenant && inside || !hasTenant && !inside && arm.Exits && arm.Order < at.Order {
			return false
		}
		asked = true
	}
	return asked
}
