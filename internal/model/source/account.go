package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/model/finding"
)

// An Account records what the analysis of one tree did not look at. A file that it
// does not name was checked. It is safe for concurrent use.
type Account struct {
	mutex sync.Mutex
	gaps  map[finding.Gap]bool
	// derived takes the values that rest on several files, until one of those fails.
	derived   *cache.Store
	abandoned atomic.Bool
}

// Skip records that a file was not checked in full. The line is 0 for all of it.
func (a *Account) Skip(file string, line int, reason string) {
	a.add(finding.Gap{Kind: finding.Skipped, Path: file, Line: line, Reason: reason})
}

// Exempt records that a file is left out on purpose. Such files are counted by
// their reason, a short noun phrase such as "test code".
func (a *Account) Exempt(file, reason string) {
	a.add(finding.Gap{Kind: finding.Exempt, Path: file, Reason: reason})
}

// Try runs work on a file and reports whether it returned. A panic is recorded as an
// internal error, so it costs that file's results and the run's verdict, and no more.
func (a *Account) Try(file string, work func()) (ok bool) {
	if a.IsAbandoned() {
		return false
	}
	defer func() {
		if fault := recover(); fault != nil {
			a.derived.Freeze()
			a.add(finding.Gap{Kind: finding.Failed, Path: file, Reason: fmt.Sprint("internal error: ", fault)})
		}
	}()
	work()
	return true
}

// Abandon says that nobody waits for the result. Try then does no more work, and what is left of it is not cached.
func (a *Account) Abandon() {
	a.derived.Freeze()
	a.abandoned.Store(true)
}

// IsAbandoned reports whether Abandon was called.
func (a *Account) IsAbandoned() bool { return a.abandoned.Load() }

// Store returns the cache for values that rest on several files. It keeps nothing
// more once a file has failed or timed out, since the next run may fare better.
func (a *Account) Store() *cache.Store { return a.derived }

// Gaps returns what has been recorded so far, sorted by path.
func (a *Account) Gaps() []finding.Gap {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(a.gaps), func(a, b finding.Gap) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Reason, b.Reason))
	})
}

func (a *Account) add(gap finding.Gap) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.gaps[gap] = true
}
