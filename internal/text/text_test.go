package text

import (
	"slices"
	"testing"
)

func TestDecodeAndRecode(t *testing.T) {
	for name, c := range map[string]struct{ raw, edited string }{
		"plain":          {"a\nb\n", "a\nx\nb\n"},
		"crlf":           {"a\r\nb\r\n", "a\r\nx\r\nb\r\n"},
		"cr":             {"a\rb\r", "a\rx\rb\r"},
		"mixed":          {"a\r\nb\n", "a\r\nx\r\nb\n"},
		"marked":         {"\xef\xbb\xbfa\nb\n", "\xef\xbb\xbfa\nx\nb\n"},
		"utf-16":         {"\xff\xfea\x00\n\x00b\x00\n\x00", "\xff\xfea\x00\n\x00x\x00\n\x00b\x00\n\x00"},
		"unmarked 16 be": {"\x00a\x00\n\x00b\x00\n", "\x00a\x00\n\x00x\x00\n\x00b\x00\n"},
	} {
		if got := string(Decode([]byte(c.raw))); got != "a\nb\n" {
			t.Errorf("%s: Decode = %q", name, got)
		}
		if got := string(Recode([]byte(c.raw), []byte("a\nx\nb\n"))); got != c.edited {
			t.Errorf("%s: Recode = %q, want %q", name, got, c.edited)
		}
	}
}

func TestRecodeKeepsLegacyBytes(t *testing.T) {
	if got := string(Recode([]byte("caf\xe9\r\nb\r\n"), []byte("caf\xe9!\nb\n"))); got != "caf\xe9!\r\nb\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestEscape(t *testing.T) {
	if got, want := Escape("a\x1b[2J\né\xff\u202e"), `a\x1b[2J\né\xff\u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLines(t *testing.T) {
	lines := NewLines([]byte("ab\n\ncd"))
	for offset := range 7 {
		if got := lines.Offset(lines.Position(offset)); got != offset {
			t.Errorf("offset %d came back as %d", offset, got)
		}
	}
	if line, column := lines.Position(5); line != 3 || column != 2 || string(lines.Line(3)) != "cd" {
		t.Errorf("got %d:%d %q", line, column, lines.Line(3))
	}
}

func TestWords(t *testing.T) {
	if got, want := Words("parseHTTPHeader_v2/orgIDs"), []string{"parse", "http", "header", "v2", "org", "ids"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Nearest("shard", []string{"layers", "shared", "services"}); got != "shared" {
		t.Errorf("Nearest = %q", got)
	}
}
