package reimport

import (
	"bytes"
	"regexp"

	"github.com/duda/duda/graph"
	"github.com/duda/duda/internal/project"
)

func isNameByte(b byte) bool {
	return b == '_' || b == '$' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// occurrences returns the offsets at which a name stands, other than within a longer one.
func occurrences(src []byte, name string) (offsets []int) {
	for end := 0; name != ""; {
		i := bytes.Index(src[end:], []byte(name))
		if i < 0 {
			break
		}
		start := end + i
		if end = start + len(name); (start == 0 || !isNameByte(src[start-1])) && (end == len(src) || !isNameByte(src[end])) {
			offsets = append(offsets, start)
		}
	}
	return offsets
}

// memberAfter returns the name that follows a dot at offset, if there is one.
func memberAfter(src []byte, offset int) string {
	if offset == len(src) || src[offset] != '.' {
		return ""
	}
	end := offset + 1
	for end < len(src) && isNameByte(src[end]) {
		end++
	}
	return string(src[offset+1 : end])
}

// maxLookBack keeps a minified file, which is one long line, from taking quadratic time.
const maxLookBack = 400

// looksLikeCode guesses from the text around it that a name is a variable. A wrong yes only
// forgoes a repair, and a wrong no only costs a parse.
func looksLikeCode(src []byte, offset, end int) bool {
	before := src[max(0, offset-maxLookBack):offset]
	isKey := bytes.HasPrefix(src[end:], []byte(":"))
	if isKey || bytes.Count(before, []byte(`"""`))%2 == 1 || bytes.LastIndex(before, []byte("/*")) > bytes.LastIndex(before, []byte("*/")) {
		return false
	}
	before = bytes.TrimLeft(before[bytes.LastIndexByte(before, '\n')+1:], " \t")
	if bytes.Contains(before, []byte("//")) || bytes.Contains(before, []byte("#")) {
		return false
	}
	for _, quote := range []string{`"`, "'", "`"} {
		if bytes.Count(before, []byte(quote))%2 == 1 {
			return false
		}
	}
	return !bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte("..."))
}

var (
	exportClause = regexp.MustCompile(`export\s+(?:default\s+([\w$]+)\s*(?:;|\n|$)|(?:type\s*)?\{([^}]*)\})`)
	renaming     = regexp.MustCompile(`([\w$]+)\s+as\s+([\w$]+)`)
)

// renamings lists the local names that a file seems to export under others.
func (r repair) renamings(file *graph.File) [][2]string {
	return project.Fact(r.Project, file.Path, "renamed exports", func(src []byte) (pairs [][2]string) {
		for _, clause := range exportClause.FindAllSubmatch(src, -1) {
			if clause[1] != nil {
				pairs = append(pairs, [2]string{string(clause[1]), "default"})
			}
			for _, names := range renaming.FindAllSubmatch(clause[2], -1) {
				pairs = append(pairs, [2]string{string(names[1]), string(names[2])})
			}
		}
		return pairs
	})
}
