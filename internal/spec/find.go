package spec

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/internal/disk"
)

// retired names the folders whose specs are not live ones.
var retired = []string{"specs-archive", "testdata", "fixtures"}

// Folders returns, in order, the folders among a project's files that hold a live spec.
func Folders(files []string) []string {
	var folders []string
	for _, file := range files {
		isRetired := slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool { return slices.Contains(retired, name) })
		if path.Base(file) == featureName && !isRetired {
			folders = append(folders, path.Dir(file))
		}
	}
	slices.Sort(folders)
	return folders
}

// Folder returns the spec folder that a user means by name: the folder itself,
// or one of its two files.
func Folder(root, name string) (string, error) {
	if base := path.Base(name); base == featureName || base == planName {
		name = path.Dir(name)
	}
	if info, err := disk.StatIn(root, name); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s: name a spec folder or its %s", name, featureName)
	}
	return path.Clean(name), nil
}
