package tenant

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/base/parallel"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/project/symbols"
)

// A memo stands for a cached result, and tells whether that still holds.
type memo struct {
	// Frame digests the schema, the policy and the named queries.
	Frame string
	// State digests every file, and Seen only what the analysis saw of them.
	State, Seen string
}

// The result and the reading behind it are large, and so are decoded only when needed.
func (m memo) resultKey() cache.Key { return cache.Key{Kind: "tenant result", Name: m.Frame + m.State} }
func (m memo) readingKey() cache.Key {
	return cache.Key{Kind: "tenant reading", Name: m.Frame + m.State}
}

var memosKey = cache.Key{Kind: "tenant memos"}

// keptStates is how many states of a project are remembered: guard compares two, and a third is the next edit.
const keptStates = 3

func remembered(p *project.Project) *result {
	now := memo{Frame: frameOf(p), State: digestFiles(p, p.Identity)}
	r, _ := cache.Get[*result](p.Store, now.resultKey())
	if r == nil {
		r = recallOrAnalyze(newSurvey(p), now)
	}
	for _, file := range r.Skipped {
		p.Account.Skip(file.File, 0, file.Text)
	}
	for _, file := range r.Exempt {
		p.Account.Exempt(file.File, file.Text)
	}
	return r
}

// recallOrAnalyze takes the result of another state, if that differs in nothing that its analysis saw.
func recallOrAnalyze(s *survey, now memo) *result {
	memos, _ := cache.Get[[]memo](s.Store, memosKey)
	for _, m := range memos {
		if m.Frame != now.Frame {
			continue
		}
		if reading, _ := cache.Get[*symbols.Reading](s.Store, m.readingKey()); reading != nil && m.Seen == s.seenIn(reading) {
			if r, _ := cache.Get[*result](s.Store, m.resultKey()); r != nil {
				return r
			}
		}
	}
	r := analyze(s)
	reading := s.Symbols().Reading()
	now.Seen = s.seenIn(reading)
	keep(s.Store, now, r, reading)
	return r
}

// keeping is held while the list of memos changes, since guard analyzes two states at once.
var keeping sync.Mutex

func keep(store *cache.Store, m memo, r *result, reading *symbols.Reading) {
	keeping.Lock()
	defer keeping.Unlock()
	memos, _ := cache.Get[[]memo](store, memosKey)
	kept := min(len(memos), keptStates-1)
	for _, old := range memos[kept:] {
		cache.Put[*result](store, old.resultKey(), nil)
		cache.Put[*symbols.Reading](store, old.readingKey(), nil)
	}
	cache.Put(store, m.resultKey(), r)
	cache.Put(store, m.readingKey(), reading)
	cache.Put(store, memosKey, append([]memo{m}, memos[:kept]...))
}

func frameOf(p *project.Project) string {
	inputs := []byte(p.Schema().Digest + p.Policy.Digest())
	for _, file := range sqlFiles(p) {
		if !slices.Contains(p.Schema().Migrations, file) {
			id, _ := p.Tree.ID(file)
			inputs = append(append(inputs, file...), id...)
		}
	}
	sum := sha256.Sum256(inputs)
	return string(sum[:])
}

// seenIn digests the files that were parsed, and of the others only what decided that they were not.
func (s *survey) seenIn(reading *symbols.Reading) string {
	return digestFiles(s.Project, func(file *graph.File) []byte {
		if _, isParsed := slices.BinarySearch(reading.Parsed, file.Path); isParsed {
			return fmt.Append(s.Identity(file), s.leads[file.Index])
		}
		answers, signs := s.Symbols().Answers(reading, file), s.signs[file.Index]
		if len(answers) == 0 && !signs.mayStore() && !signs.IsBundle && len(signs.UnknownTables) == 0 && !s.mayEnter(file) {
			return nil
		}
		return fmt.Append(answers, signs, s.leads[file.Index], s.mayEnter(file), s.isTest(file), isBarrel(file))
	})
}

// digestFiles leaves out the files that are encoded as nil.
func digestFiles(p *project.Project, encode func(*graph.File) []byte) string {
	digest := sha256.New()
	for i, encoded := range parallel.Map(p.Files, encode) {
		if encoded != nil {
			digest.Write(binary.AppendUvarint(append(encoded, p.Files[i].Path...), uint64(len(encoded))))
		}
	}
	return string(digest.Sum(nil))
}
