package tenant

import (
	"cmp"
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/analyzers/internal/tenant/verdict"
	"github.com/duda/duda/internal/model/finding"
	"github.com/duda/duda/rules"
)

// repair gives a finding the edits that add the tenant's filter, or says what is in the way.
func (a *analysis) repair(f *finding.Finding, judge *verdict.Judge, q *verdict.Query, at spot) {
	missing := q.Missing
	if q.Rule != verdict.QueryRule || missing.Column.Name == "" {
		return
	}
	if missing.Value == "" {
		f.Obstacle = "the function has no one tenant that is trusted and surely there"
		if tenant, frame := judge.TenantOfCaller(q); frame != nil && q.TenantInReach == "" {
			call := a.step(spot{frame.Caller.File, frame.Call}, "")
			f.Suggestion = "pass " + tenant + " to " + cmp.Or(frame.Name, "the function") + " at " + call.String() + ", and filter by " + missing.Column.Name
		}
		return
	}
	if q.Level == rules.Note {
		return
	}
	judge.Enter(q)
	if f.Obstacle = judge.Obstacle(q.Site, missing); f.Obstacle != "" && f.Obstacle != library.NoPlace {
		return
	}
	f.Suggestion = "add the filter " + missing.Column.Name + " = " + missing.Value
	var edits []finding.Edit
	if f.Obstacle == "" && at.node == q.At.Node {
		edits = q.Repair(missing)
	}
	if len(edits) == 0 {
		f.Obstacle = library.NoPlace
		return
	}
	f.Fix = &finding.Fix{
		Kind: "tenant-filter", Variant: q.Library + " " + actionNames[q.Action],
		Title: "filter " + missing.Table.Name + " by " + missing.Column.Name, Edits: edits,
	}
}

// agree makes a finding stand for another way to its query too. An edit changes the query
// for all who reach it, so it is kept only if each way asks for the same one.
func agree(f *finding.Finding, other finding.Finding) {
	for _, form := range other.Forms {
		if i, known := slices.BinarySearch(f.Forms, form); !known {
			f.Forms = slices.Insert(slices.Clone(f.Forms), i, form)
		}
	}
	if f.Fix != nil && (other.Fix == nil || !slices.Equal(f.Fix.Edits, other.Fix.Edits)) {
		f.Fix, f.Obstacle = nil, cmp.Or(other.Obstacle, "other callers reach the query too, and the filter may be wrong for them")
	}
}

// spareGenerics drops the repairs of code that queries several tables, since one edit would filter them all.
func spareGenerics(ways map[queryKey][]way) {
	tables := map[queryKey]int{}
	for key := range ways {
		key.table = ""
		tables[key]++
	}
	for key, list := range ways {
		key.table = ""
		for _, w := range list {
			if tables[key] > 1 && w.finding.Fix != nil {
				w.finding.Fix, w.finding.Obstacle = nil, library.Generic
			}
		}
	}
}
