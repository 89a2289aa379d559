package tenant

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/verdict"
	"github.com/duda/duda/internal/model/finding"
	"github.com/duda/duda/rules"
)

func (a *analysis) cacheFinding(judge *verdict.Judge, leak verdict.CacheLeak, trace *flow.Trace) finding.Finding {
	tenant, key, at := verdict.Spelling(leak.Tenant), "its key", spot{leak.At.File, leak.At.Node}
	if len(leak.Key) > 0 {
		key = "the key " + verdict.Spelling(leak.Key[0])
		for frame := leak.At.Frame; frame.Call != nil && leak.Key[0].Frame != frame && spellsIn(frame.Caller, leak.Key[0]); frame = frame.Caller {
			at = spot{frame.Caller.File, frame.Call} // the project's own wrapper was given the key
		}
	}
	f := a.findingAt(cacheKeyRule, at, rules.Error)
	f.Message = "the cached value depends on " + tenant + " and " + key + " does not, so one tenant is served another's"
	f.Suggestion = "put " + tenant + " into the key, wherever it is read, written or cleared"
	f.Identity = functionAt(at) + " " + key
	if leak.TenantInReach == "" || at.node != leak.At.Node {
		return f
	}
	judge.File = at.file
	var edits []finding.Edit
	for _, use := range judge.KeyUses(leak.CacheWrite, trace) {
		change := judge.AddToKey(use, leak.TenantInReach)
		if change == nil {
			return f
		}
		edits = append(edits, slices.DeleteFunc(change, func(edit finding.Edit) bool { return slices.Contains(edits, edit) })...)
	}
	if len(edits) > 0 {
		f.Fix = &finding.Fix{Kind: "cache-key", Title: "add the tenant to the key's uses in this file", Edits: edits}
	}
	return f
}

// spellsIn reports whether a frame, or one of its callers, made a value.
func spellsIn(frame *flow.Frame, v *flow.Value) bool {
	for ; frame != nil; frame = frame.Caller {
		if v.Frame == frame {
			return true
		}
	}
	return false
}
