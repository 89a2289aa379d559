package reimport

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/project"
)

// goFacts are a Go file's package, and the names that it declares as another package's.
type goFacts struct {
	Package string
	Aliases []alias
}

// An alias is `type Name = Qualifier.Member`, or the same with const or var.
type alias struct {
	Name, Qualifier, Member string
	IsVariable              bool
}

// A boundAlias has the import that its qualifier stands for.
type boundAlias struct {
	alias
	from *graph.Import
}

func (r repair) goFacts(file string) goFacts {
	return project.Fact(r.Project, file, "package and aliases", func(src []byte) (facts goFacts) {
		mode := parser.PackageClauseOnly
		if mayDeclareAlias(src) {
			mode = parser.SkipObjectResolution
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, src, mode)
		if err != nil {
			return facts
		}
		facts.Package = parsed.Name.Name
		for _, declaration := range parsed.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok {
				facts.Aliases = append(facts.Aliases, aliasesIn(group)...)
			}
		}
		return facts
	})
}

// mayDeclareAlias looks for a line with an exported name, "=" and a qualified name alone.
func mayDeclareAlias(src []byte) bool {
	for line := range bytes.Lines(src) {
		left, right, found := bytes.Cut(line, []byte(" = "))
		if !found || bytes.ContainsRune(left, '.') {
			continue
		}
		right, _, _ = bytes.Cut(right, []byte("//"))
		if names := bytes.Fields(left); len(names) > 0 && token.IsExported(string(names[len(names)-1])) &&
			bytes.ContainsRune(right, '.') && !bytes.ContainsAny(right, `({"`) {
			return true
		}
	}
	return false
}

func aliasesIn(group *ast.GenDecl) (aliases []alias) {
	add := func(name *ast.Ident, value ast.Expr) {
		if selector, ok := value.(*ast.SelectorExpr); ok {
			if qualifier, ok := selector.X.(*ast.Ident); ok {
				aliases = append(aliases, alias{name.Name, qualifier.Name, selector.Sel.Name, group.Tok == token.VAR})
			}
		}
	}
	for _, spec := range group.Specs {
		if named, ok := spec.(*ast.TypeSpec); ok && named.Assign.IsValid() {
			add(named.Name, named.Type)
		} else if value, ok := spec.(*ast.ValueSpec); ok && value.Type == nil && len(value.Values) == 1 {
			add(value.Names[0], value.Values[0])
		}
	}
	return aliases
}

// aliasesOf returns, by name, a package's aliases of what other packages of the tree hold.
func (r repair) aliasesOf(files []frontends.Target) map[string]boundAlias {
	return project.Once(r.Project, "aliases of "+r.imp.Folder, func(*project.Project) map[string]boundAlias {
		aliases := map[string]boundAlias{}
		for _, target := range files {
			imports := r.Graph.File(target.Path).Imports
			for _, a := range r.goFacts(target.Path).Aliases {
				i := slices.IndexFunc(imports, func(imp graph.Import) bool {
					return len(imp.Targets) > 0 && len(imp.Names) > 0 && imp.Names[0].Local == a.Qualifier
				})
				if _, twice := aliases[a.Name]; twice || i < 0 { // it may differ by build tag
					aliases[a.Name] = boundAlias{}
				} else {
					aliases[a.Name] = boundAlias{a, &imports[i]}
				}
			}
		}
		return aliases
	})
}

// isSameThing refuses a variable, which is a copy, unless it stands for a function.
func (r repair) isSameThing(a boundAlias) bool {
	return !a.IsVariable || slices.ContainsFunc(a.from.Targets, func(target frontends.Target) bool {
		export := r.export(graph.Use{File: r.Graph.File(target.Path), Name: a.Member})
		return export != nil && export.Kind == frontends.Function
	})
}
