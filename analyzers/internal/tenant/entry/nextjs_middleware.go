package entry

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
)

// Next.js runs one middleware before the routes that its matcher covers. It is given the
// path as text, so what it checks there cannot be tied to a handler's parameters.

// A screen is what an app's middleware does, and for which paths.
type screen struct {
	name     string
	matchers []*regexp2.Regexp // none for all paths
	// signsIn is set if it learns who asks, and looksUp if it then goes on to the database.
	signsIn, looksUp bool
}

const matchTimeout = time.Second

var (
	pathParameter  = regexp.MustCompile(`/:\w+([*+]?)`)
	dynamicSegment = regexp.MustCompile(`\[+[^/]*\]`)
)

// screened lets the middleware of a route's app vouch for it.
func (f *Finder) screened(point *Point, folder string) {
	root, _, _ := strings.Cut("/"+point.File.Path, "/"+folder+"/")
	s, known := f.screens[root]
	if !known {
		s = f.screenIn(root)
		f.screens[root] = s
	}
	example := dynamicSegment.ReplaceAllString(point.Path, "x")
	if s != nil && s.covers(example) {
		point.Before, point.Screened = slices.Insert(point.Before, 0, s.name), s.looksUp
		point.SignedIn = point.SignedIn || s.signsIn && !s.covers("/x") // one that sees all paths lets the public ones through
	}
}

func (s *screen) covers(path string) bool {
	return len(s.matchers) == 0 || slices.ContainsFunc(s.matchers, func(matcher *regexp2.Regexp) bool {
		found, _ := matcher.MatchString(path) // one that takes too long covers nothing
		return found
	})
}

func (f *Finder) screenIn(root string) *screen {
	for _, name := range []string{"middleware.ts", "middleware.js", "proxy.ts", "proxy.js"} {
		if place := path.Join(root, name); f.Has(strings.TrimPrefix(place, "/")) {
			return f.screenOf(f.File(strings.TrimPrefix(place, "/")))
		}
	}
	return nil
}

func (f *Finder) screenOf(file *flow.File) *screen {
	s := &screen{name: stem(file.Path), looksUp: f.Reaches(file)}
	for _, imported := range f.Graph.File(file.Path).Imports {
		s.signsIn = s.signsIn || s.looksUp || signInWords.OccursIn(imported.Specifier)
	}
	config, _, _ := f.exported(file, "config")
	for _, matcher := range f.list(f.option(config, "matcher")) {
		pattern := pathParameter.ReplaceAllStringFunc(f.text(matcher, f.text(f.option(matcher, "source"), "")), func(parameter string) string {
			if strings.ContainsAny(parameter, "*+") {
				return "(/.*)?"
			}
			return "/[^/]+"
		})
		if compiled, err := regexp2.Compile("^"+pattern+"$", regexp2.ECMAScript); err == nil {
			compiled.MatchTimeout = matchTimeout
			s.matchers = append(s.matchers, compiled)
		}
	}
	return s
}
