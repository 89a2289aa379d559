package prisma

import (
	"strings"

	"github.com/duda/duda/frontends"
)

// A statement is a field, an attribute, or the start or end of a block.
type statement struct {
	words []string // never empty; strings keep their quotes
	place frontends.Place
}

// statements splits a schema at braces, and at the line ends outside brackets.
func statements(src string) []statement {
	var all []statement
	line, lineStart, depth, fresh := 1, 0, 0, true
	for at := 0; at < len(src); {
		word := src[at : at+wordLength(src[at:])]
		switch {
		case strings.HasPrefix(word, "/*"), word == "\n":
			if last := strings.LastIndexByte(word, '\n'); last >= 0 {
				line, lineStart, fresh = line+strings.Count(word, "\n"), at+last+1, fresh || depth <= 0
			}
		case strings.HasPrefix(word, "//"), word[0] <= ' ':
		default:
			if fresh || word == "}" {
				all, depth = append(all, statement{place: frontends.Place{Line: line, Column: at - lineStart + 1}}), 0
			}
			last := &all[len(all)-1]
			last.words, fresh = append(last.words, word), word == "{" || word == "}"
			switch word {
			case "(":
				depth++
			case ")":
				depth--
			}
		}
		at += len(word)
	}
	return all
}

// wordLength measures the name, attribute, string, comment or single byte that text starts with.
func wordLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	case strings.HasPrefix(text, "/*"):
		_, rest, _ := strings.Cut(text[2:], "*/")
		return len(text) - len(rest)
	case text[0] == '"':
		return stringLength(text)
	}
	start := len(text) - len(strings.TrimLeft(text, "@"))
	if end := strings.IndexAny(text[start:], " \t\r\n()[]{},:?\"/@"); end >= 0 {
		return max(1, start+end)
	}
	return len(text)
}

// stringLength ends a string that is not closed with its line.
func stringLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		case '\n':
			return i
		}
	}
	return len(text)
}
