package python

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/factstest"
	"github.com/duda/duda/frontends/internal/syntax"
)

// importCases are valid Python, each with its imports.
var importCases = []struct{ src, want string }{
	{"import a.b, c . d as e", "a.b {*>a}; c.d {*>e}"},
	{"from .. a import (b as c,  # import x\nd,\n)", "..a {b>c; d}"},
	{"from.import*", ". {*}"},
	{"from a \\\nimport b, \\\nc", "a {b; c}"},
	{"# a backslash \\\nimport a", "a {*>a}"},
	{"from __future__ import annotations", "__future__ {annotations}"},
	{"x = 1; import a", "a {*>a}"},
	{"try: import a\nexcept A, B: from b import c", "a {*>a}; b {c}"},
	{"class A:\n  import a\n  def f():\n    import b", "a {*>a}; b lazy {*>b}"},
	{"if t.TYPE_CHECKING:\n  from a import b\nelse:\n  import c", "a type {b type}; c {*>c}"},
	{"if not TYPE_CHECKING:\n  import a\nelse:\n  import b", "a {*>a}; b type {*>b type}"},
	{"m = importlib.import_module('..a', 'b.c'); __import__('d')", "b.a lazy {*}; d lazy"},
	{"import_module('.a', package=__package__); import_module('.b', other)", ".a lazy; '.b' lazy computed"},
	{"import_module(f'a.{b}')", "f'a.{b}' lazy computed"},
	{"from importlib import import_module", "importlib {import_module}"},
	{"label = t\"{x['a']}\"\nimport a", "a {*>a}"},
	{"def f[T = int](): pass\nlazy import a", "a {*>a}"},
	{"'''\nimport x\nfrom x import y\ndef f(): pass\n'''\n# import x", ""},
	{"s = 'a: import x'  # see: import y\nt = f'''{1}\nimport x \\n\n'''", ""},
}

func mustImports(t *testing.T, src string) []frontends.Import {
	t.Helper()
	imports, err := Frontend{}.Imports("a.py", []byte(src))
	if err != nil {
		t.Errorf("%s: %v", src, err)
	}
	factstest.CheckPositions(t, []byte(src), imports)
	return imports
}

func TestImportForms(t *testing.T) {
	for _, test := range importCases {
		factstest.Equal(t, test.src, factstest.Imports(mustImports(t, test.src)), test.want)
	}
}

func TestSyntaxErrors(t *testing.T) {
	factstest.Equal(t, "around an error", factstest.Imports(mustImports(t, "import a\ndef half(:\nfrom b import c\n")), "a {*>a}; b {c}")
	imports, err := Frontend{}.Imports("a.py", []byte("import a\nfrom b import (c d\n"))
	if len(imports) != 1 || err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %s and error %v, want a and an error on line 2", factstest.Imports(imports), err)
	}
}

// checkAgainstWholeFile holds the prefix to the whole parse, and the signs to what the grammar sees.
func checkAgainstWholeFile(t *testing.T, src string) {
	t.Helper()
	got := mustImports(t, src)
	tree, err := grammar.Parse([]byte(src))
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := importsInTree(tree, []byte(src), importSigns([]byte(src))); !reflect.DeepEqual(got, want) {
		t.Errorf("%s\n got: %+v\nwant: %+v", src, got, want)
	}
	found := map[frontends.Span]bool{}
	for _, imp := range got {
		found[imp.Span] = true
	}
	tree.Root().Walk(func(n syntax.Node) bool {
		if isIntact(n) && !found[n.Span()] {
			t.Errorf("lost %q in\n%s", n.Text(), src)
		}
		return true
	})
}

func TestPrefixMatchesTheWholeParse(t *testing.T) {
	pieces := []string{"@wrap\ndef f():\n  return [\nx]", "text = '''\nword\n'''", "x = \\\ny"}
	for _, test := range importCases {
		pieces = append(pieces, test.src)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		var src strings.Builder
		for range 1 + random.IntN(6) {
			src.WriteString(pieces[random.IntN(len(pieces))] + "\n")
		}
		checkAgainstWholeFile(t, src.String())
	}
}

func FuzzImports(f *testing.F) {
	for _, test := range importCases {
		f.Add([]byte(test.src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		imports, _ := Frontend{}.Imports("a.py", src)
		factstest.CheckPositions(t, src, imports)
	})
}
