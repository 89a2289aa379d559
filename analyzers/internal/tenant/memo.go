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

// A memo is the result of the analysis, with the proof that it still holds.
type memo struct {
	// Frame digests the schema, the policy and the named queries.
	Frame string
	// State digests every file, and Seen only what the analysis saw of them in its Reading.
	State, Seen string
	Reading     *symbols.Reading
	Result      *result
}

// keptStates is how many states of a project are remembered: guard compares two, and a third is the next edit.
const keptStates = 3

func remembered(p *project.Project) *result {
	key, frame := cache.Key{Kind: "tenant analysis"}, frameOf(p)
	state := digestFiles(p, func(file *graph.File) []byte { return identity(p, file) })
	surveyed := sync.OnceValue(func() *survey { return newSurvey(p) })
	memos, _ := cache.Get[[]memo](p.Store, key)
	i := slices.IndexFunc(memos, func(m memo) bool { return m.Frame == frame && m.State == state })
	if i < 0 {
		i = slices.IndexFunc(memos, func(m memo) bool { return m.Frame == frame && m.Seen == surveyed().seenIn(m.Reading) })
	}
	if i < 0 {
		fresh := memo{Frame: frame, State: state, Result: analyze(surveyed())}
		fresh.Reading = p.Symbols().Reading()
		fresh.Seen = surveyed().seenIn(fresh.Reading)
		memos, _ = cache.Get[[]memo](p.Store, key) // the other state may have been analyzed meanwhile
		i, memos = 0, append([]memo{fresh}, memos[:min(len(memos), keptStates-1)]...)
		cache.Put(p.Store, key, memos)
	}
	kept := memos[i]
	for _, file := range kept.Result.Skipped {
		p.Account.Skip(file.File, 0, file.Text)
	}
	for _, file := range kept.Result.Exempt {
		p.Account.Exempt(file.File, file.Text)
	}
	return kept.Result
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

// identity encodes a file's content, and where its imports lead.
func identity(p *project.Project, file *graph.File) []byte {
	id, _ := p.Tree.ID(file.Path) // an unreadable file has none
	encoded := []byte(id)
	for _, link := range file.Links {
		encoded = append(append(encoded, 0), link.To.Path...)
	}
	return encoded
}

// seenIn digests the files that were parsed, and of the others only what decided that they were not.
func (s *survey) seenIn(reading *symbols.Reading) string {
	return digestFiles(s.Project, func(file *graph.File) []byte {
		if _, isParsed := slices.BinarySearch(reading.Parsed, file.Path); isParsed {
			return fmt.Append(identity(s.Project, file), s.leads[file.Index])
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
