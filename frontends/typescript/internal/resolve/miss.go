package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/manifest"
)

var (
	assetExtensions = strings.Fields(`.css .scss .sass .less .styl .pcss .json .json5 .yaml .yml .toml .xml .csv .txt .md .mdx .html
		.svg .png .jpg .jpeg .gif .webp .avif .ico .bmp .woff .woff2 .ttf .otf .eot .mp3 .mp4 .webm .wav .ogg .pdf .wasm .node
		.graphql .gql .sql .po .glsl`)
	// builtinsWithSubpaths are Node's modules that could be taken for a folder below baseUrl.
	builtinsWithSubpaths = strings.Fields("assert dns fs inspector path readline stream timers util")
)

// explainMiss decides whether a specifier that led nowhere was meant for this tree.
func (r *Resolver) explainMiss(asked request) answer {
	reason := r.whyExpected(asked)
	switch {
	case reason == "":
		return answer{outcome: frontends.External, via: "not part of this tree"}
	case slices.Contains(assetExtensions, strings.ToLower(path.Ext(asked.specifier))):
		return answer{outcome: frontends.Asset, via: "an asset that is not in the tree"}
	case strings.Contains(asked.specifier, "generated"):
		reason = "generated code that is not in the tree"
	}
	return answer{outcome: frontends.Unresolved, via: reason}
}

// whyExpected says what was missing, or nothing for a third-party module.
func (r *Resolver) whyExpected(asked request) string {
	specifier := asked.specifier
	name, subpath := splitPackageName(specifier)
	versions, declared := r.declaredRange(asked.dir, name)
	switch pkg := r.linked(asked.dir, name); {
	case isInstalled(specifier) || strings.Contains(name, ":"):
		return ""
	case isRelative(specifier):
		return whyExpectedAt(path.Join(asked.dir, specifier))
	case pkg != nil:
		return "the workspace package in " + pkg.dir + " has no source for it"
	case strings.HasPrefix(versions, "workspace:"):
		return "no workspace package has that name"
	case declared:
		return ""
	}
	if aliased, ok := asked.config.paths.match(specifier); ok && aliased.claims(specifier) {
		return "it matches the paths of " + asked.config.pathsFile + ", but no file"
	}
	if asked.scope != nil {
		if target, _ := matchSubpath(asked.scope.imports, specifier); slices.ContainsFunc(leaves(target), isRelative) {
			return "it matches the imports of package.json, but no file"
		}
		if asked.scope.name == name && asked.scope.exports != nil {
			return "its own package does not export it"
		}
	}
	if base := asked.config.baseURL; base != "" && subpath != "." && r.tree.IsDir(path.Join(base, name)) && !slices.Contains(builtinsWithSubpaths, name) {
		return "no such file below baseUrl"
	}
	if first, _, _ := strings.Cut(specifier, "/"); slices.Contains([]string{"", "@", "~", "@@", "~~", "#", "$lib"}, first) {
		return "no alias leads to such a file" // and no package can have such a name
	}
	return ""
}

func whyExpectedAt(name string) string {
	switch {
	case manifest.Outside(name):
		return "it leads out of the tree"
	case path.Base(name) == "$types", path.Base(path.Dir(name)) == "+types":
		return "" // the types of a route, which SvelteKit and React Router write
	}
	return "no such file"
}

// claims reports whether the alias marks a specifier as one of this tree. A
// catch-all such as "*" or "@*" matches third-party packages too.
func (a alias) claims(specifier string) bool {
	catchAll := a.pattern == "*" || a.pattern == "@*" && !strings.HasPrefix(specifier, "@/")
	return !catchAll && slices.ContainsFunc(a.targets, func(target string) bool { return !isInstalled(target) })
}
