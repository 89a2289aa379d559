// Package resolve finds the folders that Go imports name, as the go tool would
// under every build tag at once.
package resolve

import (
	"path"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/manifest"
)

// A Resolver implements frontends.Resolver.
type Resolver struct {
	tree       *manifest.Reader
	modules    map[string]*module // by folder, like the next two
	workspaces map[string]*workspace
	sources    map[string][]string

	buildLists  manifest.Memo[*workspace, map[string]string]
	resolutions manifest.Memo[request, frontends.Resolution]
}

// New reads the go.mod and go.work files in tree.
func New(tree frontends.Tree) *Resolver {
	r := &Resolver{tree: manifest.NewReader(tree), modules: map[string]*module{}, workspaces: map[string]*workspace{}, sources: map[string][]string{}}
	for _, file := range tree.Files() {
		switch dir, name := manifest.Split(file); {
		case strings.HasSuffix(name, ".go") && !Skipped(file):
			r.sources[dir] = append(r.sources[dir], file)
		case name == "go.mod" && !Skipped(file):
			r.modules[dir] = r.readModule(file)
		case name == "go.work" && !Skipped(file):
			r.workspaces[dir] = r.readWorkspace(file)
		}
	}
	for _, m := range r.modules {
		m.workspace, m.Member = r.workspaceOf(m)
	}
	return r
}

// Skipped reports whether the go tool passes over file when it walks a tree.
func Skipped(file string) bool {
	for segment := range strings.SplitSeq(file, "/") {
		if segment == "testdata" || strings.HasPrefix(segment, ".") || strings.HasPrefix(segment, "_") {
			return true
		}
	}
	return false
}

// Packages lists the modules.
func (r *Resolver) Packages() []frontends.Package {
	var packages []frontends.Package
	for _, m := range r.modules {
		packages = append(packages, m.Package)
	}
	return manifest.SortPackages(packages)
}

// Problems lists the go.mod and go.work files that could not be used.
func (r *Resolver) Problems() []frontends.Problem { return r.tree.Problems() }

// A request includes the name because every Target repeats it.
type request struct {
	workspace  *workspace
	importPath string
	name       frontends.Name
}

// Resolve looks up one import of the file from. Equal imports share their Targets.
func (r *Resolver) Resolve(from string, imp frontends.Import) frontends.Resolution {
	if strings.HasPrefix(imp.Specifier, ".") {
		return r.inFolder(path.Join(manifest.Dir(from), imp.Specifier), imp, "a relative path")
	}
	m := r.moduleOf(manifest.Dir(from))
	if m == nil {
		return frontends.Resolution{Via: "the file is in no module"}
	}
	asked := request{workspace: m.workspace, importPath: imp.Specifier}
	if len(imp.Names) > 0 {
		asked.name = imp.Names[0]
	}
	return r.resolutions.Get(asked, func() frontends.Resolution { return r.inWorkspace(m.workspace, imp) })
}

func (r *Resolver) moduleOf(dir string) *module {
	for dir := range manifest.Upward(dir) {
		if m := r.modules[dir]; m != nil {
			return m
		}
	}
	return nil
}

// inWorkspace picks the longest module path whose module really holds the package.
func (r *Resolver) inWorkspace(w *workspace, imp frontends.Import) frontends.Resolution {
	dirs := r.buildLists.Get(w, func() map[string]string { return r.buildList(w) })
	miss, downloaded := frontends.Resolution{Via: "not part of this tree"}, false
	for modulePath := range manifest.Upward(imp.Specifier) {
		root, known := dirs[modulePath]
		if root == "" || modulePath == "." {
			downloaded = downloaded || known
			continue
		}
		dir := path.Join(root, imp.Specifier[len(modulePath):])
		if r.moduleOf(dir) != r.modules[root] {
			continue // a nested module, which is downloaded like any other
		}
		resolution := r.inFolder(dir, imp, "the module "+modulePath)
		if resolution.Outcome == frontends.Local {
			return resolution
		}
		if !downloaded {
			miss = resolution
		}
	}
	return miss
}

func (r *Resolver) inFolder(dir string, imp frontends.Import, via string) frontends.Resolution {
	files, ok := r.sources[dir]
	if !ok {
		return frontends.Resolution{Outcome: frontends.Unresolved, Via: "no Go package in " + dir}
	}
	var targets []frontends.Target
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			targets = append(targets, frontends.Target{Path: file, Names: imp.Names})
		}
	}
	return frontends.Resolution{Outcome: frontends.Local, Targets: targets, Folder: dir, Via: via}
}
