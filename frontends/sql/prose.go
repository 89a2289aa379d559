package sql

import (
	"strings"
	"unicode"
)

// companions gives the keyword that must follow each verb somewhere.
var companions = map[string]string{
	"select": "from", "delete": "from", "update": "set", "insert": "into", "replace": "into",
	"with": "as", "merge": "into", "truncate": "table", "alter": "where",
}

// LooksLikeQuery reports whether text is meant as a query, readable or not,
// rather than as a sentence that starts with "select" or "delete".
func LooksLikeQuery(text string) bool {
	text = skipPreamble(text)
	verb := text[:nameLength(text[:min(len(text), 10)])]
	if strings.EqualFold(verb, "begin") || strings.EqualFold(verb, "set") {
		_, rest, _ := strings.Cut(text, ";")
		return LooksLikeQuery(rest)
	}
	companion := companions[strings.ToLower(verb)]
	if companion == "" {
		return false
	}
	ts := lex(text)
	at := ts.find(companion)
	if at < 0 {
		return false
	}
	if verb == strings.ToUpper(verb) && ts[at].text == strings.ToUpper(companion) {
		return true
	}
	for _, t := range ts {
		if t.is("=", "*") || t.kind == placeholder && t.End < len(text) {
			return true
		}
	}
	// What remains is plain words, and must at least be sound.
	_, err := Parse(text)
	capitalised := unicode.IsUpper(rune(verb[0])) && unicode.IsLower(rune(verb[1])) && ts[at].text == companion
	return err == nil && !capitalised && !hasAdjacentWords(ts[1:at])
}

// skipPreamble removes the space, comments, brackets and markers that lead up to a verb.
func skipPreamble(text string) string {
	for {
		switch text = strings.TrimLeft(text, " \t\r\n("); {
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text, "*/")
		case strings.HasPrefix(text, markerStart):
			_, text, _ = strings.Cut(text, markerEnd)
		default:
			return text
		}
	}
}

var articles = set("a an the your one any")

// hasAdjacentWords reports whether ts reads like "an invoice" or "some more rows",
// and not like a column with its alias.
func hasAdjacentWords(ts tokens) bool {
	plain := func(i int) bool { return ts.at(i).kind == word && !connectives[ts[i].lower] }
	for i := range ts {
		if plain(i+1) && (articles[ts[i].lower] || plain(i) && plain(i+2)) {
			return true
		}
	}
	return false
}
