// Package cache keeps computed values between runs, in one file per project.
//
// A value is plain data without cycles or interfaces, and must not be changed
// once stored. Empty slices and maps come back nil. A cache that is missing,
// damaged, unwritable or from another build is simply empty.
package cache

import (
	"reflect"
	"sync"
	"sync/atomic"
)

// A Key names a value. One Kind always goes with one Go type.
type Key struct {
	Kind, Name string
}

// A Store holds one project's values. It is safe for concurrent use.
type Store struct {
	*values
	frozen atomic.Bool
}

type values struct {
	path string // empty for a store that is never saved

	// saved returns what the file holds. That map never changes, so a warm run takes no lock.
	saved   func() map[Key]*entry
	added   sync.Map // of Key to *entry
	changed atomic.Bool
	hints   atomic.Int64 // since the last save
	round   atomic.Int64 // calls of Sweep
}

// An entry has its encoded form, its value, or both.
type entry struct {
	data  string
	idle  int          // earlier saves since it was last used
	value atomic.Value // set when this run uses it
	fresh atomic.Bool  // the value is newer than data
	born  int64        // the round that added it
	used  atomic.Int64 // the last round that did, or read it
}

// Memory returns a store that lasts for this run only.
func Memory() *Store {
	return &Store{values: &values{saved: func() map[Key]*entry { return nil }}}
}

// View returns a store of the same values, which can be frozen by itself.
func (s *Store) View() *Store { return &Store{values: s.values} }

// Freeze makes the store ignore every later Put.
func (s *Store) Freeze() { s.frozen.Store(true) }

func (s *Store) find(key Key) *entry {
	if found := s.saved()[key]; found != nil {
		return found
	}
	added, _ := s.added.Load(key)
	found, _ := added.(*entry)
	if found != nil {
		found.used.Store(s.round.Load())
	}
	return found
}

// Get returns the value stored under key.
func Get[T any](s *Store, key Key) (value T, ok bool) {
	found := s.find(key)
	if found == nil {
		return value, false
	}
	if found.value.Load() == nil {
		decoded := new(T)
		(&decoder{found.data}).decode(reflect.ValueOf(decoded).Elem())
		found.value.CompareAndSwap(nil, decoded)
	}
	return *found.value.Load().(*T), true
}

// Put stores value under key, in place of any other.
func Put[T any](s *Store, key Key, value T) {
	if !s.frozen.Load() {
		put(s, key, value)
		s.changed.Store(true)
	}
}

// Hint is Put for a value that is quickly had again. A few of these are no reason to write the file.
func Hint[T any](s *Store, key Key, value T) {
	if !s.frozen.Load() {
		put(s, key, value)
		s.hints.Add(1)
	}
}

func put[T any](s *Store, key Key, value T) {
	found, isSaved := s.saved()[key]
	if !isSaved {
		found = &entry{born: s.round.Load()}
		found.used.Store(found.born)
	}
	found.value.Store(&value)
	if found.fresh.Store(true); !isSaved {
		s.added.Store(key, found)
	}
}
