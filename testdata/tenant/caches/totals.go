package boards

import "sync"

var totals sync.Map

func Total(orgID, state string, count func(orgID, state string) int) int {
	if total, ok := totals.Load(state); ok {
		return total.(int)
	}
	total := count(orgID, state)
	totals.Store(state, total) // want: tenant-cache-key
	return total
}
