package tenant_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/duda/duda/analyzers/internal/tenant"
	"github.com/duda/duda/internal/base/cache"
)

// TestCachedEqualsFresh changes one file at a time among versions that matter to another file's query.
func TestCachedEqualsFresh(t *testing.T) {
	t.Run("values", func(t *testing.T) {
		changeAtRandom(t, map[string][]string{
			"a.ts":             {"import { filter } from './barrel';\nexport const f = (db, orgId) => db.query(`SELECT * FROM cards WHERE ${filter()}`);"},
			"barrel.ts":        {"export * from './b';", "export { filter } from './c';", "export {};"},
			"b.ts":             {"export const filter = () => 'org_id = $1';", "export const filter = () => 'state = $1';", ""},
			"b/index.ts":       {"export const filter = () => 'id = 1';", ""},
			"c.ts":             {"export const filter = () => 'org_id = $1';", "export const filter = () => 'true';"},
			"p/a.go":           {"package p\n\nfunc F(db DB, orgID string) { db.Query(statement) }\n"},
			"p/b.go":           {"package p\n\nconst statement = `SELECT * FROM cards`\n", "package p\n", ""},
			"p/c.go":           {"package p\n\nconst statement = `SELECT * FROM cards WHERE org_id = 1`\n", ""},
			"duda.yaml":        {"version: 1\ntenant: {keys: [org_id]}\n", "version: 1\n", "version: 1\ntenant: {system_paths: [p]}\n"},
			"migrations/2.sql": {"", "ALTER TABLE cards ENABLE ROW LEVEL SECURITY;"},
		})
	})
	t.Run("callers", func(t *testing.T) {
		changeAtRandom(t, map[string][]string{
			"a.ts":      {leak},
			"barrel.ts": {"export {};", "export * from './a';"},
			"ui/b.ts": {"export const show = 1;", "import * as a from '../a';", "export const show = () => card();", "",
				"import * as a from '../a';\nexport const show = (db, id) => a.card(db, 1, id);",
				"import * as a from '../barrel';\nexport const show = (db, id) => a.card(db, 1, id);"},
			"ui/c.ts": {"", "import { card } from '../a';\nexport const other = (db) => card(db, 1, 2);", "import { card } from 'a';\nexport const other = (db) => card(db, 1, 2);"},
		})
	})
	t.Run("methods", func(t *testing.T) {
		changeAtRandom(t, map[string][]string{
			"a.ts":     {"export const f = (db, orgId, rules) => db.query(`SELECT * FROM cards WHERE ${rules.cardFilter()}`);"},
			"lib/b.ts": {"export class B {\n  other() {\n    return 'true';\n  }\n}", "export class B {\n  cardFilter() {\n    return 'true';\n  }\n}", ""},
			"lib/c.ts": {"", "export class C {\n  cardFilter() {\n    return 'id = 1';\n  }\n}"},
			"d.ts":     {"", leak},
		})
	})
}

func TestBystandersCostNoAnalysis(t *testing.T) {
	store, before := cache.Memory(), files{"a.ts": leak, "ui/button.ts": "", "ui/page.ts": "import '../a';"}
	want := findings(withSchema(t, store, before))
	for name, text := range map[string]string{
		"ui/page.ts": "import '../a';\nimport { label } from './button';\nexport const title = label('Cards');",
		"ui/new.ts":  "import { label } from './button';",
	} {
		after := maps.Clone(before)
		after[name] = text
		p := withSchema(t, store, after)
		if got := findings(p); !reflect.DeepEqual(got, want) || len(p.Symbols().Reading().Parsed) > 0 {
			t.Errorf("after a change to %s, got %v from parsing %v", name, got, p.Symbols().Reading().Parsed)
		}
	}
}

func TestAnAbandonedAnalysisIsNotKept(t *testing.T) {
	store := cache.Memory()
	abandoned := withSchema(t, store, files{"a.ts": leak})
	abandoned.Account.Abandon()
	if cut, whole := findings(abandoned), findings(withSchema(t, store, files{"a.ts": leak})); len(cut) != 0 || len(whole) != 1 {
		t.Errorf("got %v and then %v, want nothing and then the leak", cut, whole)
	}
}

// changeAtRandom starts from the first version of each file. An empty one is no file.
func changeAtRandom(t *testing.T, versions map[string][]string) {
	t.Helper()
	names, random, store, current := slices.Sorted(maps.Keys(versions)), rand.New(rand.NewPCG(1, 2)), cache.Memory(), files{}
	for _, name := range names {
		current[name] = versions[name][0]
	}
	outcomes := map[string]bool{}
	for range 150 {
		name := names[random.IntN(len(names))]
		current[name] = versions[name][random.IntN(len(versions[name]))]
		maps.DeleteFunc(current, func(_, text string) bool { return text == "" })
		cached, fresh := withSchema(t, store, current), withSchema(t, nil, current)
		if !reflect.DeepEqual(tenant.Report(cached), tenant.Report(fresh)) || !reflect.DeepEqual(findings(cached), findings(fresh)) {
			t.Fatalf("after a change to %s, the cache gives %v and a fresh run %v", name, findings(cached), findings(fresh))
		}
		outcomes[fmt.Sprint(findings(fresh))] = true
	}
	if len(outcomes) < 4 {
		t.Errorf("the changes led to only %d different outcomes", len(outcomes))
	}
}
