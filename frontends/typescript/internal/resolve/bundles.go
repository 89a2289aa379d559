package resolve

import (
	"path"
	"strings"

	"github.com/duda/duda/frontends/internal/manifest"
	"github.com/duda/duda/frontends/internal/syntax"
)

// readBundles adds the outputs of a tsup or tsdown configuration to bundles. The
// file is not run, so only entries that it spells out are known.
func (r *Resolver) readBundles(file string, bundles map[string]string) {
	r.tree.Load(file, func(text []byte) error {
		tree, err := r.parse(file, text)
		if err != nil {
			return err
		}
		dir := manifest.Dir(file)
		tree.Root().Walk(func(n syntax.Node) bool {
			if n.Kind() != "object" {
				return true
			}
			outDir := "dist"
			if written, ok := literal(property(n, "outDir")); ok {
				outDir = written
			}
			for _, key := range []string{"entry", "entryPoints"} {
				for name, source := range r.bundleEntries(dir, property(n, key)) {
					bundles[path.Join(dir, outDir, name)] = source
				}
			}
			return true
		})
		return nil
	})
}

// bundleEntries returns the sources that an entry option lists, by output name.
func (r *Resolver) bundleEntries(dir string, entry syntax.Node) map[string]string {
	sources := map[string]string{}
	var patterns, matches []string
	if pattern, ok := literal(entry); ok {
		patterns = append(patterns, pattern)
	}
	for item := range entry.Named() {
		if pattern, ok := literal(item); ok {
			patterns = append(patterns, pattern)
		} else if written, ok := literal(item.Field("value")); ok {
			if source, ok := r.tree.Lookup(path.Join(dir, written)); ok {
				sources[keyOf(item)] = source
			}
		}
	}
	if len(patterns) == 0 {
		return sources
	}
	for _, file := range r.tree.Under(dir) {
		if relative, _ := manifest.Within(dir, file); IsSource(file) && matchesGlobs(patterns, relative) {
			matches = append(matches, file)
		}
	}
	base := commonFolder(matches)
	for _, file := range matches {
		relative, _ := manifest.Within(base, file)
		sources[strings.TrimSuffix(relative, path.Ext(relative))] = file
	}
	return sources
}

func property(object syntax.Node, key string) syntax.Node {
	for pair := range object.Named() {
		if keyOf(pair) == key {
			return pair.Field("value")
		}
	}
	return syntax.Node{}
}

func keyOf(pair syntax.Node) string { return strings.Trim(pair.Field("key").Text(), `"'`) }

func literal(n syntax.Node) (string, bool) {
	isPlain := n.Kind() == "string" || n.Kind() == "template_string" && !n.Child("template_substitution").Exists()
	return strings.Trim(n.Text(), "\"'`"), isPlain
}
