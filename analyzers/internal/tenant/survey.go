package tenant

import (
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/analyzers/internal/tenant/library"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/base/parallel"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/rules"
)

// A survey says, without parsing, which files the analysis has to do with.
type survey struct {
	*project.Project
	sieve *library.Sieve
	// These are indexed like Graph.Files.
	signs []signs
	leads []bool
}

// signs are what a file's bytes show.
type signs struct {
	MayQuery, MayCache bool
	IsBundle           bool
	Marks              uint32 // of frameworks
	UnknownTables      []string
}

func (s signs) mayStore() bool { return s.MayQuery || s.MayCache }

func newSurvey(p *project.Project) *survey {
	s := &survey{Project: p, sieve: library.NewSieve(p.Schema()), signs: make([]signs, len(p.Graph.Files)), leads: make([]bool, len(p.Graph.Files))}
	parallel.Each(p.Files, func(file *graph.File) { s.signs[file.Index] = s.signsOf(file) })
	var pending []*graph.File
	for _, file := range p.Files {
		// Where a folder is one scope, calls go through interfaces and need no import.
		if s.signs[file.Index].MayQuery || p.Symbols().Outline(file.Path).SharesFolder {
			s.leads[file.Index], pending = true, append(pending, file)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, link := range p.Graph.Importers(pending[0]) {
			if !s.leads[link.From.Index] {
				s.leads[link.From.Index], pending = true, append(pending, link.From)
			}
		}
	}
	return s
}

func (s *survey) signsOf(file *graph.File) signs {
	if s.Symbols().Outline(file.Path).Generated {
		return signs{}
	}
	found := project.Fact(s.Project, file.Path, "signs of "+s.Schema().Digest, func(src []byte) signs {
		return signs{s.sieve.MayQuery(project.Frontend(file.Path).Name(), src), library.MayCache(src), len(src) > bundleSize,
			entry.Marks(src), s.unknownTables(src)}
	})
	if found.IsBundle = found.IsBundle && len(file.Links) == 0 && project.Frontend(file.Path).Name() == flow.TypeScript; found.IsBundle {
		return signs{IsBundle: true}
	}
	return found
}

// bundleSize is where a script that imports nothing of the project is taken for a copy of a library.
const bundleSize = 256 << 10

func (s *survey) mayQuery(language string, src []byte) bool {
	return s.sieve.MayQuery(language, src) || library.MayCache(src)
}

// mayHold reports whether a part of a file shows the signs of a query.
func (s *survey) mayHold(file *flow.File, n *code.Node) bool {
	known := s.Graph.File(file.Path)
	return known != nil && s.signs[known.Index].MayQuery && n.Span.End <= len(file.Source) && s.sieve.MayQuery(file.Language, []byte(file.Text(n)))
}

// mayLead reports whether a file holds a query, or imports its way to one.
func (s *survey) mayLead(path string) bool {
	file := s.Graph.File(path)
	return file != nil && s.leads[file.Index]
}

// mayEnter reports whether a file may register or declare an entry point.
func (s *survey) mayEnter(file *graph.File) bool {
	var marks uint32
	if s.leads[file.Index] {
		marks = s.signs[file.Index].Marks
	}
	return !s.Symbols().Outline(file.Path).Generated && !s.isTest(file) &&
		(entry.MayEnter(file, project.Frontend(file.Path).Name(), marks) || s.Policy.Tenant.EntryPoints.Covers(file.Path))
}

var testModules = []string{"testing", "vitest", "@jest/globals", "pytest", "unittest", "node:test", "@playwright/test", "django.test"}

// isTest reports whether a file is a test, by its name or by the runner that it imports.
// What a request reaches is analyzed all the same.
func (s *survey) isTest(file *graph.File) bool {
	if rules.IsTest(file.Path) {
		return !entry.IsRouteByPath(file.Path)
	}
	return slices.ContainsFunc(file.Imports, func(imported graph.Import) bool {
		return slices.Contains(testModules, imported.Specifier) || strings.Contains(imported.Specifier, "testify/") || strings.HasSuffix(imported.Specifier, "/gomock")
	})
}

var setUpNames = []string{"seed", "seeds", "seeder", "seeders", "migration", "migrations", "alembic"}

// isSetUp reports whether a file lies among the seeds or migrations of a database.
func isSetUp(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(strings.TrimSuffix(file, path.Ext(file))), "/"), func(name string) bool {
		return slices.Contains(setUpNames, name)
	})
}
