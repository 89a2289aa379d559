package text

import (
	"strings"
	"unicode"
)

// Words splits an identifier, path or sentence into lower-case words:
// "parseHTTPHeader_v2" gives parse, http, header, v2.
func Words(s string) []string {
	var words []string
	for _, run := range strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters, start := []rune(run), 0
		for i := 1; i < len(letters); i++ {
			if startsWord(letters, i) {
				words, start = append(words, strings.ToLower(string(letters[start:i]))), i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}

func startsWord(letters []rune, i int) bool {
	if !unicode.IsUpper(letters[i]) {
		return false
	}
	if !unicode.IsUpper(letters[i-1]) {
		return true
	}
	rest := letters[i+1:]
	pluralAcronym := len(rest) > 0 && rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1])) // "IDs"
	return len(rest) > 0 && unicode.IsLower(rest[0]) && !pluralAcronym
}

// Nearest returns the candidate that is spelled most like word.
func Nearest(word string, candidates []string) string {
	word = strings.ToLower(Shorten(word, 100))
	nearest, least := "", 0
	for _, candidate := range candidates {
		if d := Distance(word, strings.ToLower(candidate)); nearest == "" || d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// Distance counts the insertions and deletions that turn a into b.
func Distance(a, b string) int {
	common := make([]int, len(b)+1)
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			best := max(common[j], common[j+1])
			if a[i] == b[j] {
				best = diagonal + 1
			}
			diagonal, common[j+1] = common[j+1], best
		}
	}
	return len(a) + len(b) - 2*common[len(b)]
}
