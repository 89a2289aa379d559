package text

import (
	"bytes"
	"sort"
)

// Lines converts between byte offsets and positions in one text. Lines and
// columns start at 1, columns count bytes, and values out of range are clamped.
type Lines struct {
	text   []byte
	starts []int
}

// NewLines indexes text.
func NewLines(text []byte) *Lines {
	starts := []int{0}
	for at := 0; ; {
		i := bytes.IndexByte(text[at:], '\n')
		if i < 0 {
			return &Lines{text, starts}
		}
		at += i + 1
		starts = append(starts, at)
	}
}

// Position returns the line and column of an offset.
func (l *Lines) Position(offset int) (line, column int) {
	offset = max(0, min(offset, len(l.text)))
	line = sort.SearchInts(l.starts, offset+1)
	return line, offset - l.starts[line-1] + 1
}

// Offset is the inverse of Position.
func (l *Lines) Offset(line, column int) int {
	line = max(1, min(line, len(l.starts)))
	return l.starts[line-1] + max(0, min(column-1, len(l.Line(line))))
}

// Line returns a line without its end, or nothing if there is no such line.
func (l *Lines) Line(line int) []byte {
	switch {
	case line < 1 || line > len(l.starts):
		return nil
	case line == len(l.starts):
		return l.text[l.starts[line-1]:]
	}
	return l.text[l.starts[line-1] : l.starts[line]-1]
}

// Size returns the length of the text.
func (l *Lines) Size() int { return len(l.text) }

// Starts returns the offset of each line that is not empty at the end of the text.
func (l *Lines) Starts() []int {
	return l.starts[:max(1, sort.SearchInts(l.starts, len(l.text)))]
}
