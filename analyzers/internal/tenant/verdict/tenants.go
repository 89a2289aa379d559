package verdict

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/internal/project/schema"
)

// A Tenant is an expression, in the function around a call, whose value is a trusted tenant's id.
type Tenant struct {
	Expression string
	// Name is the variable's or member's, which spells a tenant key.
	Name string
	// MayBeAbsent is set where the code tests for it, declares it optional, changes it or has not proved it.
	MayBeAbsent bool
	identity    int
}

// tenantsAt lists the trusted tenants that the code could name where a call is made.
// Names choose among trusted values here, and so decide repairs and levels but no verdict.
func (j *Judge) tenantsAt(call *flow.Value, known *knowledge) (tenants []Tenant) {
	if call.Frame == nil || call.Node == nil {
		return nil
	}
	variables := call.Variables()
	consider := func(expression, name string, v *flow.Value, isUnsure bool) {
		trust := j.originOf(v, known).trust
		isTrusted := trust == trusted || trust == constant && isPartOfResult(v)
		// Where nothing tells who asks, a tenant that is only claimed is in scope too.
		isInReach := isTrusted || trust == chosen && (j.point.Kind == entry.Function || !j.isSignedIn()) && expression == name
		if isInReach && !slices.ContainsFunc(tenants, func(t Tenant) bool { return t.Expression == expression }) {
			tenants = append(tenants, Tenant{expression, name, isUnsure || !isTrusted, j.identity(v)})
		}
	}
	for _, variable := range variables {
		name, v := variable.Name, variable.Value
		switch {
		case !j.Schema.IsKey(name):
		case isIDName(name):
			consider(name, name, v, variable.Reassigned() || j.mayBeAbsentAt(call, name, v))
		case v.Kind != flow.Literal:
			id := name + cmp.Or(map[string]string{flow.Go: ".ID"}[call.File.Language], ".id")
			hasID := j.rowOf(v) != nil || j.ModelOf(j.TypeOf(v)) != nil || strings.Contains(call.File.Text(call.Frame.Node), id)
			consider(id, name, j.Member(v, id[len(name)+1:]), !hasID || variable.Reassigned() || j.mayBeAbsentAt(call, name, v))
		}
	}
	for _, variable := range variables {
		j.Renew()
		for _, field := range j.Fields(variable.Value) {
			if j.Schema.IsKey(field.Text) && isIDName(field.Text) && j.rowOf(variable.Value) == nil && variable.Value.Kind != flow.Object && !variable.Reassigned() &&
				!optionalType.MatchString(j.ClassOfValue(variable.Value).File.Text(field)) {
				consider(variable.Name+"."+field.Text, field.Text, j.Member(variable.Value, field.Text), j.mayBeAbsentAt(call, variable.Name, variable.Value))
			}
		}
	}
	call.Frame.Node.Walk(func(n *code.Node) bool {
		if n.Kind == code.Member && j.Schema.IsKey(n.Text) && isIDName(n.Text) {
			if v := j.evaluate(n, variables); v != nil {
				consider(call.File.Text(n), n.Text, v, j.mayBeBroken(call, n, variables))
			}
		}
		return true
	})
	return tenants
}

// evaluate returns the value of a row of members that starts from a variable, or nil.
func (j *Judge) evaluate(n *code.Node, variables []*flow.Variable) *flow.Value {
	if n.Is(code.Member) {
		if of := j.evaluate(n.Of, variables); of != nil {
			j.Renew()
			return j.Member(of, n.Text)
		}
	}
	for _, variable := range variables {
		if n.Is(code.Name) && variable.Name == n.Text && !variable.Reassigned() {
			return variable.Value
		}
	}
	return nil
}

// mayBeBroken reports whether a row of members, or any value on the way along it, may be absent at a call.
func (j *Judge) mayBeBroken(call *flow.Value, n *code.Node, variables []*flow.Variable) bool {
	for ; n != nil; n = n.Of {
		v := j.evaluate(n, variables)
		if call.Facts.Say(v, true) == flow.Yes {
			return false
		} else if j.mayBeAbsentAt(call, call.File.Text(n), v) {
			return true
		}
	}
	return false
}

func (j *Judge) mayBeAbsentAt(call *flow.Value, spelled string, v *flow.Value) bool {
	if call.Facts.Say(v, true) == flow.Yes {
		return false
	}
	file, declaration := call.File, parameterNamed(call.Frame.Node, spelled)
	if v.Kind == flow.Member {
		file, declaration = j.FieldDeclaration(v)
	}
	isDeclaredOptional := declaration != nil && (declaration.Value.Is(code.Literal) && v.Kind != flow.Member || optionalType.MatchString(file.Text(declaration)))
	return isDeclaredOptional || strings.Contains(spelled, "?.") || v.IsOptional() || v.Cases != nil || isTestedIn(call.Frame.Node, call.File, spelled)
}

func parameterNamed(function *code.Node, name string) *code.Node {
	for _, parameter := range function.Items {
		if parameter.Text == name {
			return parameter
		}
	}
	return nil
}

var optionalType = regexp.MustCompile(`\?\s*:|\b(None|null|undefined|Optional)\b|\*(string|u?int|uuid)`)

// isTestedIn reports whether a function has a branch on an expression, and so expects it to be missing at times.
func isTestedIn(function *code.Node, file *flow.File, spelled string) (tested bool) {
	function.Walk(func(part *code.Node) bool {
		if part.Kind == code.If || part.Kind == code.Binary && part.Text == "&&" {
			condition := part.Of
			for condition.Is(code.Unary) || condition.Is(code.Binary) && (condition.Value.Is(code.Literal) || condition.Value.Is(code.String)) {
				condition = cmp.Or(condition.Of, condition.Value)
			}
			tested = tested || condition != nil && file.Text(condition) == spelled
		}
		return !tested
	})
	return tested
}

// offerTenant fills in the filter that a query lacks, and reports whether a tenant is at hand.
func (j *Judge) offerTenant(q *Query, known *knowledge) bool {
	table, tenants := q.Missing.Table, j.tenantsAt(q.At, known)
	if len(table.Keys) > 0 {
		q.Missing.Column, _ = table.Column(table.Keys[0])
		q.Missing.Column.Name = table.Keys[0]
	}
	for _, key := range table.Keys {
		fitting := slices.DeleteFunc(slices.Clone(tenants), func(t Tenant) bool { return t.MayBeAbsent || !namesKey(table, t.Name, key) })
		// Of two tenants, only the author knows which is meant.
		if len(fitting) > 0 && q.Fault != MayBeDropped && !slices.ContainsFunc(fitting, func(t Tenant) bool { return t.identity != fitting[0].identity }) {
			q.Missing.Column, _ = table.Column(key)
			q.Missing.Column.Name, q.Missing.Value = key, fitting[0].Expression
			break
		}
	}
	if len(tenants) > 0 {
		q.TenantInReach = tenants[0].Expression
	}
	return len(tenants) > 0 || j.point.Kind == entry.Function && j.isTenantInScope(q.At)
}

// isTenantInScope reports whether a function could name a tenant, trusted or not: in its
// code, or as a field of one of its variables.
func (j *Judge) isTenantInScope(call *flow.Value) bool {
	if call.Frame == nil {
		return false
	}
	found := call.Frame.Node.Has(func(n *code.Node) bool {
		return (n.Kind == code.Member || n.Kind == code.String || n.Kind == code.Variable) && j.Schema.IsKey(n.Text) && !call.Node.Span.Contains(n.Span) &&
			n.Span.Start < call.Node.Span.Start && (n.Kind != code.Member || !j.IsModel(n.Of.LastName()))
	})
	for _, variable := range call.Variables() {
		for _, key := range j.Schema.Keys {
			j.Renew()
			found = found || j.rowOf(variable.Value) == nil && variable.Value.Kind != flow.Object && j.MayHold(variable.Value, key) == flow.Yes
		}
	}
	return found
}

func namesKey(table *schema.Table, name, key string) bool {
	column, _ := table.Column(name)
	return column.Name == key || schema.SameName(name, key) || schema.SameName(name+"id", key)
}

// TenantOfCaller spells the tenant that the nearest caller could pass for the filter that a
// query lacks, and returns the frame that this caller starts, or nil.
func (j *Judge) TenantOfCaller(q *Query) (string, *flow.Frame) {
	for frame := q.At.Frame; frame != nil; frame = frame.Caller {
		if call := frame.Site(); call != nil {
			for _, tenant := range j.tenantsAt(call, j.before(q)) {
				if namesKey(q.Missing.Table, tenant.Name, q.Missing.Column.Name) {
					return tenant.Expression, frame
				}
			}
		}
	}
	return "", nil
}

// hasFoundTenant reports whether the request has been placed in a tenant before a query, by a row with a tenant's key.
func (j *Judge) hasFoundTenant(q *Query) bool {
	return j.isTenantInCaller(q) || slices.ContainsFunc(j.queries[:q.index], func(earlier *Query) bool {
		return earlier.Table != nil && earlier.Rule == "" && earlier.Verdict != tenancy.Unknown && !earlier.Table.IsUsers &&
			(earlier.Table.IsTenant || slices.ContainsFunc(j.keysOf(earlier), func(key comparison) bool { return j.isKey(key.target) }))
	})
}

func (j *Judge) isTenantInCaller(q *Query) bool {
	for frame := q.At.Frame; frame != nil; frame = frame.Caller {
		if call := frame.Site(); call != nil && len(j.tenantsAt(call, j.before(q))) > 0 {
			return true
		}
	}
	return false
}

// writesPastTenant reports whether a change goes by the request's id, though a caller has the tenant at hand.
// That caller knows its tenant for a reason, so no layer before it is likely to check the id.
func (j *Judge) writesPastTenant(q *Query) bool {
	return q.Action != frontends.Read && q.Fault == CallersID && j.isTenantInCaller(q)
}

// Forms returns the query's form, as the list that a finding holds.
func (j *Judge) Forms(q *Query) []string {
	j.Enter(q)
	return []string{j.Form(q.Site)}
}

// isPartOfResult reports whether a value is a member of what a call that cannot be read has returned, as of getSession().
func isPartOfResult(v *flow.Value) bool {
	return v.Is(flow.Member) && (v.Of.Plain().Is(flow.Call) || isPartOfResult(v.Of.Plain()))
}
