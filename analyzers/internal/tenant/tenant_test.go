package tenant_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/duda/duda/analyzers/internal/tenant"
	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/driver"
	"github.com/duda/duda/internal/model/finding"
	"github.com/duda/duda/internal/model/source"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/rules"
)

func load(t testing.TB, options project.Options) *project.Project {
	t.Helper()
	p, err := project.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func findings(p *project.Project) (all []finding.Finding) {
	for _, check := range tenant.Checks {
		all = append(all, check.Run(p)...)
	}
	return all
}

type files = map[string]string

// withSchema returns a project of the given files, on a few tables and with its key declared.
func withSchema(t testing.TB, store *cache.Store, more files) *project.Project {
	all := files{
		"duda.yaml": "version: 1\ntenant: {keys: [org_id]}\n",
		"migrations/1.sql": `CREATE TABLE orgs (id TEXT PRIMARY KEY);
			CREATE TABLE cards (id TEXT PRIMARY KEY, org_id TEXT REFERENCES orgs (id), state TEXT);
			CREATE TABLE labels (card_id TEXT REFERENCES cards (id));`,
	}
	maps.Copy(all, more)
	content := map[string][]byte{}
	for name, text := range all {
		content[name] = []byte(text)
	}
	return load(t, project.Options{FS: source.Overlay(nil, content), Store: store})
}

const leak = `export const card = (db, orgId, id) => db.query(byID, [id]);
const byID = "SELECT * FROM cards WHERE id = $1";
`

func TestFindingNamesTableKeyAndTenant(t *testing.T) {
	f := findings(withSchema(t, nil, files{"a.ts": leak}))[0]
	if want := "read of cards goes by an id from the caller, and does not check org_id, though orgId is at hand"; f.Message != want {
		t.Errorf("got %q, want %q", f.Message, want)
	}
	if want := []finding.Step{{File: "a.ts", Line: 1}, {File: "a.ts", Line: 2, Note: "the SQL"}}; !slices.Equal(f.Chain, want) {
		t.Errorf("got the chain %v, want %v", f.Chain, want)
	}
}

func TestInferredKeyGivesNoError(t *testing.T) {
	declared := findings(withSchema(t, nil, files{"a.ts": leak}))[0]
	inferred := findings(withSchema(t, nil, files{"a.ts": leak, "duda.yaml": "version: 1\n"}))[0]
	if declared.Severity != rules.Error || inferred.Severity != rules.Warning {
		t.Errorf("got %s with the key declared and %s with it inferred", declared.Severity, inferred.Severity)
	}
}

func TestIdentitySurvivesMovedLines(t *testing.T) {
	before := findings(withSchema(t, nil, files{"a.ts": leak}))[0]
	after := findings(withSchema(t, nil, files{"a.ts": "const other = 1;\n\n" + leak}))[0]
	if before.Key() != after.Key() || before.Line == after.Line {
		t.Errorf("got %q on line %d, then %q on line %d", before.Identity, before.Line, after.Identity, after.Line)
	}
}

func TestCoverage(t *testing.T) {
	outcome, err := driver.Analyze(t.Context(), withSchema(t, nil, files{
		"a.ts": leak + "export const some = (db, filter) => db.query(`SELECT * FROM cards WHERE ${filter}`);\n" +
			`export const broken = (db) => db.query("SELECT * FROM cards WHERE ((");
			export const add = (db) => db.query("INSERT INTO cards (id) VALUES (1)");
			export const orgs = (db) => db.query("SELECT * FROM orgs");`,
		"seeds/a.ts": leak,
		"a.test.ts":  leak,
	}))
	want := map[string]int{"leak": 2, "system": 1, "unknown": 2}
	if got := outcome.Coverage; err != nil || got.Queries != 5 || got.UnresolvedQueries != 2 || !maps.Equal(got.Verdicts, want) || got.Exempt["test code"] != 1 {
		t.Errorf("got %+v, %v; want the verdicts %v and one test left out", got, err, want)
	}
}

// TestExplosiveCode holds the analysis to an end on values that double with each
// line, or that contain themselves.
func TestExplosiveCode(t *testing.T) {
	for name, body := range map[string]string{
		"text":     "let a = 'state = 1';" + strings.Repeat("a = a + ' AND ' + a;", 80) + "db.query('SELECT * FROM cards WHERE ' + a);",
		"object":   "let a = {state: 1};" + strings.Repeat("a = {...a, ...a};", 80) + "db('cards').where(a);",
		"branches": "let a = db('cards');" + strings.Repeat("if (x) a = a.where(x, 1); else a = a.where(y, 2);", 80),
		"circle":   "db('cards').where(ring).where(self());",
	} {
		src := "const ring = {...ring};\nconst self = () => ({...self()});\nexport function f(db, orgId) {" + body + "}\n// knex"
		if queries := tenant.Report(withSchema(t, nil, files{"a.ts": src})).Queries; len(queries) != 1 {
			t.Errorf("%s: got %+v, want one query", name, queries)
		}
	}
}

func TestFileTooDeepIsCounted(t *testing.T) {
	src := leak + "const deep = " + strings.Repeat("[", 3000) + strings.Repeat("]", 3000)
	p := withSchema(t, nil, files{"a.ts": src})
	tenant.Report(p)
	if gaps := p.Unchecked(); len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "not checked: the code is nested") {
		t.Errorf("got %+v, want the file and the reason", gaps)
	}
}

// FuzzAnalysis replaces one file of a fixture, which must not lead to an
// internal error or to edits outside it.
func FuzzAnalysis(f *testing.F) {
	type original struct {
		project *project.Project
		file    string
	}
	var originals []original
	roots, _ := filepath.Glob(filepath.Join(fixtures, "*"))
	for _, root := range roots {
		p := load(f, project.Options{Root: root})
		for _, file := range p.Files {
			src, _ := p.Source(file.Path)
			f.Add(uint(len(originals)), src)
			originals = append(originals, original{p, file.Path})
		}
	}
	f.Fuzz(func(t *testing.T, which uint, src []byte) {
		o := originals[which%uint(len(originals))]
		p := load(t, project.Options{FS: source.Overlay(o.project.Tree.FS(), map[string][]byte{o.file: append(src, '\n')})})
		if _, err := driver.Tenancy(p); err != nil {
			t.Error(err)
		}
		edits, _ := suggestions(p)
		for _, edit := range edits {
			if text, _ := p.Source(edit.File); edit.Start < 0 || edit.Start > edit.End || edit.End > len(text) {
				t.Errorf("the edit %+v lies outside its file", edit)
			}
		}
	})
}

// TestFloodBehindALayerIsDoubted has each route's own query go by a tenant that a layer takes from a header.
func TestFloodBehindALayerIsDoubted(t *testing.T) {
	for _, test := range []struct {
		name, tenant string
		want         map[rules.Severity]int
	}{
		{"from a layer", "req.orgId", map[rules.Severity]int{rules.Warning: 3, rules.Note: 12}},
		{"from the path", "req.params.org", map[rules.Severity]int{rules.Error: 15}},
	} {
		src := `import express from "express"; import { Pool } from "pg"; const app = express(), db = new Pool();
			app.use((req, res, next) => { req.orgId = req.user.id && req.headers["x-org"]; next(); });`
		for i := range 15 {
			src += fmt.Sprintf("\napp.delete('/%d/:org', (req) => db.query('DELETE FROM cards WHERE org_id = $1', [%s]));", i, test.tenant)
		}
		got := map[rules.Severity]int{}
		for _, f := range findings(withSchema(t, nil, files{"a.ts": src})) {
			got[f.Severity]++
		}
		if !maps.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestEachRouteOfOneBuilderIsFound(t *testing.T) {
	const count = 800
	src := `import { initTRPC } from "@trpc/server"; import { db } from "./db"; const t = initTRPC.create();
		const permitted = (action) => t.procedure.use(async ({ ctx, next }) => {
			await db.query("SELECT * FROM cards WHERE org_id = $1 AND state = $2", [ctx.orgId, action]);
			return next();
		});`
	for i := range count {
		src += fmt.Sprintf("\nexport const route%d = permitted('read').query(() => 1);", i)
	}
	if got := len(tenant.Report(withSchema(t, nil, files{"a.ts": src})).Routes); got != count {
		t.Errorf("got %d routes, want %d", got, count)
	}
}
