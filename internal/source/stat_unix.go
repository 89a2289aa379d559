//go:build unix

package source

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

func lstat(path string) (fs.FileMode, Stamp, error) {
	var info unix.Stat_t
	if err := unix.Lstat(path, &info); err != nil {
		return 0, Stamp{}, err
	}
	switch info.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return 0, Stamp{info.Size, info.Mtim.Nano(), info.Ctim.Nano(), info.Ino}, nil
	case unix.S_IFDIR:
		return fs.ModeDir, Stamp{}, nil
	case unix.S_IFLNK:
		return fs.ModeSymlink, Stamp{}, nil
	}
	return fs.ModeIrregular, Stamp{}, nil
}
