package resolve

import (
	"cmp"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/internal/manifest"
)

// An npmPackage is a folder with a package.json.
type npmPackage struct {
	dir, name, version          string
	main, module, types, source string
	tsconfig                    string
	isModule, isMember          bool
	exports, imports            *value // by subpath; nil when absent
	typesVersions               aliases
	workspaces                  []string
	requires                    []frontends.Requirement
}

func (r *Resolver) readPackage(file string) *npmPackage {
	root := r.readJSON(file)
	field := func(key string) string { return root.get(key).string() }
	pkg := &npmPackage{
		dir: manifest.Dir(file), name: field("name"), version: field("version"),
		main: field("main"), module: field("module"), types: cmp.Or(field("typings"), field("types")), source: field("source"),
		tsconfig: field("tsconfig"), isModule: field("type") == "module", imports: root.get("imports"),
		workspaces: cmp.Or(root.get("workspaces").get("packages"), root.get("workspaces")).texts(),
	}
	if exports := root.get("exports"); exports != nil && !exports.isNull {
		pkg.exports = exports
		if len(exports.members) == 0 || !strings.HasPrefix(exports.members[0].key, ".") {
			pkg.exports = &value{members: []member{{key: ".", value: exports}}}
		}
	}
	for _, entry := range root.get("typesVersions").entries() {
		if fitsCurrentCompiler(entry.key) {
			pkg.typesVersions = readAliases(entry.value)
			break
		}
	}
	for _, section := range []string{"dependencies", "devDependencies", "optionalDependencies", "peerDependencies"} {
		for _, entry := range root.get(section).entries() {
			pkg.requires = append(pkg.requires, frontends.Requirement{
				Name: entry.key, Range: entry.value.text, Line: entry.line, Peer: section == "peerDependencies",
			})
		}
	}
	return pkg
}

func (p *npmPackage) describe() frontends.Package {
	return frontends.Package{
		Name: p.name, Version: p.version, Dir: p.dir, Manifest: manifest.Child(p.dir, "package.json"),
		Member: p.isMember, Requires: p.requires,
	}
}

// declaredRange returns the range at which the nearest package above dir requires name.
func (r *Resolver) declaredRange(dir, name string) (versions string, ok bool) {
	for dir := range manifest.Upward(dir) {
		if pkg := r.packages[dir]; pkg != nil {
			for _, required := range pkg.requires {
				if required.Name == name {
					return required.Range, true
				}
			}
		}
	}
	return "", false
}
