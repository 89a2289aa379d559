package verdict

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/internal/base/text"
)

// returned reads the fact that a call has come back without throwing.
func (j *Judge) returned(known *knowledge, call *flow.Value) *knowledge {
	if known = j.bind(known, call); !known.identified && call.Kind == flow.Call && j.demandsSignIn(call) {
		known = identified(known)
	}
	if forms := j.ends[call]; forms != nil {
		for _, q := range forms {
			if q.Query != nil && j.confinement(q, j.both(j.before(q), known)).grade < bySecret {
				known = known.changed(func(k *knowledge) { k.pending = k.pending.with(q.index) })
			}
		}
		if q := forms[0]; q.Throws && call.File.Language != flow.Go && !q.reportsErrors() {
			return j.find(known, q, false)
		}
		return known
	}
	switch {
	case call.Kind != flow.Call || call.Name == flow.Store || j.rows[call] != nil:
		return known
	case isListed(call, j.policy.OperatorChecks):
		return j.admitOperator(known)
	case isListed(call, j.policy.Checks):
		return j.proveArguments(known, call)
	case len(call.Items) == 0 || call.Followed || isReporting(call) && !call.Skipped || j.originOfAll(call.Items, known).trust <= trusted:
		return known
	case j.signsIn(call):
		return j.verified(known, call.Items...)
	case call.Name == "throwUnlessCan":
		return j.ability(known, call)
	case call.File.Language == flow.Python && (call.Name == "get" || call.Name == "aget") && call.Keyword("default") == nil && call.Items[0].Kind == flow.Pair:
		return j.lookedUp(known, call)
	case j.mayCheck(call, known):
		return j.doubt(known, &flow.Value{Kind: flow.List, Items: call.Items})
	}
	return known
}

func (j *Judge) admitOperator(known *knowledge) *knowledge {
	if here := j.here; known.operator == nil {
		return known.changed(func(k *knowledge) { k.operator = &here })
	}
	return known
}

func (j *Judge) proveArguments(known *knowledge, call *flow.Value) *knowledge {
	for _, argument := range call.Items {
		for _, leaf := range j.leavesOf(argument, 0) {
			known = j.prove(known, leaf)
		}
	}
	return known
}

// lookedUp proves what was found in a trusted collection.
func (j *Judge) lookedUp(known *knowledge, call *flow.Value) *knowledge {
	for step := call; step.Is(flow.Call) && lookups[step.Name] && step.Of != nil; step = step.Of.Plain() {
		if collection := j.originOf(step.Of, known); collection.trust == trusted && collection.marks&(fromSession|fromProof) != 0 && !j.isCarrier(step.Of) {
			known = j.proveArguments(known, step)
		}
	}
	return known
}

// mayCheck reports whether a call that cannot be read is given both who asks and what for, and may refuse by throwing.
func (j *Judge) mayCheck(call *flow.Value, known *knowledge) bool {
	if call.Skipped || j.isUnresolved(call) {
		return true
	}
	const mostGiven = 6 // a check is told who asks, what for and on what
	isIdle := !call.Discarded && call.File.Language != flow.Go || len(j.leavesOf(&flow.Value{Kind: flow.List, Items: call.Items}, 0)) > mostGiven
	if j.Renew(); isIdle || j.FillsCache(call) || j.isTransparent(call) || j.rowOf(call.Of) != nil {
		return false
	}
	return !j.isPartOfQuery(call) && j.originOfAll(append(slices.Clone(call.Items), call.Of), known).marks&fromSession != 0 && !j.isResponse(call)
}

// isUnresolved reports whether a call seems to be of a method of the project's, which could not be found.
func (j *Judge) isUnresolved(call *flow.Value) bool {
	return call.Of != nil && len(text.WordsOfName(call.Name)) > 1 && j.MayBeMethod(call.Name) && j.rowOf(call.Of) == nil &&
		!j.isPartOfQuery(call) && j.library(call) == "" && !j.isTransparent(call)
}

// isPartOfQuery reports whether a call's result goes into a query, as and(eq(...)) does.
func (j *Judge) isPartOfQuery(call *flow.Value) bool {
	if j.filterParts == nil {
		j.filterParts = map[*flow.Value]bool{}
		var mark func(*flow.Value, int)
		mark = func(v *flow.Value, depth int) {
			if v == nil || j.filterParts[v] || depth > 10 || v.Kind == flow.Member || v.Kind == flow.Parameter {
				return
			}
			j.filterParts[v] = true
			for _, item := range v.Items {
				mark(item, depth+1)
			}
			mark(v.Of, depth+1)
			mark(v.Result(), depth+1)
		}
		for step := range j.rows {
			mark(step, 0)
		}
	}
	return j.filterParts[call]
}

// verified trusts the request's data that went into a signature which was checked.
func (j *Judge) verified(known *knowledge, values ...*flow.Value) *knowledge {
	var inputs []*flow.Value
	for _, v := range values {
		v.Find(func(part *flow.Value) bool {
			inputs = append(inputs, part)
			for _, step := range part.Next { // mac.Write(body)
				if step.Name == "Write" || step.Name == "update" {
					inputs = append(inputs, step.Items...)
				}
			}
			return false
		}, func(part *flow.Value) bool {
			return j.rows[part] != nil || j.isCarrier(part.Of) || part.Of != nil && part.Of.Role == flow.Input || j.picksField(part, known)
		})
	}
	for _, input := range inputs {
		if j.effort += 20; !j.affords() {
			break
		}
		o := j.originOf(input, known)
		if here := j.here; o.trust == chosen && known.signed == nil && j.signsBody(input, o, values) {
			known = known.changed(func(k *knowledge) { k.signed = &here })
		}
		if q := j.rows[input]; q != nil && o.trust > trusted { // a password, or a secret of the row's own
			known = j.clear(known, q, true)
		} else if input.Kind != flow.Object {
			known = j.prove(known, input)
		}
	}
	return known
}

// signsBody reports whether an input to a check is the request's whole body, or the header that holds its signature.
func (j *Judge) signsBody(input *flow.Value, o origin, values []*flow.Value) bool {
	name := input.Name
	if input.Kind == flow.Call && input.Item(0).Is(flow.String) {
		name = input.Items[0].Name
	}
	return o.marks == fromHeader && words("signature").OccursIn(name) ||
		j.isWholeBody(input) && slices.ContainsFunc(values, func(v *flow.Value) bool { return j.spells(v, input) })
}

// picksField reports whether a value is one field of the request's data. A signature on it says nothing of the others.
func (j *Judge) picksField(v *flow.Value, known *knowledge) bool {
	if v.Of == nil || v.Kind != flow.Member && (v.Kind != flow.Call || v.Name != "get" && v.Name != "Get") {
		return false
	}
	whole := j.originOf(v.Of, known)
	return whole.trust == chosen && whole.marks&fromRow == 0
}

func (j *Judge) isWholeBody(v *flow.Value) bool {
	return j.isCarrier(v.Of) && words("body Body rawBody text data get_data arrayBuffer json read")[v.Name]
}

// spells reports whether all of a request's body goes into a value, and not just a field of it.
func (j *Judge) spells(v, body *flow.Value) bool {
	isField := func(part *flow.Value) bool {
		return part != body && part.Kind == flow.Member && part.Of.Has(func(of *flow.Value) bool { return of == body })
	}
	return v.Find(func(part *flow.Value) bool {
		return part == body || slices.ContainsFunc(part.Next, func(step *flow.Value) bool {
			return step.Name == "Write" && step.Item(0).Has(func(given *flow.Value) bool { return given == body })
		})
	}, isField) != nil
}
