package symbols

import (
	"bytes"
	"slices"

	"github.com/duda/duda/internal/base/text"
)

// An Outline tells which names a file may hold, so that only the files which can
// answer a question are parsed. It comes from a scan of the bytes, and errs
// towards too many names. Each list has sorted hashes.
type Outline struct {
	// Words are all identifiers, Declared those that open a line at the margin or in
	// a group of declarations, and Methods those that open a parameter list there or further in.
	Words, Declared, Methods []uint32
	// SharesFolder is set for a file that opens with a package clause.
	SharesFolder bool
	// Generated is set for code that a tool wrote or the policy excludes, and that is no
	// more to be looked into than a library. It has no names.
	Generated bool
}

// hasTypes tells a file whose methods may be those of a named type from one with only literal objects.
func (o Outline) hasTypes() bool { return o.SharesFolder || has(o.Words, "class") }

func has(hashes []uint32, name string) bool {
	_, found := slices.BinarySearch(hashes, hash(name))
	return found
}

// hash is FNV-1a, which the library offers only behind an allocation.
func hash[T string | []byte](name T) uint32 {
	sum := uint32(2166136261)
	for i := range len(name) {
		sum = (sum ^ uint32(name[i])) * 16777619
	}
	return sum
}

// OutlineOf scans a file's text. Generated code counts as written if it holds named SQL
// queries, or the resolvers that people fill in and gqlgen copies through.
func OutlineOf(src []byte) Outline {
	if text.IsGenerated(src) && !bytes.Contains(src, []byte("-- name: ")) && !bytes.Contains(src, []byte("copied through when generating")) {
		return Outline{Generated: true}
	}
	var o Outline
	var recent [1024]uint32 // spares the sort most repeats
	grouped := false
	for line := range bytes.Lines(src) {
		for word := range words(line) {
			if sum := hash(word); recent[sum%1024] != sum {
				recent[sum%1024], o.Words = sum, append(o.Words, sum)
			}
		}
		if line[0] > ' ' {
			grouped = bytes.HasSuffix(line, []byte(" (\n")) || grouped && line[0] == '/'
			o.SharesFolder = o.SharesFolder || bytes.HasPrefix(line, []byte("package ")) && len(o.Methods) == 0
		}
		if line[0] > ' ' && line[0] != '/' || grouped {
			o.addDeclared(line)
		}
		if name := methodOn(line); name != nil {
			o.Methods = append(o.Methods, hash(name))
		}
	}
	for _, hashes := range []*[]uint32{&o.Words, &o.Declared, &o.Methods} {
		slices.Sort(*hashes)
		*hashes = slices.Clone(slices.Compact(*hashes))
	}
	return o
}

func (o *Outline) addDeclared(line []byte) {
	if end := bytes.IndexAny(line, "=({"); end >= 0 {
		line = line[:end]
	}
	for word := range words(line) {
		o.Declared = append(o.Declared, hash(word))
	}
}

// methodOn returns the name of the method that a line seems to open, or nil.
func methodOn(line []byte) []byte {
	head, isGo := bytes.CutPrefix(line, []byte("func ("))
	switch {
	case isGo:
		_, head, _ = bytes.Cut(head, []byte(") "))
	case line[0] > ' ':
		return nil
	}
	head = bytes.TrimSpace(head)
	end := 0
	for end < len(head) && (isWordByte[head[end]] || head[end] == ' ') {
		end++
	}
	names, rest := bytes.TrimSpace(head[:end]), head[end:]
	if len(names) == 0 || len(rest) == 0 || bytes.HasPrefix(names, []byte("await ")) || bytes.HasPrefix(names, []byte("return ")) {
		return nil
	}
	last := rest[len(rest)-1]
	opens := (rest[0] == '(' || rest[0] == '<') &&
		(isGo || bytes.IndexByte([]byte("{(:,"), last) >= 0 || bytes.Contains(names, []byte("def ")) || last == '}')
	isArrow := (rest[0] == '=' || rest[0] == ':') && (bytes.Contains(rest, []byte("=>")) || bytes.Contains(rest, []byte("async")))
	if !opens && !isArrow {
		return nil
	}
	return names[bytes.LastIndexByte(names, ' ')+1:]
}

func words(line []byte) func(yield func([]byte) bool) {
	return func(yield func([]byte) bool) {
		for at := 0; at < len(line); at++ {
			start := at
			for at < len(line) && isWordByte[line[at]] {
				at++
			}
			if at > start && !yield(line[start:at]) {
				return
			}
		}
	}
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80
	}
	return table
}()
