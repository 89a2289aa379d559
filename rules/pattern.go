package rules

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Pattern is a folder, file or glob, matched on whole segments from the root.
// It covers everything below what it matches.
type Pattern struct {
	Text string
	// Line is where the policy declares it.
	Line int `json:"-"`
	// Evidence says why it was inferred. It is empty for a declared pattern.
	Evidence string `json:"-"`
}

// Patterns is a list of alternatives.
type Patterns []Pattern

// ParsePattern reads a path as people type it.
func ParsePattern(typed string) (Pattern, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return Pattern{}, errors.New("a path is empty")
	}
	clean := path.Clean("./" + strings.ReplaceAll(typed, `\`, "/"))
	if clean == ".." || strings.HasPrefix(clean, "../") {
		return Pattern{}, fmt.Errorf("the path %q leads outside the project", typed)
	}
	if strings.HasPrefix(clean, "*.") && !strings.Contains(clean, "/") {
		clean = "**/" + clean // as in .gitignore, *.gen.ts means in any folder
	}
	clean = strings.TrimSuffix(strings.TrimSuffix(clean, "/**/*"), "/**")
	if !doublestar.ValidatePattern(glob(clean)) {
		return Pattern{}, fmt.Errorf("the glob %q has an unclosed brace", typed)
	}
	return Pattern{Text: clean}, nil
}

// glob makes brackets literal: in a path they are nearly always a route, as in app/[slug].
func glob(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	return strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
}

// IsGlob reports whether the pattern has a wildcard.
func (p Pattern) IsGlob() bool { return strings.ContainsAny(p.Text, "*?{") }

// Inferred reports whether duda, not the user, wrote the pattern.
func (p Pattern) Inferred() bool { return p.Evidence != "" }

// Covers reports whether the pattern matches name or a folder above it.
func (p Pattern) Covers(name string) bool {
	if !p.IsGlob() {
		rest, ok := strings.CutPrefix(name, p.Text)
		return p.Text == "." || ok && (rest == "" || rest[0] == '/')
	}
	return doublestar.MatchUnvalidated(glob(p.Text)+"/**", name) || p.matches(name)
}

func (p Pattern) matches(name string) bool {
	return doublestar.MatchUnvalidated(glob(p.Text), name)
}

// Covers reports whether any of the patterns covers name.
func (ps Patterns) Covers(name string) bool {
	return slices.ContainsFunc(ps, func(p Pattern) bool { return p.Covers(name) })
}

// Texts returns the patterns as they are written.
func (ps Patterns) Texts() []string {
	texts := make([]string, len(ps))
	for i, p := range ps {
		texts[i] = p.Text
	}
	return texts
}
