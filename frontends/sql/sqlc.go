package sql

import (
	"strings"

	"github.com/duda/duda/frontends"
)

// A NamedQuery is one entry of a query file, as sqlc and its kin read them.
type NamedQuery struct {
	Name string
	// Span runs from the statement's first word to the next entry.
	Span frontends.Span
}

// NamedQueries splits a file at its "-- name:" comments.
func NamedQueries(src []byte) []NamedQuery {
	var queries []NamedQuery
	text, at := string(src), 0
	for line := range strings.Lines(text) {
		if name := queryName(line); name != "" {
			if len(queries) > 0 {
				queries[len(queries)-1].Span.End = at
			}
			queries = append(queries, NamedQuery{name, frontends.Span{Start: at, End: len(text)}})
		}
		at += len(line)
	}
	for i := range queries {
		span := &queries[i].Span
		span.Start += lex(text[span.Start:span.End]).at(0).Start
	}
	return queries
}

func queryName(line string) string {
	line = strings.TrimSpace(line)
	comment := strings.TrimLeft(line, "-/*# \t")
	rest, found := strings.CutPrefix(comment, "name:")
	if !found || comment == line {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return name
}
