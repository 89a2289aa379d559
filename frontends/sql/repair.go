package sql

import (
	"slices"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v6"

	"github.com/duda/duda/frontends"
)

// An Insertion is text to put in at an offset.
type Insertion struct {
	Offset int
	Text   string
}

// AddCondition returns what to insert into text, in order, so that one of its
// queries also requires condition. It returns nothing for a statement that takes
// no WHERE, and for a filter with a piece that is not known.
func AddCondition(text string, query *frontends.Query, condition string) []Insertion {
	where := query.WhereSpan
	if where.End == 0 || len(query.Sources) == 0 || hasUnknown(query.Where) {
		return nil
	}
	switch {
	case where.Start == where.End:
		return []Insertion{{where.End, " WHERE " + condition}}
	case needsBrackets(text[where.Start:where.End]):
		return []Insertion{{where.Start, "("}, {where.End, ") AND " + condition}}
	}
	return []Insertion{{where.End, " AND " + condition}}
}

// needsBrackets reports whether a filter has an operator that binds less than AND.
func needsBrackets(filter string) bool {
	ts, err := nest(lex(filter))
	return err != nil || ts.find("or", "xor", "||") >= 0
}

func hasUnknown(condition *frontends.Condition) bool {
	return condition != nil && (condition.Kind == frontends.Unknown || slices.ContainsFunc(condition.Parts, hasUnknown))
}

// Quote spells a name for Postgres, in quotes only if it needs them.
func Quote(name string) string {
	if name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" && !isDigit(name[0]) {
		if scan, err := pg.Scan(name); err == nil && scan.GetTokens()[0].GetKeywordKind() <= pg.KeywordKind_UNRESERVED_KEYWORD {
			return name
		}
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// Requalify makes the columns that an expression takes from one table come from another.
func Requalify(expression, from, to string) string {
	ts := lex(expression)
	for i, t := range slices.Backward(ts) {
		if t.isName() && strings.EqualFold(t.text, from) && ts.at(i+1).is(".") && !ts.at(i+3).is("(") {
			expression = expression[:t.Start] + Quote(to) + expression[t.End:]
		}
	}
	return expression
}
