// Package cache keeps computed values between runs, in one file per project.
//
// A value is plain data without cycles or interfaces, and must not be changed
// once stored. Empty slices and maps come back nil. A cache that is missing,
// damaged, unwritable or from another build is simply empty.
package cache

import (
	"reflect"
	"sync"
)

// A Key names a value. One Kind always goes with one Go type.
type Key struct {
	Kind, Name string
}

// A Store holds one project's values. It is safe for concurrent use.
type Store struct {
	path string // empty for a store that is never saved

	mutex   sync.Mutex
	entries map[Key]*entry
	changed bool
}

// An entry has its encoded form, its value, or both.
type entry struct {
	data  string
	value any
	idle  int // saves since it was last used
}

// Memory returns a store that lasts for this run only.
func Memory() *Store {
	return &Store{entries: map[Key]*entry{}}
}

// Get returns the value stored under key.
func Get[T any](s *Store, key Key) (value T, ok bool) {
	s.mutex.Lock()
	found := s.entries[key]
	if found == nil {
		s.mutex.Unlock()
		return value, false
	}
	found.idle = 0
	decoded, data := found.value, found.data
	s.mutex.Unlock()
	if decoded != nil {
		return *decoded.(*T), true
	}

	fresh := new(T)
	(&decoder{data}).decode(reflect.ValueOf(fresh).Elem())
	s.mutex.Lock()
	defer s.mutex.Unlock()
	found.value = fresh
	return *fresh, true
}

// Put stores value under key, in place of any other.
func Put[T any](s *Store, key Key, value T) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.entries[key], s.changed = &entry{value: &value}, true
}

// Memo returns the value stored under key, computing and storing it if need be.
func Memo[T any](s *Store, key Key, compute func() T) T {
	value, ok := Get[T](s, key)
	if !ok {
		value = compute()
		Put(s, key, value)
	}
	return value
}
