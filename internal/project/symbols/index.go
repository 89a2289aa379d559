// Package symbols is the project's one symbol index: what a file declares, what an
// imported name finally refers to, and the types that declarations spell.
//
// A file is parsed when a question first leads into it, and then kept.
package symbols

import (
	"path"
	"sync"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/parallel"
)

// Sources is what an Index reads.
type Sources struct {
	Graph    *graph.Graph
	Frontend func(path string) frontends.Frontend
	Read     func(path string) ([]byte, error)
	// Outline returns [OutlineOf] a file's text, from a cache if there is one.
	Outline func(path string) Outline
}

// An Index answers questions about names. It is safe for concurrent use.
type Index struct {
	Sources
	files    sync.Map         // of a path to func() *File
	outlines func() []Outline // in the order of Graph.Files
	folders  func() map[string][]string
	bases    func() map[string][]string
	methods  func() map[uint32][]string

	answering sync.RWMutex
	answers   map[Import]Symbol
	log       logbook
}

// New returns an index that has read nothing yet.
func New(sources Sources) *Index {
	x := &Index{Sources: sources, answers: map[Import]Symbol{}, log: logbook{names: map[question]bool{}, imported: map[string]bool{}}}
	x.folders, x.bases, x.methods = sync.OnceValue(x.listFolders), sync.OnceValue(x.listBases), sync.OnceValue(x.listMethods)
	x.outlines = sync.OnceValue(func() []Outline {
		return parallel.Map(x.Graph.Files, func(file *graph.File) Outline { return x.Outline(file.Path) })
	})
	return x
}

// File returns the parsed form of a source file. One that cannot be read declares
// nothing, and has the cause in Err.
func (x *Index) File(path string) *File {
	load, ok := x.files.Load(path)
	if !ok {
		load, _ = x.files.LoadOrStore(path, sync.OnceValue(func() *File { return x.parse(path) }))
	}
	return load.(func() *File)()
}

func (x *Index) parse(path string) *File {
	src, err := x.Read(path)
	frontend := x.Frontend(path)
	if frontend == nil || err != nil {
		file := NewFile(path, "", string(src), nil)
		file.Err = err
		return file
	}
	root, err := frontend.Code(path, src)
	file := NewFile(path, frontend.Name(), string(src), root)
	file.Err = err
	if node := x.Graph.File(path); node != nil {
		file.bind(node.Imports)
	}
	return file
}

// listFolders groups the files of the languages in which a folder is one scope.
func (x *Index) listFolders() map[string][]string {
	folders := map[string][]string{}
	for _, file := range x.Graph.Files {
		if x.Outline(file.Path).SharesFolder {
			folders[path.Dir(file.Path)] = append(folders[path.Dir(file.Path)], file.Path)
		}
	}
	return folders
}

// Package lists the files that make up a folder's one scope, as in Go, tests aside.
func (x *Index) Package(folder string) []string { return x.folders()[folder] }

func (x *Index) listBases() map[string][]string {
	bases := map[string][]string{}
	for _, file := range x.Graph.Files {
		bases[path.Base(file.Path)] = append(bases[path.Base(file.Path)], file.Path)
	}
	return bases
}

func (x *Index) listMethods() map[uint32][]string {
	methods := map[uint32][]string{}
	for _, file := range x.Graph.Files {
		outline := x.Outline(file.Path)
		for _, name := range outline.Methods {
			files := methods[name]
			if outline.hasTypes() {
				files = append(files, file.Path)
			}
			methods[name] = files
		}
	}
	return methods
}
