package manifest

import "sync"

// A Memo remembers the results of a pure function. The zero Memo is ready, and
// is safe for concurrent use.
type Memo[K comparable, V any] struct {
	mutex  sync.RWMutex
	values map[K]V
}

// Get returns the value for key. No lock is held during compute, so it may call
// Get, and may run twice for one key; the first result is the one that all see.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	m.mutex.RLock()
	value, ok := m.values[key]
	m.mutex.RUnlock()
	if ok {
		return value
	}
	value = compute()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if first, ok := m.values[key]; ok {
		return first
	}
	if m.values == nil {
		m.values = map[K]V{}
	}
	m.values[key] = value
	return value
}
