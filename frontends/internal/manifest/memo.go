package manifest

import "sync"

// A Memo remembers the results of a pure function. The zero Memo is ready, and
// is safe for concurrent use.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns the value for key. No lock is held during compute, so it may call
// Get, and may run twice for one key; the first result is the one that all see.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, compute())
	}
	return value.(V)
}
