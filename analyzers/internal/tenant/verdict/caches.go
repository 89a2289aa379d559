package verdict

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends"
)

// A CacheLeak stores one tenant's data where the others will find it.
type CacheLeak struct {
	*library.CacheWrite
	// Tenant is the value that the entry depends on, and TenantInReach how the code around the write can name it, if it can.
	Tenant        *flow.Value
	TenantInReach string
}

// CacheLeaks returns the writes whose value depends on the tenant, and whose key does not.
func (j *Judge) CacheLeaks() (leaks []CacheLeak) {
	for _, call := range j.trace.Calls {
		if call.Kind != flow.Call || call.Node == nil || j.rows[call] != nil {
			continue
		}
		j.File = call.File
		write := j.CacheWrite(call)
		if write == nil || write.Value == nil {
			continue
		}
		known := j.knownAt(call.Facts)
		if tenant, choosers := j.dependence(write, known); tenant != nil && !j.separates(write, tenant, choosers, known) {
			leak := CacheLeak{CacheWrite: write, Tenant: tenant}
			if i := slices.IndexFunc(j.tenantsAt(call, known), func(t Tenant) bool { return !t.MayBeAbsent }); i >= 0 {
				leak.TenantInReach = j.tenantsAt(call, known)[i].Expression
			}
			leaks = append(leaks, leak)
		}
	}
	return leaks
}

var serializers = words("stringify dumps Marshal")

// dependence returns the tenant whose rows, or whose answer from elsewhere, go into
// a cached value, and the other ids that chose those rows.
func (j *Judge) dependence(write *library.CacheWrite, known *knowledge) (tenant *flow.Value, choosers []*flow.Value) {
	isGiven := func(v *flow.Value) bool { // the parameter of a cached function is part of its key
		root := v.Root()
		return j.originOf(v, known).trust != constant && (write.Cache != nil || root.Node == nil || root.File != write.At.File || !write.At.Node.Span.Contains(root.Node.Span))
	}
	write.Value.Find(func(v *flow.Value) bool {
		if q := j.rows[v]; q != nil && q.Action == frontends.Read {
			for _, key := range j.keysOf(q) {
				if j.isKey(key.target) && isGiven(key.value) {
					tenant = key.value
				} else if j.identifies(key.target) || key.isSecret() {
					choosers = append(choosers, key.value)
				}
			}
		} else if v.Kind == flow.Call && q == nil && v.ReceiverClass() == "" && !isConversion(v) && !serializers[v.Name] {
			for _, given := range j.leavesOf(&flow.Value{Kind: flow.List, Items: v.Items}, 0) {
				if (j.Schema.IsKey(given.Name) || isIDName(given.Name) && given.Kind == flow.Member && j.Schema.IsKey(given.Of.Name)) && isGiven(given) {
					tenant = given
				}
			}
		}
		return false
	}, func(v *flow.Value) bool { return j.rows[v] != nil || v.Kind == flow.Parameter })
	return tenant, choosers
}

// separates reports whether the key, or the cache itself, may differ between tenants.
func (j *Judge) separates(write *library.CacheWrite, tenant *flow.Value, choosers []*flow.Value, known *knowledge) bool {
	varies := func(part *flow.Value) bool {
		if part.Kind == flow.Literal || part.Kind == flow.String || part.Kind == flow.Global {
			return false
		}
		id := j.identity(part)
		if id == j.identity(tenant) || slices.ContainsFunc(choosers, func(chooser *flow.Value) bool { return j.identity(chooser) == id }) {
			return true
		}
		o := j.originOf(part, known)
		isWhole := part.Kind == flow.Member || part.Kind == flow.Parameter || part.Kind == flow.Call && !j.isTransparent(part)
		return isWhole && (o.trust == opaque || o.trust == trusted || o.marks&(fromRow|fromHeader) != 0 || j.isCallersKey(write, part))
	}
	isLeaf := func(part *flow.Value) bool {
		return part.Kind == flow.Member || part.Kind == flow.Parameter || j.isCarrier(part.Of)
	}
	if write.Cache != nil && write.Cache.Kind != flow.Global && write.Cache.Has(func(part *flow.Value) bool { return j.identity(part) == j.identity(tenant) }) {
		return true
	}
	return slices.ContainsFunc(write.Key, func(key *flow.Value) bool { return key.Find(varies, isLeaf) != nil })
}

// isCallersKey reports whether a function that nothing calls is handed the whole key, and uses it for nothing else.
func (j *Judge) isCallersKey(write *library.CacheWrite, part *flow.Value) bool {
	return part.Kind == flow.Parameter && slices.Contains(write.Key, part) && !write.Value.Has(func(v *flow.Value) bool { return v == part })
}
