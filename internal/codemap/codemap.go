// Package codemap makes, writes and reads the map: a summary of a project's
// isolation that a person approves, and by which later changes are noticed.
package codemap

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/duda/duda/internal/disk"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/text"
)

// The map is a team's, kept with the code, or one person's.
const (
	Team = "DUDA_MAP.md"
	Solo = ".claude/duda-map.md"
)

// Files are the places of the map, in the order they are tried.
var Files = []string{Team, Solo}

// digestLength is how many hexadecimal digits of a digest the map keeps.
const digestLength = 16

// A Map is what later runs need of a map file.
type Map struct {
	Path string
	// Policy is the digest of the policy under which the map was made.
	Policy string
	// Approved is the digest of the policy for which it was approved, if it was.
	Approved string
	// Files is the number of source files.
	Files     int
	Checksums []Checksum
}

// IsApproved reports whether the map was approved for the project's present policy.
func (m *Map) IsApproved(p *project.Project) bool { return m.Approved == policyDigest(p) }

// Describes reports whether the map was made under the project's present policy.
func (m *Map) Describes(p *project.Project) bool { return m.Policy == policyDigest(p) }

func policyDigest(p *project.Project) string { return p.Declared.Digest()[:digestLength] }

// Find returns the path of the project's map, or "" if there is none.
func Find(root string) string {
	for _, name := range Files {
		if disk.Has(root, name) {
			return name
		}
	}
	return ""
}

// ErrDamaged is wrapped by the error for a map that a new one can replace.
var ErrDamaged = errors.New("the map is damaged")

// Read returns the project's map, or nil if there is none. It reads the disk,
// because a personal map is often hidden from git.
func Read(root string) (*Map, error) {
	name := Find(root)
	if name == "" {
		return nil, nil
	}
	content, err := ReadText(root, name)
	if err != nil {
		return nil, err
	}
	m, err := parse(name, content)
	if errors.Is(err, ErrDamaged) {
		err = fmt.Errorf("%w; `duda update` writes a new one", err)
	}
	return m, err
}

// ReadText returns a map file's text, which is empty if there is no such file.
func ReadText(root, name string) (string, error) {
	raw, err := disk.ReadIn(root, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return string(text.Decode(raw)), err
}

// Write saves a map's text, in the encoding and line ends of the file that it replaces.
func Write(root, name, content string) error {
	raw, _ := disk.ReadIn(root, name) // without a file to follow, the text is saved as it is
	if string(text.Decode(raw)) == content {
		return nil
	}
	return disk.WriteIn(root, name, text.Recode(raw, []byte(content)))
}
