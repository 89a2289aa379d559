package prisma

import (
	"strings"
	"testing"
)

const unclosed = "model A {\n  id Int @id\n/* model B {\n*/ model C { orgId Int @map(\"org\") }\n"

func TestAnUnclosedModelLosesNothing(t *testing.T) {
	file := Read([]byte(unclosed))
	if len(file.Models) != 2 || file.Models[1].Place.Line != 4 || file.Models[1].Columns[0].Name != "org" {
		t.Errorf("got the models %v", file.Models)
	}
	if len(file.Problems) != 1 || file.Problems[0].Line != 1 {
		t.Errorf("got the problems %v", file.Problems)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(unclosed)
	f.Add("model A {\n b B[] @relation(\"x\\\"\", fields: [c(sort: Desc)]) // c\n @@unique([a, b])\n}")
	f.Fuzz(func(t *testing.T, src string) {
		for _, model := range Read([]byte(src)).Models {
			if lines := strings.Split(src, "\n"); model.Place.Line > len(lines) || model.Place.Column > len(lines[model.Place.Line-1]) {
				t.Errorf("%s lies at %v", model.Name, model.Place)
			}
		}
	})
}

func TestOptionalColumns(t *testing.T) {
	columns := Read([]byte("model Notice {\n  id String @id\n  orgId String? @map(\"org_id\")\n}\n")).Models[0].Columns
	if len(columns) != 2 || columns[0].Optional || !columns[1].Optional {
		t.Errorf("got %+v, want only org_id optional", columns)
	}
}
