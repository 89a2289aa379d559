package resolve

import (
	"cmp"
	"path"
	"strings"

	"github.com/duda/duda/frontends/internal/manifest"
)

// configDirVariable stands for the folder of the configuration that extends all others.
const configDirVariable = "${configDir}"

// A config is a tsconfig or jsconfig with all it inherits. Its paths start at
// the root. The zero config serves files that have none.
type config struct {
	dir            string
	mode           mode
	baseURL        string
	paths          aliases
	pathsFile      string
	rootDirs       []string
	moduleSuffixes []string
	conditions     []string

	outDirs    []string
	rootDir    string
	inputs     inputs
	references []string
}

func (c *config) pathsDir() string { return cmp.Or(c.baseURL, manifest.Dir(c.pathsFile)) }

// belowRootDirs returns name relative to the innermost of rootDirs that holds it.
func (c *config) belowRootDirs(name string) (rest string, ok bool) {
	for _, root := range c.rootDirs {
		if relative, within := manifest.Within(root, name); within && (!ok || len(relative) < len(rest)) {
			rest, ok = relative, true
		}
	}
	return rest, ok
}

func (r *Resolver) loadConfig(file string) *config {
	return r.configs.Get(file, func() *config {
		c := newConfig(file, r.inherit(file, nil, map[string]settings{}))
		for _, reference := range r.configJSON(file).Get("references").Items {
			c.references = append(c.references, configAt(c.locate(file, stringOf(reference.Get("path")))))
		}
		return c
	})
}

func newConfig(file string, all settings) *config {
	c := &config{
		dir:            manifest.Dir(file),
		mode:           modeOf(stringOf(all.get("moduleResolution")), stringOf(all.get("module"))),
		paths:          readAliases(all.get("paths")),
		pathsFile:      all["paths"].file,
		moduleSuffixes: stringsOf(all.get("moduleSuffixes")),
		conditions:     stringsOf(all.get("customConditions")),
	}
	located := func(key string) (paths []string) {
		for _, written := range stringsOf(all.get(key)) {
			paths = append(paths, c.locate(all[key].file, written))
		}
		return paths
	}
	c.baseURL, c.rootDirs = cmp.Or(located("baseUrl")...), located("rootDirs")
	c.rootDir, c.outDirs = cmp.Or(located("rootDir")...), append(located("outDir"), located("declarationDir")...)
	if all.isSet("composite") {
		c.rootDir = cmp.Or(c.rootDir, c.dir)
	}
	c.inputs = inputs{
		files: located("files"), include: located("include"), exclude: located("exclude"),
		scripts: all.isSet("allowJs") || all.isSet("checkJs") || path.Base(file) == "jsconfig.json",
	}
	if all["files"].value == nil && all["include"].value == nil {
		c.inputs.include = []string{c.dir}
	}
	if all["exclude"].value == nil {
		c.inputs.exclude = c.outDirs
	}
	return c
}

// locate turns a path written in the file declaring into one from the root.
func (c *config) locate(declaring, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	if rest, ok := strings.CutPrefix(written, configDirVariable); ok {
		return path.Join(c.dir, rest)
	}
	return path.Join(manifest.Dir(declaring), written)
}

func configAt(fileOrFolder string) string {
	if path.Ext(fileOrFolder) == ".json" {
		return fileOrFolder
	}
	return manifest.Child(fileOrFolder, "tsconfig.json")
}

// modeOf assumes a bundler where nothing is said, as the base that says it is often not installed.
func modeOf(moduleResolution, module string) mode {
	switch name := strings.ToLower(cmp.Or(moduleResolution, module)); {
	case name == "node" || name == "node10" || name == "classic":
		return node10
	case strings.HasPrefix(name, "node"):
		return node16
	}
	return bundler
}
