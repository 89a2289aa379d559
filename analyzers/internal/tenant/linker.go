package tenant

import (
	"path"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/graph"
)

// A linker finds what one file's names stand for in others, and notes where it looked.
type linker struct {
	*shelf
	own       *flow.File
	consulted map[string]bool
}

// binding returns the import that gives a file a name.
func (l *linker) binding(file, local string, forwarded bool) (*graph.Import, frontends.Name, *frontends.Target) {
	node := l.Graph.File(file)
	if node == nil {
		return nil, frontends.Name{}, nil
	}
	for i := range node.Imports {
		imported := &node.Imports[i]
		if imported.ReExport && !forwarded {
			continue
		}
		for k := range imported.Targets {
			for _, name := range imported.Targets[k].Names {
				if name.Local == local && imported.Folder == "" {
					return imported, name, &imported.Targets[k]
				}
			}
		}
		for _, name := range imported.Names {
			if name.Local == local && len(imported.Targets) > 0 {
				return imported, name, &imported.Targets[0]
			} else if name.Local == local {
				return imported, name, nil
			}
		}
	}
	return nil, frontends.Name{}, nil
}

// Import implements [flow.Program].
func (l *linker) Import(from *flow.File, local string) (flow.Import, bool) {
	imported, name, target := l.binding(from.Path, local, false)
	if imported == nil {
		return flow.Import{}, false
	}
	found := flow.Import{Specifier: imported.Specifier}
	if name.Imported != frontends.Whole {
		found.Name = name.Imported
	}
	if target != nil {
		found.Path = target.Path
	}
	if imported.Folder != "" {
		found.Path = imported.Folder + "/"
	}
	return found, true
}

// Declaration implements [flow.Program].
func (l *linker) Declaration(from *flow.File, qualifier, name string) (*flow.File, *code.Node) {
	seen := map[string]bool{}
	if qualifier == "" && from.Language == flow.Go {
		return l.inPackage(path.Dir(from.Path), name)
	}
	if qualifier == "" {
		return l.imported(from.Path, name, false, seen)
	}
	switch imported, _, target := l.binding(from.Path, qualifier, false); {
	case target == nil:
		return nil, nil
	case imported.Folder != "":
		return l.inPackage(imported.Folder, name)
	default:
		return l.offered(target.Path, name, seen)
	}
}

// imported follows a name to the module that a file takes it from.
func (l *linker) imported(file, name string, forwarded bool, seen map[string]bool) (*flow.File, *code.Node) {
	if imported, bound, target := l.binding(file, name, forwarded); imported != nil {
		if target == nil || imported.Outcome != frontends.Local {
			return nil, nil
		}
		return l.offered(target.Path, bound.Imported, seen)
	}
	node := l.Graph.File(file)
	if node == nil {
		return nil, nil
	}
	for _, imported := range node.Imports {
		spreads := len(imported.Names) == 1 && imported.Names[0].Imported == frontends.Whole && imported.Names[0].Local == ""
		if spreads && imported.Outcome == frontends.Local && (imported.ReExport && forwarded || strings.HasSuffix(file, ".py")) {
			if home, n := l.offered(imported.Targets[0].Path, name, seen); n != nil {
				return home, n
			}
		}
	}
	return nil, nil
}

// offered finds a name that a module declares or passes on.
func (l *linker) offered(file, name string, seen map[string]bool) (*flow.File, *code.Node) {
	if seen[file+"#"+name] || name == frontends.Whole {
		return nil, nil
	}
	seen[file+"#"+name], l.consulted[file] = true, true
	if home, n := l.declared(file, name); n != nil {
		return home, n
	}
	return l.imported(file, name, true, seen)
}

func (l *linker) inPackage(folder, name string) (*flow.File, *code.Node) {
	l.consulted[folder+"/"] = true
	for _, file := range l.packageFiles(folder) {
		if home, n := l.declared(file, name); n != nil {
			return home, n
		}
	}
	return nil, nil
}

func (l *linker) declared(path, name string) (*flow.File, *code.Node) {
	file := l.own
	if path != file.Path {
		if !l.outline(path)[name] {
			return nil, nil
		}
		file = l.load(path)
	}
	return file, file.Declaration(name)
}
