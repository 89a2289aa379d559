// Package serve keeps a project in memory for the servers in its subpackages.
// Nothing here writes, not even the cache.
package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/base/disk"
	"github.com/duda/duda/internal/driver"
	"github.com/duda/duda/internal/gate/guard"
	"github.com/duda/duda/internal/model/finding"
	"github.com/duda/duda/internal/model/source"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/rules"
)

// A Workspace is a project whose files keep changing. It is safe for concurrent
// use, and runs one analysis at a time.
type Workspace struct {
	Root   string // absolute, and without links
	config string
	store  *cache.Store

	mutex sync.Mutex
	last  *Snapshot
}

// A Snapshot is the analysis of one state of the files. Nothing in it may be changed.
type Snapshot struct {
	*project.Project
	*finding.Outcome
	// Digest tells this state from others.
	Digest string
}

// Open returns the workspace at root. config is the absolute path of a policy given by flag, if any.
func Open(root, config string, store *cache.Store) *Workspace {
	return &Workspace{Root: root, config: config, store: store}
}

// Path returns the path from the root of a file that need not exist, given as an
// absolute path or from the root. It fails if that, or a link on the way, leaves the root.
func (w *Workspace) Path(typed string) (string, error) {
	path := filepath.FromSlash(typed)
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.Root, path)
	}
	inside, err := filepath.Rel(w.Root, resolve(path))
	if err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s: %w", typed, disk.ErrOutside)
	}
	return filepath.ToSlash(inside), nil
}

// resolve follows the links in the part of an absolute path that exists.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// Look analyzes the files as they are on disk now, with buffers in place of some.
// While nothing has changed, it returns the same snapshot. In a large project, preview
// is first shown what the PreviewRules find, unless it is nil.
func (w *Workspace) Look(ctx context.Context, buffers map[string][]byte, preview func(*Snapshot)) (_ *Snapshot, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	defer Survive(&err)
	files := w.overlay(project.WorkTree(ctx, w.Root), buffers)
	tree := source.NewTree(files, w.store)
	policy, err := w.readConfig(tree)
	if err != nil {
		return nil, err
	}
	digest := tree.Digest(guard.Matters)
	if policy != nil {
		digest += policy.Digest()
	}
	if w.last != nil && w.last.Digest == digest {
		return w.last, ctx.Err()
	}
	w.last = nil // so that two states are never in memory at once
	snapshot, err := analyze(ctx, project.Options{Root: w.Root, FS: files, Policy: policy, Store: w.store}, preview)
	if err == nil {
		snapshot.Digest, w.last = digest, snapshot
		w.store.Sweep()
	}
	return snapshot, err
}

// LargeProject is the number of files from which following the requests may take too long for an editor.
const LargeProject = 500

// PreviewRules need no more than the import graph.
var PreviewRules = []string{"forbidden-import", "layer-import", "service-import", "app-import", "shared-leak", "tunnel-import", "unlisted-import", "module-import"}

func analyze(ctx context.Context, options project.Options, preview func(*Snapshot)) (*Snapshot, error) {
	p, err := project.Load(ctx, options)
	if err != nil {
		return nil, err
	}
	if preview != nil && len(p.Files) >= LargeProject {
		if snapshot, err := check(ctx, p, PreviewRules...); err == nil {
			preview(snapshot)
		}
	}
	return check(ctx, p)
}

// check waits for the rules even when ctx ends, so that abandoned runs do not pile up.
func check(ctx context.Context, p *project.Project, rules ...string) (*Snapshot, error) {
	disarm := context.AfterFunc(ctx, p.Account.Abandon)
	outcome, err := driver.Analyze(context.WithoutCancel(ctx), p, rules...)
	if !disarm() {
		return nil, ctx.Err()
	} else if err != nil && !errors.Is(err, finding.ErrInternal) { // the file that failed has a finding, and the others stand
		return nil, err
	}
	return &Snapshot{Project: p, Outcome: outcome}, nil
}

// overlay leaves out the buffers of files that git ignores: opening one makes it no part of the project.
func (w *Workspace) overlay(files source.FS, buffers map[string][]byte) source.FS {
	changes := map[string][]byte{}
	for _, entry := range files.Entries() {
		if content, isOpen := buffers[entry.Path]; isOpen {
			changes[entry.Path] = content
		}
	}
	for file, content := range buffers {
		if _, err := os.Lstat(filepath.Join(w.Root, file)); errors.Is(err, fs.ErrNotExist) {
			changes[file] = content
		}
	}
	return source.Overlay(files, changes)
}

// readConfig returns the policy given by flag, from the tree if that has it, or nil if none was given.
func (w *Workspace) readConfig(tree *source.Tree) (*rules.Policy, error) {
	if w.config == "" {
		return nil, nil
	}
	name, outside := w.Path(w.config)
	if outside != nil {
		name = w.config
	}
	if content, err := tree.Read(name); err == nil {
		if policy, err := project.ParsePolicy(name, content); policy != nil || err != nil {
			return policy, err
		}
	}
	return project.ReadPolicyFile(w.config, name)
}

// Judge returns what writing content to a file would add.
func (w *Workspace) Judge(ctx context.Context, file string, content []byte) (*guard.Result, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	defer w.store.Sweep()
	policy, err := w.readConfig(source.Memory(nil))
	if err != nil {
		return nil, err
	}
	options := guard.Options{Project: project.Options{Root: w.Root, Policy: policy, Store: w.store}}
	if policy != nil {
		options.Config = policy.Source
	}
	return guard.Edit(context.WithoutCancel(ctx), options, file, content)
}

// Survive turns a panic into an error when it is deferred, so that one request cannot end a server.
func Survive(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error: %v", fault)
	}
}
