package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/text"
)

// shownNames bounds a list of files or names within one step of advice.
const shownNames = 5

// An importView is what advice has to say of an import.
type importView struct {
	target, place string
	origin        string // the module that defines the first name
	names         []string
	typeOnly      bool
}

// importAt describes the import at a line, which in a chain may be that of several.
func importAt(p *project.Project, file string, line int) (view importView) {
	from := p.Graph.File(file)
	for i := range from.Imports {
		imp := &from.Imports[i]
		if imp.Line != line {
			continue
		}
		view = importView{target: imp.Specifier, typeOnly: imp.TypeOnly}
		for _, name := range imp.Names {
			if name.Imported != frontends.Whole && name.Imported != "default" {
				view.names = append(view.names, name.Imported)
			}
		}
		for _, link := range from.Links {
			if link.Import == imp && !link.Implicit {
				view.target, view.origin, view.place = link.Target(), originOf(p, link), p.Place(link.To).String()
				if p.Place(from).Barred(p.Place(link.To)) {
					return view
				}
			}
		}
	}
	return view
}

// originOf looks through a barrel, which is no use to move.
func originOf(p *project.Project, link graph.Link) string {
	if len(link.Names) == 0 || link.Import.Folder != "" {
		return link.Target()
	}
	return p.Graph.Origin(graph.Use{File: link.To, Name: link.Names[0].Imported}).File.Path
}

func (v importView) what() string {
	if len(v.names) == 0 {
		return "what it uses"
	}
	return text.List(v.names, shownNames)
}

func (v importView) transplant(target string) string {
	return fmt.Sprintf("duda transplant --source %s --target %s --scope all", shellWord(v.origin), shellWord(target))
}

// shellWord quotes a path, so that a command can be pasted whatever the path holds.
func shellWord(word string) string {
	if strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789/._-@") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func importers(p *project.Project, file string) string {
	var paths []string
	for _, link := range p.Graph.Importers(p.Graph.File(file)) {
		paths = append(paths, link.From.Path)
	}
	return text.List(slices.Compact(paths), shownNames)
}

func sharedFolder(p *project.Project) string {
	if shared := p.Policy.Shared; len(shared) == 1 && !shared[0].IsGlob() {
		return shared[0].Text
	}
	return "shared code"
}
