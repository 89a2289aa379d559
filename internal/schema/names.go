package schema

import "strings"

// Fold drops case and underscores, so that org_id, orgId and OrgID agree.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(name, "_", ""))
}

// SameName reports whether two names are not empty and fold to the same.
func SameName(a, b string) bool {
	i, j := 0, 0
	for {
		for i < len(a) && a[i] == '_' {
			i++
		}
		for j < len(b) && b[j] == '_' {
			j++
		}
		if i == len(a) || j == len(b) {
			return i > 0 && i == len(a) && j == len(b)
		}
		if lower(a[i]) != lower(b[j]) {
			return false
		}
		i, j = i+1, j+1
	}
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// namesKey reports whether name spells key, or the relation that key stands for.
func namesKey(name, key string) bool {
	return SameName(name, key) || SameName(name+"id", key) || SameName(name, key+"id")
}
