package symbols

import (
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/graph"
)

// A Symbol is what a name finally refers to: a declaration, or failing that an
// import of a whole module or of third-party code. The zero Symbol is unknown.
type Symbol struct {
	File *File
	Node *code.Node
	// Import is the last one on the way. With a Node, its Name is the declared one.
	Import
}

// IsModule reports whether the symbol is a whole module or package of the project.
func (s Symbol) IsModule() bool { return s.Node == nil && s.Path != "" && s.Name == "" }

// IsExternal reports whether the symbol comes from third-party code.
func (s Symbol) IsExternal() bool { return s.Node == nil && s.Path == "" && s.Specifier != "" }

// Lookup finds a name that a file uses outside its functions' own scopes.
func (x *Index) Lookup(from *File, name string) Symbol {
	return x.remembered(Import{Path: from.Path, Name: name, Specifier: "."}, func(s *search) Symbol { return s.inFile(from, name) })
}

// Member finds a name in a module or package.
func (x *Index) Member(module Symbol, name string) Symbol {
	wanted := Import{Specifier: module.Specifier, Path: module.Path, Name: name}
	return x.remembered(Import{Path: module.Path, Name: name}, func(s *search) Symbol { return s.follow(wanted) })
}

func (x *Index) remembered(question Import, answer func(*search) Symbol) Symbol {
	x.answering.RLock()
	found, ok := x.answers[question]
	if x.answering.RUnlock(); !ok {
		found = answer(&search{Index: x})
		x.answering.Lock()
		x.answers[question] = found
		x.answering.Unlock()
	}
	return found
}

// A search follows one name, and ends at a circle of re-exports.
type search struct {
	*Index
	seen map[Import]bool
}

func (s *search) inFile(file *File, name string) Symbol {
	if origin, ok := file.Import(name); ok {
		if found := s.shadowing(origin); found.Node != nil {
			return found
		}
		return s.follow(origin)
	}
	if n := file.Declaration(name); n != nil {
		return Symbol{file, n, Import{Name: name}}
	}
	if s.Outline(file.Path).SharesFolder {
		return s.inPackage(path.Dir(file.Path), name)
	}
	for _, origin := range file.spread {
		if origin.Name = name; origin.Path != "" {
			if found := s.follow(origin); found.Node != nil || found.Specifier != "" {
				return found
			}
		}
	}
	return Symbol{}
}

// shadowing finds what a Python package has put in the place of a submodule that is imported from it by name.
func (s *search) shadowing(origin Import) Symbol {
	name, isPython := strings.CutSuffix(path.Base(origin.Path), ".py")
	if !isPython || origin.Name != "" || name == "__init__" || strings.HasSuffix("."+origin.Specifier, "."+name) {
		return Symbol{}
	}
	initializer := path.Join(path.Dir(origin.Path), "__init__.py")
	if !s.Has(initializer) {
		return Symbol{}
	}
	return s.follow(Import{Path: initializer, Name: name})
}

func (s *search) follow(origin Import) Symbol {
	if origin.Path == "" || origin.Name == "" {
		return Symbol{Import: origin}
	}
	if folder, isPackage := strings.CutSuffix(origin.Path, "/"); isPackage {
		return s.inPackage(folder, origin.Name)
	}
	if s.seen[origin] || !s.mayOffer(origin) {
		return Symbol{}
	}
	if s.seen == nil {
		s.seen = map[Import]bool{}
	}
	s.seen[origin] = true
	file := s.File(origin.Path)
	if further, ok := file.forwarded[origin.Name]; ok {
		return s.follow(further)
	}
	return s.inFile(file, origin.Name)
}

// mayOffer saves parsing each of a barrel's files to find one name.
func (s *search) mayOffer(origin Import) bool {
	file := s.Graph.File(origin.Path)
	return file != nil && !s.Outline(origin.Path).Generated && (origin.Name == "default" || s.Mentions(origin.Path, origin.Name) || spreadsAny(file))
}

// spreadsAny reports whether a file takes in all the names of some module.
func spreadsAny(file *graph.File) bool {
	return slices.ContainsFunc(file.Imports, func(imported graph.Import) bool {
		return len(imported.Names) == 1 && imported.Names[0].Local == "" && !imported.Lazy
	})
}

func (s *search) inPackage(folder, name string) Symbol {
	owner, method, isMethod := strings.Cut(name, ".")
	s.log.ask(folder, owner)
	s.log.ask(folder, method)
	for _, path := range s.Package(folder) {
		outline := s.Outline(path)
		if isMethod && has(outline.Methods, method) && has(outline.Words, owner) || !isMethod && has(outline.Declared, name) {
			if file := s.File(path); file.Declaration(name) != nil {
				return Symbol{file, file.Declaration(name), Import{Name: name}}
			}
		}
	}
	return Symbol{}
}
