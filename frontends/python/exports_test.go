package python

import (
	"testing"

	"github.com/duda/duda/frontends/internal/factstest"
)

func TestExports(t *testing.T) {
	for src, want := range map[string]string{
		"@wrap\ndef f():\n  inner = 1\nclass C:\n  field = 1\ng = lambda: 1": "f function; C class; g function",
		"a = b = 1\nc, (d, *e) = f\ng.h = i[j] = 1\nk: int = 1":              "a value; b value; c value; d value; e value; k value",
		"type P[T] = T\nQ: TypeAlias = int":                                  "P type; Q type",
		"if x:\n  a = 1\nwith f() as b:\n  for c in d: pass":                 "a value; b value; c value",
		"from x import a, b as c\nimport d.e\nc(a=d.a)":                      "a forwarded; c forwarded used; d forwarded used",
		"try:\n  from x import a\nexcept ImportError:\n  a = None":           "a forwarded used",
	} {
		exports, err := Frontend{}.Exports("__init__.py", []byte(src))
		if err != nil {
			t.Fatal(err)
		}
		factstest.Equal(t, src, factstest.Exports(exports), want)
	}
}

func TestTokens(t *testing.T) {
	const src = "'''doc'''\na.b(c=f'd{e}', g='h')  # i"
	tokens, err := Frontend{}.Tokens("a.py", []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	factstest.Equal(t, src, factstest.Tokens(src, tokens), "['''doc''']; a; .b; .c; <d>; e; .g; <h>; [# i]")
}
