package verdict

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
)

// isBypass reports whether a way does nothing after a test of the installation's settings,
// as where a check is skipped in development, while another way goes on from that test.
// No request can choose it, and an installation is taken to have its checks switched on.
func (j *Judge) isBypass(way *flow.Facts, ways []*flow.Facts) bool {
	const mostCalls = 6 // that log it
	for calls := 0; way != nil && way.Call != nil && calls < mostCalls && isReporting(way.Call); calls++ {
		way = way.Before
	}
	if way == nil || way.Test == nil || len(ways) < 2 || !j.isConfiguration(way.Test, 0) {
		return false
	}
	return slices.ContainsFunc(ways, func(other *flow.Facts) bool {
		if other != nil && other.Test != nil {
			return !j.isConfiguration(other.Test, 0)
		}
		return other != nil && (other.Call == nil || !isReporting(other.Call))
	})
}

// isConfiguration reports whether a value is made of constants and the environment alone.
func (j *Judge) isConfiguration(v *flow.Value, depth int) bool {
	const deepest = 6
	isFixed := func(part *flow.Value) bool {
		return part.Kind == flow.Literal || part.Kind == flow.String || j.isConfiguration(part, depth+1)
	}
	switch paths := flow.PathTest(v); {
	case depth > deepest:
		return false
	case paths != nil: // a list of public paths, which this route was not seen to be on
		return j.originOf(paths, nothingKnown).trust <= trusted
	case v.Kind == flow.Global:
		return v.Name == strings.ToUpper(v.Name) || depth == 0 && j.originOfGlobal(v).trust == constant
	case v.Kind == flow.Member:
		return settingWords.OccursIn(v.Of.Name) && j.originOf(v, nothingKnown).marks == 0 || v.Of.Kind == flow.Member && isFixed(v.Of)
	case v.Kind == flow.Call:
		return (settingWords.OccursIn(v.Name) || settingWords.OccursIn(nameOf(v.Of))) && j.originOf(v, nothingKnown).trust == constant
	}
	return (v.Kind == flow.Operation || v.Kind == flow.Choice) && !slices.ContainsFunc(v.Items, func(part *flow.Value) bool { return !isFixed(part) }) &&
		slices.ContainsFunc(v.Items, func(part *flow.Value) bool { return part.Kind != flow.Literal && part.Kind != flow.String })
}
