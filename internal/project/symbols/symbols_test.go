package symbols_test

import (
	"slices"
	"testing"

	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/project/symbols"
	"github.com/duda/duda/internal/testkit/testfiles"
)

func index(t *testing.T) *symbols.Index {
	p, err := project.Load(t.Context(), project.Options{Root: testfiles.Folder(t, map[string]string{
		"use.ts":       `import { two as second, Shape, round, outer } from "./barrel"; import { old } from "./old.js";`,
		"barrel.ts":    `export * from "./other"; export * from "./loop"; export { one as two, type Shape } from "./one"; export { z as outer } from "zod";`,
		"loop.ts":      `export * from "./barrel";`,
		"other.ts":     `export const unrelated = 1;`,
		"one.ts":       "export const { one } = make();\nclass Box {\n  async open(id: string) {\n  }\n}\nexport type Shape = Box[];",
		"old.js":       `exports.old = function () {};`,
		"app/use.py":   "from .parts import *\n",
		"app/parts.py": "try:\n    def part(): pass\nexcept ImportError:\n    part = None\n",
		"go.mod":       "module example.com/m\n",
		"p/a.go":       "package p\n",
		"p/b.go":       "package p\n\nconst (\n\tLimit = 1\n)\n\nfunc (s *Store) Open() {}\n",
	})})
	if err != nil {
		t.Fatal(err)
	}
	return p.Symbols()
}

func TestLookup(t *testing.T) {
	x := index(t)
	for _, c := range []struct{ from, name, file, declared string }{
		{"use.ts", "second", "one.ts", "one"},
		{"use.ts", "old", "old.js", "old"},
		{"app/use.py", "part", "app/parts.py", "part"},
		{"p/a.go", "Limit", "p/b.go", "Limit"},
		{"p/a.go", "Store.Open", "p/b.go", "Store.Open"},
	} {
		if got := x.Lookup(x.File(c.from), c.name); got.Node == nil || got.File.Path != c.file || got.Name != c.declared {
			t.Errorf("%s in %s is %+v, want %s in %s", c.name, c.from, got, c.declared, c.file)
		}
	}
	if got := x.Lookup(x.File("use.ts"), "outer"); !got.IsExternal() || got.Specifier != "zod" {
		t.Errorf("outer is %+v, want a name of zod", got)
	}
	if got := x.Lookup(x.File("use.ts"), "round"); got != (symbols.Symbol{}) {
		t.Errorf("a name in a circle of barrels is %+v", got)
	}
	if slices.Contains(x.Reading().Parsed, "other.ts") {
		t.Error("other.ts was parsed, though it spells none of the names")
	}
}

func TestTypesAndMethods(t *testing.T) {
	x := index(t)
	if got := x.Definition(symbols.Type{File: x.File("use.ts"), Node: &code.Node{Kind: code.Name, Text: "Shape"}}); got.Node == nil ||
		got.Node.Text != "Box" {
		t.Errorf("Shape is %+v, want the class Box", got)
	}
	for method, file := range map[string]string{"open": "one.ts", "Open": "p/b.go"} {
		if got := x.MayDefine(method); !slices.Equal(got, []string{file}) {
			t.Errorf("%s may be defined in %v, want %s", method, got, file)
		}
	}
}
