package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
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
	pathsVia       string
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

// A setting is a value with the file that gave it, to which its paths are relative.
type setting struct {
	*value
	file string
}

// settings holds compiler options and the lists of input files, by name.
type settings map[string]setting

func (r *Resolver) loadConfig(file string) *config {
	return r.configs.Get(file, func() *config {
		all := r.inherit(file, nil, map[string]settings{})
		c := &config{dir: manifest.Dir(file)}
		paths := func(key string) (paths []string) {
			for _, written := range all[key].texts() {
				paths = append(paths, c.locate(all[key].file, written))
			}
			return paths
		}
		c.mode = modeOf(all["moduleResolution"].string(), all["module"].string())
		c.baseURL, c.rootDir, c.rootDirs = cmp.Or(paths("baseUrl")...), cmp.Or(paths("rootDir")...), paths("rootDirs")
		c.paths, c.pathsFile, c.pathsVia = readAliases(all["paths"].value), all["paths"].file, "the paths of "+all["paths"].file
		c.moduleSuffixes, c.conditions = all["moduleSuffixes"].texts(), all["customConditions"].texts()
		c.outDirs = append(paths("outDir"), paths("declarationDir")...)
		if all.isSet("composite") {
			c.rootDir = cmp.Or(c.rootDir, c.dir)
		}
		c.inputs = inputs{
			files: paths("files"), include: paths("include"), exclude: paths("exclude"),
			scripts: all.isSet("allowJs") || all.isSet("checkJs") || path.Base(file) == "jsconfig.json",
		}
		if all["files"].value == nil && all["include"].value == nil {
			c.inputs.include = []string{c.dir}
		}
		if all["exclude"].value == nil {
			c.inputs.exclude = c.outDirs
		}
		for _, reference := range r.configJSON(file).get("references").entries() {
			c.references = append(c.references, configAt(c.locate(file, reference.value.get("path").string())))
		}
		return c
	})
}

func (s settings) isSet(option string) bool { return s[option].value != nil && s[option].isTrue }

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

func (r *Resolver) configJSON(file string) *value {
	return r.configTexts.Get(file, func() *value { return r.readJSON(file) })
}

// inherit returns the settings of file over those of its bases. chain holds the
// files that extend it, and done those already read, which diamonds reach again.
func (r *Resolver) inherit(file string, chain []string, done map[string]settings) settings {
	if all, ok := done[file]; ok {
		return all
	}
	all, root := settings{}, r.configJSON(file)
	chain = append(chain, file)
	extends := root.member("extends")
	for _, written := range extends.value.texts() {
		switch base, expected := r.findBase(manifest.Dir(file), written); {
		case slices.Contains(chain, base):
			r.tree.Report(file, extends.line, fmt.Sprintf("extends %q, which leads back to this file", written))
		case base != "":
			maps.Copy(all, r.inherit(base, chain, done))
		case expected:
			r.tree.Report(file, extends.line, fmt.Sprintf("extends %q, which does not exist", written))
		}
	}
	for _, option := range root.get("compilerOptions").entries() {
		all[option.key] = setting{option.value, file}
	}
	for _, key := range []string{"files", "include", "exclude"} {
		if list := root.get(key); list != nil {
			all[key] = setting{list, file}
		}
	}
	done[file] = all
	return all
}

// findBase returns the file that an extends names, and whether it should be in
// the tree: third-party and generated ones are not.
func (r *Resolver) findBase(dir, written string) (file string, expected bool) {
	written = strings.ReplaceAll(written, `\`, "/")
	var candidates []string
	if isRelative(written) {
		name := path.Join(dir, written)
		candidates = []string{name, name + ".json"}
		expected = !isInstalled(name) && !isGenerated(name)
	} else if name, subpath := splitPackageName(written); r.linked(dir, name) != nil {
		pkg := r.linked(dir, name)
		target, star := matchSubpath(pkg.exports, subpath)
		for _, exported := range target.leaves() {
			candidates = append(candidates, path.Join(pkg.dir, strings.ReplaceAll(exported, "*", star)))
		}
		name = path.Join(pkg.dir, subpath)
		candidates = append(candidates, name, name+".json", path.Join(name, pkg.tsconfig), configAt(name))
		expected = true
	}
	for _, candidate := range candidates {
		if file, ok := r.tree.Lookup(candidate); ok && !IsSource(file) {
			return file, true
		}
	}
	return "", expected
}

// isGenerated reports whether name is in a hidden folder, where frameworks write what they derive.
func isGenerated(name string) bool {
	return !manifest.Outside(name) && strings.Contains("/"+path.Dir(name)+"/", "/.") && path.Dir(name) != "."
}
