package text

import "strings"

// Snake respells an identifier: "OrderID" gives order_id.
func Snake(name string) string { return strings.Join(Words(name), "_") }

var irregularPlurals = [][2]string{
	{"person", "people"}, {"child", "children"}, {"index", "indices"}, {"sis", "ses"}, {"quiz", "quizzes"},
	{"shelf", "shelves"}, {"data", "data"}, {"media", "media"}, {"news", "news"}, {"series", "series"},
	{"equipment", "equipment"}, {"information", "information"},
}

// Plural returns the plural of an English noun in lower case, which may be one already.
func Plural(noun string) string {
	for _, pair := range irregularPlurals {
		if stem, found := strings.CutSuffix(noun, pair[0]); found {
			return stem + pair[1]
		}
	}
	ending := noun[max(0, len(noun)-2):]
	switch {
	case ending == "ss", ending == "us", ending == "ch", ending == "sh", strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "alias"):
		return noun + "es"
	case strings.HasSuffix(noun, "s"):
		return noun
	case strings.HasSuffix(noun, "y") && !strings.ContainsAny(ending, "aeiou"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}
