package guard

import (
	"path"
	"strings"

	"github.com/duda/duda/internal/project"
)

// Matters reports whether a file is of a kind that findings depend on: source, a
// schema, or a manifest that decides where imports lead.
func Matters(file string) bool {
	switch path.Base(file) {
	case "package.json", "lerna.json", "pnpm-workspace.yaml", "go.mod", "go.work", "pyproject.toml", "setup.cfg", "requirements.txt":
		return true
	}
	// A tsconfig can extend a file of any name, which then lies in a folder named for it.
	isConfig := path.Ext(file) == ".json" && strings.Contains(file, "config")
	return isConfig || project.Frontend(file) != nil || project.TakesIgnores(file)
}
