package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/duda/duda/internal/serve"
	"github.com/duda/duda/internal/testkit/testfiles"
)

const (
	policy = "version: 1\nlayers:\n  - {name: platform, paths: [src/platform]}\n  - {name: tenant, paths: [src/tenant]}\nshared: [src/shared]\n"
	breach = "import { cost } from '../platform/cost';\n"
	money  = "export const money = () => cost;\n"
)

func shop(t testing.TB) string {
	return testfiles.Folder(t, map[string]string{
		"duda.yaml": policy, ".gitignore": "built.ts\n",
		"src/platform/cost.ts": "export const cost = 3;\n",
		"src/platform/ui.ts":   "export { money } from '../shared/money';\n",
		"src/platform/rate.py": "rate = 3\n",
		"src/shared/money.ts":  money,
		"src/tenant/menu.ts":   "import { money } from '../shared/money';\n",
	})
}

func TestAnUnsavedBreachShowsInEachFileThatItTouches(t *testing.T) {
	link := filepath.Join(t.TempDir(), "a link")
	if err := os.Symlink(shop(t), link); err != nil {
		t.Skip(err)
	}
	e := newEditor(t, link)
	e.write("src/shared/money.ts", strings.ReplaceAll("\n/* 😀é */ "+breach+money, "\n", "\r\n"))
	e.expect("src/shared/money.ts", "shared-leak 1:10")
	related := e.expect("src/tenant/menu.ts", "tunnel-import 0:0")[0].RelatedInformation
	if len(related) != 2 || related[0].Location.URI != e.document("src/shared/money.ts").URI || related[0].Location.Range.Start.Line != 1 {
		t.Errorf("the chain is %v", related)
	}
	e.must(e.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.document("src/shared/money.ts")}))
	e.expect("src/shared/money.ts", "")
	e.expect("src/tenant/menu.ts", "")
}

func TestALargeProjectShowsItsImportsFirst(t *testing.T) {
	files := map[string]string{
		"duda.yaml":            policy + "tenant: {keys: [org_id]}\n",
		"migrations/1.sql":     "CREATE TABLE cards (id TEXT PRIMARY KEY, org_id TEXT);",
		"src/platform/cost.ts": "export const cost = 3;\n",
	}
	for i := range serve.LargeProject {
		files[fmt.Sprintf("src/tenant/%d.ts", i)] = "export {};\n"
	}
	e := newEditor(t, testfiles.Folder(t, files))
	e.edit("src/tenant/0.ts", "export const card = (db, orgId, id) => db.query('SELECT * FROM cards WHERE id = $1', [id]);\n")
	e.edit("src/tenant/0.ts", breach)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	last := e.history[len(e.history)-2:]
	if got, want := describe(last[0].Diagnostics)+"; "+describe(last[1].Diagnostics), "layer-import 0:0, tenant-query 0:39; layer-import 0:0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANewFileCountsAndAnIgnoredOneDoesNot(t *testing.T) {
	root := shop(t)
	testfiles.Write(t, root, map[string]string{"src/tenant/built.ts": ""})
	e := newEditor(t, root)
	e.write("../outside.ts", breach)
	for file, want := range map[string]string{"src/tenant/new.ts": "layer-import 0:0", "src/tenant/built.ts": ""} {
		if got := describe(e.edit(file, breach)); got != want {
			t.Errorf("%s has %q", file, got)
		}
	}
}

func TestAChangeOnDiskIsNoticedUnannounced(t *testing.T) {
	e := newEditor(t, shop(t))
	e.edit("src/shared/money.ts", money)
	testfiles.Write(t, e.root, map[string]string{"src/tenant/cart.ts": breach})
	e.expect("src/tenant/cart.ts", "layer-import 0:0")
	e.must(os.Remove(filepath.Join(e.root, "src/tenant/cart.ts")))
	e.expect("src/tenant/cart.ts", "")
}

func TestTheLastOfABurstOfBrokenEditsWins(t *testing.T) {
	e := newEditor(t, shop(t))
	text := breach + "export const f = (db, id) => db.query(`SELECT * FROM t WHERE id = ${id}`); // \x00\n"
	for end := range text {
		e.write("src/tenant/menu.ts", text[:end])
	}
	e.must(e.conn.Notify(t.Context(), protocol.MethodTextDocumentDidChange, map[string]int{"textDocument": 1}))
	e.must(e.conn.Notify(t.Context(), "unheard/of", map[string]int{}))
	if got := describe(e.edit("src/tenant/menu.ts", "\n\n"+breach)); got != "layer-import 2:0" {
		t.Errorf("got %q", got)
	}
}

func TestABrokenPolicyIsShownUntilItIsMended(t *testing.T) {
	e := newEditor(t, shop(t))
	e.edit("src/tenant/menu.ts", breach)
	if got := e.edit("duda.yaml", policy+"sharde: []\n"); len(got) != 1 || got[0].Range.Start.Line != 5 ||
		!strings.Contains(fmt.Sprint(got[0].Message), "sharde") {
		t.Errorf("the policy has %v", got)
	}
	e.expect("src/tenant/menu.ts", "duda could not check the project 0:0")
	e.write("duda.yaml", policy)
	e.expect("duda.yaml", "")
	e.expect("src/tenant/menu.ts", "layer-import 0:0")
}

// applied returns, for each action on a line of ASCII text, the text that it makes.
func (e *editor) applied(file, text string, line uint32) (results []string) {
	e.write(file, text)
	at := protocol.Position{Line: line}
	actions, err := e.CodeAction(e.t.Context(), &protocol.CodeActionParams{TextDocument: e.document(file), Range: protocol.Range{Start: at, End: at}})
	e.must(err)
	lines := strings.SplitAfter(text, "\n")
	offset := func(at protocol.Position) int { return len(strings.Join(lines[:at.Line], "")) + int(at.Character) }
	for _, action := range actions {
		edits := action.(*protocol.CodeAction).Edit.Changes[e.document(file).URI]
		if len(edits) != 1 {
			e.t.Fatalf("the edits are %v", edits)
		}
		results = append(results, text[:offset(edits[0].Range.Start)]+edits[0].NewText+text[offset(edits[0].Range.End):])
	}
	return results
}

func TestActionsRepairAndIgnore(t *testing.T) {
	e := newEditor(t, shop(t))
	const indirect = "import { money } from '../platform/ui';\r\nmoney();\r\n"
	for _, test := range []struct {
		file, text string
		line       uint32
		want       []string
	}{
		{"src/tenant/a.ts", indirect, 0, []string{"import { money } from '../shared/money';\r\nmoney();\r\n", "// duda:ignore layer-import \r\n" + indirect}},
		{"src/tenant/a.ts", indirect, 1, nil},
		{"src/tenant/b.py", "def f():\n    from ..platform import rate\n    return rate\n", 1,
			[]string{"def f():\n    # duda:ignore layer-import \n    from ..platform import rate\n    return rate\n"}},
		{"src/tenant/c.tsx", "const c = <p>\n {f(import('../platform/cost'))}\n</p>", 1,
			[]string{"const c = <p>\n {/* duda:ignore layer-import  */}\n {f(import('../platform/cost'))}\n</p>"}},
	} {
		if got := e.applied(test.file, test.text, test.line); fmt.Sprintf("%q", got) != fmt.Sprintf("%q", test.want) {
			t.Errorf("%s: got %q, want %q", test.file, got, test.want)
		}
	}
}

func (e *editor) hover(file string, line, character uint32) string {
	params := &protocol.HoverParams{}
	params.TextDocument, params.Position = e.document(file), protocol.Position{Line: line, Character: character}
	hover, err := e.Hover(e.t.Context(), params)
	if e.must(err); hover == nil || hover.Contents == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func TestHoverExplainsAnImport(t *testing.T) {
	e := newEditor(t, shop(t))
	e.write("src/tenant/menu.ts", "\n"+breach+"cost;\n")
	got := e.hover("src/tenant/menu.ts", 1, 12)
	if !strings.HasPrefix(got, "../platform/cost -> src/platform/cost.ts") || !strings.Contains(got, `it matches "src/platform" at duda.yaml:3`) {
		t.Errorf("got %q", got)
	}
	if got := e.hover("src/tenant/menu.ts", 2, 1); got != "" {
		t.Errorf("beside the import: %q", got)
	}
}

func TestHoverExplainsAQuery(t *testing.T) {
	e := newEditor(t, shop(t))
	e.write("duda.yaml", policy+"tenant: {keys: [org_id]}\n")
	e.write("schema.sql", "CREATE TABLE orders (id int PRIMARY KEY, org_id int);")
	e.write("src/tenant/orders.ts", "export function list(db, orgId) {\n  return db.query(\n    'SELECT * FROM orders WHERE org_id = $1', [orgId]);\n}\n")
	for line, isQuery := range []bool{false, true, true, false} {
		if got := e.hover("src/tenant/orders.ts", uint32(line), 10); strings.Contains(got, "Verdict: scoped") != isQuery {
			t.Errorf("line %d: %q", line, got)
		}
	}
}

func TestExitNeedsShutdown(t *testing.T) {
	for _, want := range []error{nil, ErrNoShutdown} {
		e := newEditor(t, shop(t))
		if want == nil {
			e.must(e.Shutdown(t.Context()))
		}
		e.must(e.Exit(t.Context()))
		if err := <-e.ended; !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
