package sql

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/duda/duda/frontends"
)

// marked turns <n> into a marker.
func marked(text string) string {
	for n := range 4 {
		text = strings.ReplaceAll(text, fmt.Sprintf("<%d>", n), Marker(n))
	}
	return text
}

func showQuery(q *frontends.Query) string {
	out := []string{"read", "update", "delete", "insert"}[q.Action]
	for _, s := range q.Sources {
		out += " " + []string{"", "left:", "right:", "full:"}[s.Join] + s.Table
		if s.Computed {
			out += "?"
		}
		if s.Query != nil {
			out += "{" + showQuery(s.Query) + "}"
		}
		if s.Alias != s.Table {
			out += "@" + s.Alias
		}
		if s.On != nil {
			out += "[" + showCondition(s.On) + "]"
		}
	}
	if q.Where != nil {
		out += " where " + showCondition(q.Where)
	}
	for _, nested := range q.Nested {
		out += " nested{" + showQuery(nested) + "}"
	}
	for _, arm := range q.Union {
		out += " union{" + showQuery(arm) + "}"
	}
	return out
}

func showCondition(c *frontends.Condition) string {
	if c.Kind == frontends.Compare {
		return showOperand(c.Left) + []string{"=", " in ", " null", "~"}[c.Operator] + showOperand(c.Right)
	}
	parts := []string{}
	for _, part := range c.Parts {
		parts = append(parts, showCondition(part))
	}
	name := []string{"unknown", "and", "or", "not", "", "exists", "always", "never"}[c.Kind]
	return name + "(" + strings.Join(parts, ", ") + showOperand(c.Right) + ")"
}

func showOperand(o frontends.Operand) string {
	switch o.Kind {
	case frontends.NoOperand:
		return ""
	case frontends.ColumnRef:
		return strings.TrimPrefix(o.Source+"."+o.Name, ".")
	case frontends.Literal:
		return "'" + o.Name + "'"
	case frontends.Placeholder:
		if o.Name != "" {
			return ":" + o.Name
		}
		return fmt.Sprintf("#%d", o.Index)
	case frontends.CodeValue:
		return fmt.Sprintf("<%d>", o.Index)
	case frontends.Subquery:
		return "{" + showQuery(o.Query) + "}"
	}
	parts := []string{}
	for _, part := range o.Parts {
		parts = append(parts, showOperand(part))
	}
	return o.Name + "(" + strings.Join(parts, " ") + ")"
}

var queryCases = [][2]string{
	{`SELECT a FROM t`, `read t`},
	{`select * from public."T" x where x."orgId" = $2::uuid and $1 = id`, `read T@x where and(x.orgId=#1, id=#0)`},
	{"SELECT ? FROM `t` WHERE a = ? AND b = ?", `read t where and(a=#1, b=#2)`},
	{`SELECT 1 FROM t WHERE a = %s AND b LIKE 'x%s' AND c = %(c)s AND d = %s`, `read t where and(a=#0, b~'x%s', c=:c, d=#1)`},
	{`SELECT 1 FROM t WHERE a = :a AND b = @b AND c IN (:...c) AND d = sqlc.arg('d') AND e = @p2`, `read t where and(a=:a, b=:b, c in :c, d=:d, e=#1)`},
	{`SELECT 1 FROM t WHERE tags ? 'x' AND a = ?`, `read t where and(tags~'x', a=#0)`},
	{`SELECT 1 FROM t WHERE a = 1 OR b = 2 AND NOT c = 3`, `read t where or(a='1', and(b='2', not(c='3')))`},
	{`SELECT 1 FROM t WHERE a BETWEEN 1 AND 2 AND b <> $1 AND c NOT IN (1, 2) AND d IS NOT NULL`,
		`read t where and(a~('1' '2'), not(b=#0), not(c in ('1' '2')), not(d null))`},
	{`SELECT 1 FROM t WHERE a = ANY($1::int[]) AND b IS NOT DISTINCT FROM $2 AND 1=1`, `read t where and(a in #0, b=#1, always())`},
	{`SELECT 1 FROM t WHERE (a, b) IN (($1, $2), ($3, $4))`, `read t where and(a in (#0 #2), b in (#1 #3))`},
	{`SELECT 1 FROM t WHERE CASE WHEN a OR b THEN c END AND d = 1`, `read t where and(case(a b c)~, d='1')`},
	{`SELECT extract(year FROM d) FROM t -- WHERE org_id = 1`, `read t`},
	{`SELECT org_id FROM t GROUP BY org_id HAVING count(*) > 1 ORDER BY org_id LIMIT 1 FOR UPDATE`, `read t`},
	{`SELECT org_id FROM t GROUP BY org_id HAVING org_id = $1`, `read t where org_id=#0`},
	{`SELECT format FROM settings WHERE format = 1 AND "limit" = 2`, `read settings where and(format='1', limit='2')`},
	{`SELECT 1 FROM a LEFT OUTER JOIN b AS x ON x.a = a.id JOIN c USING (k), d`, `read a left:b@x[x.a=a.id] c[and(c.k=a.k, c.k=x.k)] d`},
	{`WITH t AS (SELECT 1 FROM t WHERE a = $1) SELECT 1 FROM t`, `read {read t where a=#0}@t nested{read t where a=#0}`},
	{`WITH RECURSIVE r(n) AS (SELECT 1 FROM t UNION ALL SELECT 1 FROM r) SELECT 1`, `read nested{read t union{read @r}}`},
	{`(SELECT 1 FROM a) UNION SELECT 1 FROM b WHERE x = 1`, `read a union{read b where x='1'}`},
	{`SELECT (SELECT 1 FROM b WHERE b.a = a.id) n FROM a WHERE EXISTS (SELECT 1 FROM c) AND id IN (SELECT id FROM d)`,
		`read a where and(exists({read c}), id in {read d}) nested{read b where b.a=a.id}`},
	{`SELECT 1 FROM (SELECT 1 FROM a) s, unnest($1) WITH ORDINALITY AS u(x)`, `read {read a}@s @u`},
	{`UPDATE a SET org_id = $1, n = (SELECT 1 FROM c) FROM b WHERE a.id = b.a RETURNING *`, `update a b where a.id=b.a nested{read c}`},
	{`DELETE FROM a USING b WHERE a.id = b.a`, `delete a b where a.id=b.a`},
	{`DELETE y FROM a JOIN b y ON y.a = a.id`, `delete b@y a where y.a=a.id`},
	{`INSERT INTO a (x) SELECT x FROM b WHERE y = $1 ON CONFLICT (x) DO UPDATE SET x = 1 WHERE z`, `insert a nested{read b where y=#0}`},
	{`BEGIN; DELETE FROM a; TRUNCATE TABLE b CASCADE; COMMIT;`, `delete a; delete b`},
	{`SELECT 1 FROM a USE INDEX (i) WHERE s = 'it\'s' LIMIT 1, 2`, `read a where s='it\'s'`},
	{`SELECT TOP 5 [x] FROM [dbo].[a] WITH (NOLOCK) WHERE [k] = @k`, `read a where k=:k`},
	{`WITH 1 AS one SELECT quantile(0.5)(x), arrayMap(x -> x, [1]) FROM a FINAL ARRAY JOIN p, q PREWHERE k = {k: String} ` +
		`WHERE has({ids: Array(String)}, id) LIMIT 1 BY id SETTINGS x = 1`, `read a where and(k=:k, id in :ids)`},
	{`ALTER TABLE a ON CLUSTER c DELETE WHERE id = {id:String}`, `delete a where id=:id`},
	{`SELECT <0> FROM a WHERE k = <1> AND s = '<2>' ORDER BY <3>`, `read a where and(k=<1>, s=<2>)`},
	{`SELECT 1 FROM a WHERE k = $<0> <1> LIMIT 5`, `read a where and(k=#-1, unknown(<1>))`},
	{`SELECT 1 FROM a WHERE <0> k = 1 AND (<1>)`, `read a where and(unknown(<0>), k='1', unknown(<1>))`},
	{`SELECT 1 FROM a<0>`, `read a where unknown(<0>)`},
	{`SELECT 1 FROM events_<0> e JOIN <1>.b ON true`, `read ?@e b[always()]`},
	{`UPDATE a SET x = <0>`, `update a`},
	{`UPDATE a SET x = 1 <0>`, `update a where unknown(<0>)`},
}

func TestParse(t *testing.T) {
	for _, c := range queryCases {
		queries, err := Parse(marked(c[0]))
		var shown []string
		for _, query := range queries {
			shown = append(shown, showQuery(query))
		}
		if got := strings.Join(shown, "; "); got != c[1] || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", c[0], got, err, c[1])
		}
		if !LooksLikeQuery(marked(c[0])) {
			t.Errorf("%s is taken for prose", c[0])
		}
	}
}

func TestUnreadable(t *testing.T) {
	for _, text := range []string{
		`SELECT 1 FROM`, `SELECT 1 FROM a WHERE`, `SELECT 1 FROM a WHERE x = 1 AND`, `SELECT 1 FROM a WHERE x =`,
		`SELECT 1 FROM a WHERE (x`, `SELECT 1 FROM a WHERE x = 'y`, `SELECT 1 FROM a b c`, `SELEC 1 FROM a`,
		`UPDATE a WHERE x`, `MERGE INTO a USING b ON true`, `SELECT 1 FROM a WHERE x WHERE y`,
		"SELECT 1 FROM a WHERE " + strings.Repeat("(", 1e5) + "x" + strings.Repeat(")", 1e5),
	} {
		if queries, err := Parse(text); err == nil || len(queries) > 0 {
			t.Errorf("%.60s: got %d queries and error %v", text, len(queries), err)
		}
	}
}

func TestFragments(t *testing.T) {
	condition, err := ParseCondition("?TableAlias.org_id = ? OR state IN ? ORDER BY id")
	if err != nil || showCondition(condition) != "or(org_id=#0, state in #1)" {
		t.Errorf("got %s, %v", showCondition(condition), err)
	}
	sources, err := ParseJoins("LEFT JOIN b ON b.id = a.b AND b.k = ?")
	if got := showQuery(&frontends.Query{Sources: sources}); err != nil || got != "read left:b[and(b.id=a.b, b.k=#0)]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestProse(t *testing.T) {
	for _, text := range []string{
		"", "Select one or more rows from invoices to continue", "select an invoice from invoices", "Delete from invoices",
		"Update your plan to set a limit", "delete from invoices failed, try again later", "with love", "Delete from invoices?",
	} {
		if LooksLikeQuery(text) {
			t.Errorf("%q is taken for a query", text)
		}
	}
	for _, text := range []string{"delete from invoices", "select id, total t from invoices", "-- all\nSELECT ((( FROM"} {
		if !LooksLikeQuery(text) {
			t.Errorf("%q is taken for prose", text)
		}
	}
}

func TestAddCondition(t *testing.T) {
	for _, c := range [][2]string{
		{"SELECT 1 FROM a -- all\nORDER BY x;", "SELECT 1 FROM a WHERE k = 1 -- all\nORDER BY x;"},
		{"UPDATE a SET x = 1 RETURNING x", "UPDATE a SET x = 1 WHERE k = 1 RETURNING x"},
		{"DELETE FROM a WHERE (x OR y) LIMIT 1", "DELETE FROM a WHERE (x OR y) AND k = 1 LIMIT 1"},
		{"DELETE FROM a WHERE x OR y", "DELETE FROM a WHERE (x OR y) AND k = 1"},
		{"DELETE FROM a WHERE <0>", "DELETE FROM a WHERE <0>"},
		{"TRUNCATE a", "TRUNCATE a"},
	} {
		text := marked(c[0])
		queries, _ := Parse(text)
		for _, insertion := range slices.Backward(AddCondition(text, queries[0], "k = 1")) {
			text = text[:insertion.Offset] + insertion.Text + text[insertion.Offset:]
		}
		if text != marked(c[1]) {
			t.Errorf("got %q, want %q", text, c[1])
		}
	}
}

func TestNamedQueries(t *testing.T) {
	src := "-- name: One :one\n-- The first.\nSELECT 1;\n\n/* name: Two :exec */\nDELETE FROM a"
	var got []string
	for _, query := range NamedQueries([]byte(src)) {
		got = append(got, query.Name, src[query.Span.Start:query.Span.End])
	}
	if want := "One|SELECT 1;\n\n|Two|DELETE FROM a"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range queryCases {
		f.Add(marked(c[0]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		LooksLikeQuery(text)
		_, _ = ParseCondition(text)
		_, _ = ParseJoins(text)
		queries, _ := Parse(text)
		for _, query := range queries {
			if where := query.WhereSpan; where.End > 0 && !query.Span.Contains(where) || query.Span.End > len(text) {
				t.Errorf("the query lies at %v and its filter at %v", query.Span, where)
			}
		}
	})
}
