package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/analysis/unitchecker"
	"golang.org/x/tools/go/packages"

	"github.com/duda/duda/lint"
)

// checkUnit checks the package that a configuration file describes.
//
// It takes the place of unitchecker, for two reasons. That type-checks every
// dependency, which no rule needs. And go vet keeps one result for a package, whether
// it asked for the findings or only passed by on the way to an importer, so a package
// that was passed by would later look clean. go vet keeps a result only if there is a
// facts file, and so only a clean package gets one.
func checkUnit(path string, asJSON bool) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(raw, &unit); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	actions, err := analyze(&unit)
	switch {
	case err != nil && !unit.VetxOnly:
		return err
	case err == nil && !slices.ContainsFunc(actions.Roots, func(a *checker.Action) bool { return len(a.Diagnostics) > 0 }):
		return os.WriteFile(unit.VetxOutput, nil, 0o644)
	case unit.VetxOnly:
		return nil
	case asJSON:
		return printJSON(actions, unit.Stdout)
	}
	return errors.Join(actions.PrintText(os.Stderr, -1), errReported)
}

func analyze(unit *unitchecker.Config) (*checker.Graph, error) {
	if isDependency(unit) {
		return &checker.Graph{}, nil
	}
	pkg := &packages.Package{
		ID: unit.ID, Name: "unit", PkgPath: unit.ImportPath,
		Fset: token.NewFileSet(), Types: types.NewPackage(unit.ImportPath, "unit"), TypesSizes: &types.StdSizes{WordSize: 8, MaxAlign: 8},
	}
	for _, name := range unit.GoFiles {
		syntax, err := parser.ParseFile(pkg.Fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		pkg.Syntax = append(pkg.Syntax, syntax)
	}
	actions, err := checker.Analyze(lint.Analyzers(), []*packages.Package{pkg}, nil)
	if err != nil {
		return nil, err
	}
	for action := range actions.All() { // prerequisites first, so the first error is the cause
		if action.Err != nil {
			return nil, action.Err
		}
	}
	return actions, nil
}

// isDependency spares the parsing of a package in which the analyzers report nothing.
func isDependency(unit *unitchecker.Config) bool {
	isStandard := build.Default.GOROOT != "" && strings.HasPrefix(unit.Dir, filepath.Join(build.Default.GOROOT, "src")+string(filepath.Separator))
	return isStandard || unit.ModuleVersion != "" || unit.Module != nil && unit.Module.Version != ""
}

// printJSON writes to the file that go vet names, or else to standard output.
func printJSON(actions *checker.Graph, file string) error {
	if file == "" {
		return actions.PrintJSON(os.Stdout)
	}
	var out bytes.Buffer
	if err := actions.PrintJSON(&out); err != nil {
		return err
	}
	return os.WriteFile(file, out.Bytes(), 0o644)
}
