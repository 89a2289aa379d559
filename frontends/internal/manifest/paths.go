package manifest

import (
	"iter"
	"strings"
)

// Split divides a clean path into its folder, "." at the root, and its name.
// Unlike package path, it and Child do not clean again, which shows in a profile.
func Split(path string) (dir, name string) {
	slash := strings.LastIndexByte(path, '/')
	if slash < 0 {
		return ".", path
	}
	return path[:slash], path[slash+1:]
}

// Dir returns the folder of a clean path.
func Dir(path string) string {
	dir, _ := Split(path)
	return dir
}

// Child returns the path of a clean name inside dir.
func Child(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// Within returns path relative to dir, if it is dir or lies below it.
func Within(dir, path string) (relative string, ok bool) {
	switch {
	case path == dir:
		return ".", true
	case dir == ".":
		return path, !Outside(path)
	case len(path) > len(dir) && path[len(dir)] == '/' && path[:len(dir)] == dir:
		return path[len(dir)+1:], true
	}
	return "", false
}

// Outside reports whether a clean path leaves the root.
func Outside(path string) bool {
	return path == ".." || strings.HasPrefix(path, "../") || strings.HasPrefix(path, "/")
}

// Upward yields dir and each folder above it, ending with the root.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != "." {
			dir = Dir(dir)
		}
	}
}
