package sql

import (
	"strconv"
	"strings"
)

// A marker is a number between two characters of Unicode's private use area.
const (
	markerStart = "\uE000"
	markerEnd   = "\uE001"
)

// Marker returns text that stands for the nth value which a program puts into its
// SQL. As an operand, even in quotes, it is read as the CodeValue n. Where a
// condition or clause could stand it is an Unknown condition with that operand,
// and as a table it is a Computed source.
func Marker(n int) string { return markerStart + strconv.Itoa(n) + markerEnd }

func markersIn(text string) []int {
	var indexes []int
	for {
		_, rest, found := strings.Cut(text, markerStart)
		if !found {
			return indexes
		}
		index, _ := leadingNumber(rest)
		indexes, text = append(indexes, index), rest
	}
}

// leadingNumber returns -1 if text starts with no number.
func leadingNumber(text string) (value, length int) {
	for length < len(text) && isDigit(text[length]) {
		length++
	}
	value, err := strconv.Atoi(text[:length])
	if err != nil {
		return -1, length
	}
	return value, length
}

// marker takes along the rest of a name that the marker begins.
func (l *lexer) marker(rest string) token {
	index, length := leadingNumber(rest[len(markerStart):])
	rest = strings.TrimPrefix(rest[len(markerStart)+length:], markerEnd)
	if strings.HasPrefix(rest, "_") {
		rest = rest[nameLength(rest):]
	}
	l.at = len(l.text) - len(rest)
	return token{kind: marker, index: index}
}

// placeholder reads any driver's placeholder, or returns no token.
func (l *lexer) placeholder(rest string) token {
	after := rest[1:]
	switch rest[0] {
	case '?':
		return l.questionMark(after)
	case '%':
		if name, length := enclosedName(after, "(", ")s"); length > 0 {
			return l.named(name, 1+length)
		}
		if nameLength(after) == 1 && strings.IndexByte("sdvIL", after[0]) >= 0 {
			return l.positional(2)
		}
	case '{':
		return l.braces(after)
	case '$':
		if name, length := enclosedName(after, "{", "}"); length > 0 {
			return l.named(name, 1+length)
		}
		return l.afterSign(after)
	case ':':
		if spread, found := strings.CutPrefix(after, "..."); found {
			return l.named(spread[:nameLength(spread)], 4+nameLength(spread))
		}
		if !isNameByte(l.previous()) { // else a slice, as in list[1:2]
			return l.afterSign(after)
		}
	case '@':
		if position, length := leadingNumber(strings.TrimPrefix(after, "p")); position > 0 && 1+length == nameLength(after) {
			return l.numbered(position-1, 2+length)
		}
		return l.afterSign(after)
	}
	return token{}
}

// afterSign reads the number, name or marker behind a one-character sign.
func (l *lexer) afterSign(after string) token {
	if strings.HasPrefix(after, markerStart) { // "$" + n: some argument
		l.marker(after)
		return l.numbered(-1, 0)
	}
	if position, length := leadingNumber(after); length > 0 {
		return l.numbered(max(position-1, -1), 1+length)
	}
	if length := nameLength(after); length > 0 {
		return l.named(after[:length], 1+length)
	}
	return token{}
}

func (l *lexer) questionMark(after string) token {
	if position, length := leadingNumber(after); length > 0 && strings.Contains(l.text, "?0") { // bun counts from 0
		return l.numbered(position, 1+length)
	}
	if t := l.afterSign(after); t.kind != nothing {
		return t
	}
	next := strings.TrimLeft(after, " ")
	switch {
	case strings.HasPrefix(after, "?"): // a name that Knex and the MySQL drivers quote
		return l.positional(2)
	case strings.HasPrefix(next, "'"), strings.HasPrefix(next, "$"), strings.HasPrefix(after, "| "), strings.HasPrefix(after, "& "):
		return token{} // an operator on JSON
	}
	return l.positional(1)
}

// braces reads ClickHouse's {name: Type}, and a template's {name} or {{ anything }}.
func (l *lexer) braces(after string) token {
	end := strings.IndexByte(after[:min(len(after), 200)], '}')
	if end < 0 {
		return token{}
	}
	if strings.HasPrefix(after, "{") && strings.HasPrefix(after[end:], "}}") {
		l.at += end + 3
		return token{kind: marker, index: -1}
	}
	name, _, typed := strings.Cut(after[:end], ":")
	switch name = strings.TrimSpace(name); {
	case strings.Contains(name, markerStart):
		return l.numbered(-1, end+2)
	case name == "" && !typed:
		return l.positional(end + 2)
	case name != "" && nameLength(name) == len(name):
		return l.named(name, end+2)
	}
	return token{}
}

func enclosedName(text, opening, closing string) (name string, length int) {
	rest, found := strings.CutPrefix(text, opening)
	name = rest[:nameLength(rest)]
	if !found || name == "" || !strings.HasPrefix(rest[len(name):], closing) {
		return "", 0
	}
	return name, len(opening) + len(name) + len(closing)
}

func (l *lexer) positional(length int) token {
	l.arguments++
	return l.numbered(l.arguments-1, length)
}

func (l *lexer) numbered(index, length int) token {
	l.at += length
	return token{kind: placeholder, index: index}
}

func (l *lexer) named(name string, length int) token {
	l.at += length
	return token{kind: placeholder, text: name, index: -1}
}
