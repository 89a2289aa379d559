package sql

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	pg "github.com/pganalyze/pg_query_go/v6"

	"github.com/duda/duda/frontends"
)

// A generator writes random Postgres queries, and never uses a table's name twice.
type generator struct {
	*rand.Rand
	tables int
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill replaces each <table>, <condition> and <select> in a pattern.
func (g *generator) fill(pattern string, depth int) string {
	return holes.ReplaceAllStringFunc(pattern, func(hole string) string {
		switch {
		case hole == "<table>":
			g.tables++
			return fmt.Sprintf(g.pick("t%d", `public."t%d"`, "t%d AS x", "ONLY t%d y"), g.tables)
		case hole == "<condition>" && depth == 0:
			return g.pick("a = $1", "b IS NOT DISTINCT FROM 'from t0'", "c BETWEEN 1 AND 2", "extract(day FROM d) > 1 /* FROM t0 */", "x.order::int <> ALL($2)")
		case hole == "<condition>":
			return g.fill(g.pick("<condition> AND <condition>", "NOT (<condition> OR <condition>)", "a IN (<select>)", "EXISTS (<select>)",
				"coalesce((<select>), 0) > 1", "CASE WHEN <condition> THEN true END", "a = ANY (ARRAY(<select>))"), depth-1)
		case depth == 0:
			return g.fill("SELECT a FROM <table>", 0)
		}
		return g.fill(g.pick("SELECT DISTINCT ON (a) *, (<select>) n FROM <table> WHERE <condition> ORDER BY a LIMIT 1",
			"SELECT 1 FROM <table> LEFT JOIN <table> ON <condition>, LATERAL (<select>) s", "(<select>) UNION ALL (<select>)",
			"SELECT count(*) FILTER (WHERE <condition>) FROM (<table> JOIN <table> USING (a)) GROUP BY a HAVING <condition>",
			"WITH c AS MATERIALIZED (<select>) SELECT 1 FROM c, <table> FOR UPDATE OF c"), depth-1)
	})
}

var (
	holes      = regexp.MustCompile(`<(table|condition|select)>`)
	tableNames = regexp.MustCompile(`"relname":"(t\d+)"`)
)

func collectTables(query *frontends.Query, tables map[string]bool) {
	if query == nil {
		return
	}
	var inOperand func(frontends.Operand)
	inOperand = func(operand frontends.Operand) {
		collectTables(operand.Query, tables)
		for _, part := range operand.Parts {
			inOperand(part)
		}
	}
	conditions := []*frontends.Condition{query.Where}
	for _, source := range query.Sources {
		tables[source.Table], conditions = true, append(conditions, source.On)
		collectTables(source.Query, tables)
	}
	for i := 0; i < len(conditions); i++ {
		if condition := conditions[i]; condition != nil {
			inOperand(condition.Left)
			inOperand(condition.Right)
			conditions = append(conditions, condition.Parts...)
		}
	}
	for _, other := range slices.Concat(query.Nested, query.Union) {
		collectTables(other, tables)
	}
}

func TestTablesAgreeWithPostgres(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	for range 300 {
		text := g.fill(g.pick("<select>", "UPDATE <table> SET a = (<select>) FROM <table> WHERE <condition> RETURNING a",
			"DELETE FROM <table> USING <table> WHERE <condition>"), 3)
		tree, err := pg.ParseToJSON(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got, want := map[string]bool{"": true}, map[string]bool{"": true}
		for _, match := range tableNames.FindAllStringSubmatch(tree, -1) {
			want[match[1]] = true
		}
		queries, err := Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if collectTables(queries[0], got); !maps.Equal(got, want) {
			t.Fatalf("%s\n got %v\nwant %v", text, got, want)
		}
	}
}

func TestUpHalf(t *testing.T) {
	for _, markers := range [][2]string{
		{"-- +goose Up", "-- +goose Down"}, {"-- +migrate Up notransaction", "-- +migrate Down"}, {"-- migrate:up", "-- migrate:down"},
		{"", "---- create above / drop below ----"}, {"-- Up Migration", "-- Down Migration"}, {"-- down the line", "-- //@UNDO"},
	} {
		changes := Migration([]byte(markers[0] + "\nCREATE TABLE a ();\n" + markers[1] + "\nDROP TABLE a;")).Changes
		if len(changes) != 1 || changes[0].Kind != frontends.CreateTable || changes[0].Place.Line != 2 {
			t.Errorf("%q: got %v", markers, changes)
		}
	}
}

func TestHugeStatementsSpareTheCParser(t *testing.T) {
	const size = 100_000
	file := Migration([]byte("CREATE TABLE a (x int DEFAULT 1" + strings.Repeat("+1", size) + ");\n" +
		"CREATE TABLE b (x int DEFAULT " + strings.Repeat("(", size) + "1" + strings.Repeat(")", size) + ");\nCREATE TABLE c ();"))
	if len(file.Changes) != 3 || file.Changes[2].Table != "c" || len(file.Problems) != 1 || file.Problems[0].Line != 2 {
		t.Errorf("got %v and %v", file.Changes, file.Problems)
	}
}

func TestAStrayQuoteLosesOneStatement(t *testing.T) {
	file := Migration([]byte("CREATE TABLE a (x text DEFAULT 'oops);\nCREATE TABLE b (y text DEFAULT 'fine');\n"))
	if len(file.Changes) != 2 || file.Changes[0].Table != "b" || len(file.Problems) != 1 || file.Problems[0].Line != 1 {
		t.Errorf("got %v and %v", file.Changes, file.Problems)
	}
}

func TestQuote(t *testing.T) {
	for name, want := range map[string]string{"orders": "orders", "order": `"order"`, "Org": `"Org"`, `a"b`: `"a""b"`, "1st": `"1st"`} {
		if got := Quote(name); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzMigration(f *testing.F) {
	f.Add("CREATE TABLE `a` (id int, KEY k (id), UNIQUE KEY u (id)) ENGINE=x; ALTER TABLE a CHANGE b c int, RENAME TO d; RENAME TABLE a TO b")
	f.Add("DO $$ BEGIN FOREACH t IN ARRAY ARRAY['a'] LOOP EXECUTE format('CREATE POLICY p ON %1$I USING (%L)', t) || 'x'; END LOOP; END $$")
	f.Add("CREATE TABLE a AS SELECT * FROM b WITH NO DATA; CREATE UNIQUE INDEX `i` ON a (b); DROP INDEX i ON a;\n-- +goose Down\n")
	f.Fuzz(func(t *testing.T, script string) {
		for _, change := range Migration([]byte(script)).Changes {
			if change.Place.Line < 1 || change.Place.Line > strings.Count(script, "\n")+1 {
				t.Errorf("a change lies on line %d", change.Place.Line)
			}
		}
	})
}
