package sql

import (
	"slices"
	"strings"
)

// A lexer splits the SQL of any common dialect and driver into tokens.
type lexer struct {
	text      string
	at        int
	out       tokens
	backslash bool // escapes a quote, as in MySQL and ClickHouse
	confined  bool // a quote ends with its statement, so that a stray one spoils no other
	arguments int  // how many placeholders without a number came before
}

// lex never fails: what cannot be read becomes a broken token.
func lex(text string) tokens {
	standard := (&lexer{text: text}).run()
	if !slices.ContainsFunc(standard, isBroken) {
		return standard
	}
	if escaped := (&lexer{text: text, backslash: true}).run(); !slices.ContainsFunc(escaped, isBroken) {
		return escaped
	}
	return (&lexer{text: text, confined: true}).run()
}

func isBroken(t token) bool { return t.kind == broken }

func (l *lexer) run() tokens {
	for l.at < len(l.text) {
		start := l.at
		if t := l.next(l.text[start:]); t.kind != nothing {
			t.Start, t.End = start, l.at
			l.out = append(l.out, t)
		}
	}
	return l.out
}

// next consumes the start of rest, and returns no token for space and comments.
func (l *lexer) next(rest string) token {
	switch c := rest[0]; {
	case c <= ' ':
		l.at++
	case strings.HasPrefix(rest, "--"), strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "# "),
		(c == '#' || c == '\\') && l.previous() == '\n': // the last is a psql command
		l.skipPast("\n")
	case strings.HasPrefix(rest, "/*"):
		if l.at += 2; !l.skipPast("*/") {
			return token{kind: broken}
		}
	case c == '\'':
		return l.quote(literal, l.backslash)
	case (c == 'E' || c == 'e') && strings.HasPrefix(rest[1:], "'"):
		l.at++
		return l.quote(literal, true)
	case c == '"' || c == '`':
		return l.quote(quoted, l.backslash)
	case strings.HasPrefix(rest, markerStart):
		return l.marker(rest)
	case isDigit(c):
		l.at += len(rest) - len(strings.TrimLeft(rest, "0123456789."))
		l.at += nameLength(l.text[l.at:])
		return token{kind: number, text: rest[:len(rest)-len(l.text[l.at:])]}
	case isNameByte(c):
		return l.word(rest)
	default:
		return l.punctuation(rest)
	}
	return token{}
}

func (l *lexer) previous() byte {
	if l.at == 0 {
		return '\n'
	}
	return l.text[l.at-1]
}

// skipPast moves behind the next end, or to the end of the text if there is none.
func (l *lexer) skipPast(end string) bool {
	_, rest, found := strings.Cut(l.text[l.at:], end)
	l.at = len(l.text) - len(rest)
	return found
}

func (l *lexer) quote(kind kind, backslash bool) token {
	mark := l.text[l.at : l.at+1]
	l.at++
	for i := l.at; i < len(l.text); i++ {
		switch {
		case backslash && l.text[i] == '\\', strings.HasPrefix(l.text[i:], mark+mark):
			i++
		case l.confined && strings.HasPrefix(l.text[i:], ";\n"):
			l.at = i
			return token{kind: broken}
		case l.text[i] == mark[0]:
			content := strings.ReplaceAll(l.text[l.at:i], mark+mark, mark)
			l.at = i + 1
			if indexes := markersIn(content); len(indexes) > 0 && (kind == quoted || content == Marker(indexes[0])) {
				return token{kind: marker, index: indexes[0]}
			}
			return token{kind: kind, text: content}
		}
	}
	l.at = len(l.text)
	return token{kind: broken}
}

func (l *lexer) word(rest string) token {
	name := rest[:nameLength(rest)]
	l.at += len(name)
	if after := rest[len(name):]; strings.HasSuffix(name, "_") && strings.HasPrefix(after, markerStart) {
		return l.marker(after)
	}
	t := token{kind: word, text: name, lower: strings.ToLower(name)}
	if t.is("stdin") && l.out.at(len(l.out)-1).is("from") && strings.HasPrefix(rest[len(name):], ";\n") {
		l.skipPast("\n\\.") // the rows of a COPY
		return token{kind: symbol, lower: ";"}
	}
	return t
}

var operators = []string{"<=>", "->>", "::", "<=", ">=", "<>", "!=", "==", "||", "&&", "->", "=>", ":=", "@>", "<@", "@@", "#>", "%%", "<<", ">>"}

func (l *lexer) punctuation(rest string) token {
	if t := l.dollarQuote(rest); t.kind != nothing {
		return t
	}
	// A name in square brackets stands apart, unlike a subscript.
	if length := nameLength(rest[1:]); rest[0] == '[' && length > 0 && strings.HasPrefix(rest[1+length:], "]") &&
		!isDigit(rest[1]) && strings.IndexByte(" \t\n.,(", l.previous()) >= 0 {
		l.at += length + 2
		return token{kind: quoted, text: rest[1 : 1+length]}
	}
	spelling := rest[:1]
	if i := slices.IndexFunc(operators, func(operator string) bool { return strings.HasPrefix(rest, operator) }); i >= 0 {
		spelling = operators[i]
	} else if t := l.placeholder(rest); t.kind != nothing {
		return t
	}
	l.at += len(spelling)
	return token{kind: symbol, lower: spelling}
}

func (l *lexer) dollarQuote(rest string) token {
	length := 1 + nameLength(rest[1:])
	if rest[0] != '$' || !strings.HasPrefix(rest[length:], "$") || isDigit(rest[1]) {
		return token{}
	}
	tag := rest[:length+1]
	l.at += len(tag)
	start := l.at
	if !l.skipPast(tag) {
		return token{kind: broken}
	}
	return token{kind: literal, text: l.text[start : l.at-len(tag)]}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= 0x80
}

func nameLength(text string) int {
	i := 0
	for i < len(text) && isNameByte(text[i]) && !strings.HasPrefix(text[i:], markerStart) {
		i++
	}
	return i
}
