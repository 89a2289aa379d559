package library

import (
	"bytes"
	"slices"
	"strings"

	"github.com/duda/duda/internal/schema"
)

// A Sieve tells from its bytes whether a file is worth parsing.
type Sieve struct {
	names   map[string]bool // of tables and models, in lower case; nil if any name may be one
	lengths uint64          // has a bit for the length of each name
}

// NewSieve returns a sieve for queries on the given tables.
func NewSieve(tables *schema.Schema) *Sieve {
	var sieve Sieve
	if tables.Open {
		return &sieve
	}
	add := func(name string) {
		if sieve.names == nil {
			sieve.names = map[string]bool{}
		}
		sieve.names[strings.ToLower(name)] = true
		sieve.lengths |= 1 << (len(name) % 64)
	}
	for _, table := range tables.Tables {
		add(table.Name)
		for _, definition := range table.Definitions {
			add(definition.Model)
		}
	}
	return &sieve
}

// MayQuery reports whether a file could hold a query.
func (s *Sieve) MayQuery(language string, src []byte) bool {
	needsName := false
	for _, library := range libraries {
		if library.language == "" || library.language == language {
			if containsAny(src, library.marks) {
				return true
			}
			needsName = needsName || containsAny(src, library.tableMarks)
		}
	}
	return s.mentions(src, needsName)
}

func containsAny(src []byte, marks []string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(src, []byte(mark)) })
}

// mentions reports whether src spells a name: anywhere, or else as SQL does a table's.
func (s *Sieve) mentions(src []byte, anywhere bool) bool {
	if s.names == nil {
		return anywhere || containsAny(src, []string{"SELECT", "UPDATE", "DELETE", "select ", "update ", "delete from"})
	}
	var lower []byte
	reach := 0 // how many more words may name the table, which a namespace can precede
	for at := 0; at < len(src); at++ {
		start := at
		for at < len(src) && isWordByte[src[at]] {
			at++
		}
		word := src[start:at]
		if len(word) == 0 {
			continue
		}
		if (anywhere || reach > 0) && s.lengths&(1<<(len(word)%64)) != 0 {
			lower = lower[:0]
			for _, c := range word {
				if 'A' <= c && c <= 'Z' {
					c += 'a' - 'A'
				}
				lower = append(lower, c)
			}
			if s.names[string(lower)] {
				return true
			}
		}
		switch string(word) {
		case "FROM", "JOIN", "UPDATE", "TRUNCATE":
			reach = 2
		case "from", "join", "update":
			if reach = 0; !isImport(src[start:]) {
				reach = 1
			}
		default:
			if at == len(src) || src[at] != '.' {
				reach--
			}
		}
	}
	return false
}

// isImport reports whether the "from" that starts rest names a module by its path.
func isImport(rest []byte) bool {
	rest = bytes.TrimLeft(rest[len("from"):min(len(rest), 12)], ` "'`)
	return len(rest) > 0 && (rest[0] == '.' || rest[0] == '@')
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80
	}
	return table
}()
