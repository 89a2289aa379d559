// Package project loads one state of a repository: its files, facts, policy and import
// graph. Load reads the imports alone. All else is worked out on first use: through
// [Fact] if it rests on one file, so that it is cached between runs, else through [Once].
package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/model/source"
	"github.com/duda/duda/internal/project/baseline"
	"github.com/duda/duda/rules"
)

// ErrNoSource is returned for a tree without a file that duda can read.
var ErrNoSource = errors.New("no TypeScript, JavaScript, Python or Go file found")

// Options say what to load.
type Options struct {
	Root string // absolute
	// FS defaults to the work tree at Root.
	FS source.FS
	// Policy defaults to the one in the tree.
	Policy *rules.Policy
	// Store defaults to one in memory. The caller saves it.
	Store *cache.Store
	// Progress, if set, is called concurrently as files are read.
	Progress func(done, total int)
}

// A Project is one state of a repository. It is safe for concurrent use, and
// nothing in it but the account may be changed.
type Project struct {
	Root  string
	Tree  *source.Tree
	Store *cache.Store
	// Declared is the policy as written; Policy adds what was inferred.
	Declared, Policy *rules.Policy
	// Baseline has the findings that the project accepts.
	Baseline baseline.Baseline
	// Graph has every source file. An excluded one has no imports.
	Graph *graph.Graph
	// Files are the source files that are not excluded, sorted by path.
	Files []*graph.File
	// Packages are the folders with a manifest, of all languages, sorted by folder.
	Packages []frontends.Package
	Units    []*rules.Unit
	// Account takes what an analysis does not look at. Gaps reads it.
	Account *source.Account

	facts   []fileFacts   // by file index
	places  []rules.Place // by file index
	moved   map[*graph.File]string
	layout  *layout
	derived *sync.Map
}

// Load reads a project. It fails only for a bad policy or baseline, or a tree with no source.
func Load(ctx context.Context, options Options) (*Project, error) {
	if options.Store == nil {
		options.Store = cache.Memory()
	}
	if options.FS == nil {
		options.FS = WorkTree(ctx, options.Root)
	}
	tree := source.NewTree(options.FS, options.Store)
	p := &Project{Root: options.Root, Tree: tree, Account: tree.Account, Store: tree.Account.Store(), Declared: options.Policy, derived: &sync.Map{}}
	var err error
	if p.Baseline, err = baseline.Read(p.Tree); err != nil {
		return nil, err
	}
	if p.Declared == nil {
		if p.Declared, err = ReadPolicy(p.Tree); err != nil {
			return nil, err
		}
	}
	if err := p.loadGraph(ctx, options.Progress); err != nil {
		return nil, err
	}
	if err := p.Declared.Err(); err != nil {
		return nil, err
	} else if len(p.Files) == 0 {
		return nil, fmt.Errorf("%s: %w", p.Root, ErrNoSource)
	}
	p.Policy = p.Declared.Infer(p.modules(), Paths(p.Files))
	if err := p.locateFiles(); err != nil {
		return nil, err
	}
	p.accountForTheRest()
	return p, nil
}

// Paths returns the path of each file.
func Paths(files []*graph.File) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return paths
}

// Identity encodes a file's content and where its imports lead, for the proof of a cached value.
func (p *Project) Identity(file *graph.File) []byte {
	id, _ := p.Tree.ID(file.Path) // an unreadable file has none
	encoded := []byte(id)
	for _, link := range file.Links {
		encoded = append(append(encoded, 0), link.To.Path...)
	}
	return encoded
}

// Under returns the source files in the given files and folders.
func (p *Project) Under(paths ...string) []*graph.File {
	return slices.DeleteFunc(slices.Clone(p.Files), func(file *graph.File) bool { return !Within(file.Path, paths) })
}

// Within reports whether name is one of the paths, or lies below one.
func Within(name string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return path == "." || name == path || len(name) > len(path) && name[len(path)] == '/' && name[:len(path)] == path
	})
}

// Once returns compute's result, working it out only once per project and key,
// so that rules can share an analysis.
func Once[T any](p *Project, key string, compute func(*Project) T) T {
	once, ok := p.derived.Load(key)
	if !ok {
		once, _ = p.derived.LoadOrStore(key, sync.OnceValue(func() T { return compute(p) }))
	}
	return once.(func() T)()
}
