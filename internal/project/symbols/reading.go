package symbols

import (
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/duda/duda/graph"
)

// A Reading is all that an Index has been asked, as plain data. A result that rests on the
// index alone holds for as long as the parsed files, and the others' [Index.Answers], stay the same.
type Reading struct {
	// Parsed are the files that questions led into, and Imported those whose importers were listed. Both are sorted.
	Parsed, Imported []string
	// Names has the sorted hashes of the names that were looked for, by the folder that was searched.
	Names map[string][]uint32
}

// These stand in the place of a folder, for searches of the whole project.
const (
	anyWord   = "/words"
	anyMethod = "/methods"
	anyFile   = "/files"
)

// A logbook collects a Reading. It is safe for concurrent use.
type logbook struct {
	mutex    sync.Mutex
	names    map[question]bool
	imported map[string]bool
}

type question struct {
	folder string
	name   uint32
}

func (l *logbook) ask(folder, name string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.names[question{folder, hash(name)}] = true
}

// Mentions reports whether a file may spell an identifier.
func (x *Index) Mentions(file, name string) bool {
	x.log.ask(path.Dir(file), name)
	return has(x.Outline(file).Words, name)
}

// Mentioning yields, in order, the files that may spell an identifier.
func (x *Index) Mentioning(name string) iter.Seq[*graph.File] {
	x.log.ask(anyWord, name)
	return func(yield func(*graph.File) bool) {
		sum := hash(name)
		for i, outline := range x.outlines() {
			if _, found := slices.BinarySearch(outline.Words, sum); found && !yield(x.Graph.Files[i]) {
				return
			}
		}
	}
}

// MayBeMethod reports whether some class or object of the project seems to have a method of that name.
func (x *Index) MayBeMethod(name string) bool {
	x.log.ask(anyMethod, name)
	_, found := x.methods()[hash(name)]
	return found
}

// MayDefine lists, in order, the files in which a class or a Go type seems to have a method of that name.
func (x *Index) MayDefine(method string) []string {
	x.log.ask(anyMethod, method)
	return x.methods()[hash(method)]
}

// Called lists, in order, the files of a base name.
func (x *Index) Called(base string) []string {
	x.log.ask(anyFile, base)
	return x.bases()[base]
}

// Has reports whether there is a source file at a path.
func (x *Index) Has(file string) bool {
	x.log.ask(anyFile, path.Base(file))
	return x.Graph.File(file) != nil
}

// Importers lists the imports that lead to a file.
func (x *Index) Importers(file *graph.File) []*graph.Link {
	x.log.mutex.Lock()
	defer x.log.mutex.Unlock()
	x.log.imported[file.Path] = true
	return x.Graph.Importers(file)
}

// Reading returns what has been asked so far.
func (x *Index) Reading() *Reading {
	x.log.mutex.Lock()
	defer x.log.mutex.Unlock()
	r := &Reading{Imported: slices.Sorted(maps.Keys(x.log.imported)), Names: map[string][]uint32{}}
	for file := range x.files.Range {
		r.Parsed = append(r.Parsed, file.(string))
	}
	slices.Sort(r.Parsed)
	for q := range x.log.names {
		r.Names[q.folder] = append(r.Names[q.folder], q.name)
	}
	for _, names := range r.Names {
		slices.Sort(names)
	}
	return r
}

// Answers encodes all that a file which is not parsed has to say to a reading's questions.
// It is empty for a file that might as well not be there.
func (x *Index) Answers(r *Reading, file *graph.File) (answers []byte) {
	outline, near := x.Outline(file.Path), r.Names[path.Dir(file.Path)]
	for i, lists := range [][2][]uint32{{near, outline.Words}, {near, outline.Declared}, {near, outline.Methods},
		{r.Names[anyWord], outline.Words}, {r.Names[anyMethod], outline.Methods}, {r.Names[anyFile], {hash(path.Base(file.Path))}}} {
		for _, name := range common(lists[0], lists[1]) {
			answers = binary.LittleEndian.AppendUint32(append(answers, byte(i)), name)
		}
	}
	for _, link := range file.Links {
		if _, isAsked := slices.BinarySearch(r.Imported, link.To.Path); isAsked && !link.Implicit {
			answers = append(answers, link.To.Path...)
		}
	}
	if traits := [...]bool{outline.Generated, outline.SharesFolder, outline.hasTypes(), spreadsAny(file)}; slices.Contains(traits[:], true) {
		answers = fmt.Append(answers, traits)
	}
	return answers
}

// common returns the hashes that two sorted lists share.
func common(a, b []uint32) (shared []uint32) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, name := range a {
		if _, found := slices.BinarySearch(b, name); found {
			shared = append(shared, name)
		}
	}
	return shared
}
