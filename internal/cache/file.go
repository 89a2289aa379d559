package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/duda/duda/internal/disk"
)

const (
	magic     = "duda cache 1\n"
	extension = ".cache"
	// maxFolder bounds the cache folder. The projects written longest ago go first.
	maxFolder = 512 << 20
	// maxIdle is how many saves an unused value survives, so that switching
	// branches or commands does not start from nothing.
	maxIdle = 20
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A record is an entry as it is saved.
type record struct {
	Key  Key
	Idle int
	Data string
}

// Dir returns the folder that holds the caches, or "" if the user has none.
func Dir() string {
	if dir := os.Getenv("DUDA_CACHE_DIR"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "duda")
	}
	return ""
}

// Open returns the store of the project at root, as this build of duda left it.
func Open(root string) *Store {
	store := Memory()
	dir, build := Dir(), buildID()
	if dir == "" || build == "" {
		return store
	}
	name := sha256.Sum256([]byte(root + "\x00" + build))
	store.path = filepath.Join(dir, fmt.Sprintf("%x%s", name[:12], extension))

	// The caller has files to list meanwhile, and its first use waits for the lock.
	store.mutex.Lock()
	go func() {
		defer store.mutex.Unlock()
		store.load()
	}()
	return store
}

func (s *Store) load() {
	raw, _ := disk.Read(s.path, maxFolder)
	body, ok := bytes.CutPrefix(raw, []byte(magic))
	if !ok || len(body) <= 4 || binary.BigEndian.Uint32(body) != crc32.Checksum(body[4:], castagnoli) {
		return
	}
	var records []record
	(&decoder{string(body[4:])}).decode(reflect.ValueOf(&records).Elem())
	entries := make([]entry, len(records))
	s.entries = make(map[Key]*entry, len(records))
	for i, saved := range records {
		entries[i] = entry{data: saved.Data, idle: saved.Idle + 1}
		s.entries[saved.Key] = &entries[i]
	}
}

// buildID tells this executable from others, whose facts may differ.
func buildID() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
}

// Save writes the store if it gained a value. Of two runs at once, the later wins.
func (s *Store) Save() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.path == "" || !s.changed {
		return
	}
	records := make([]record, 0, len(s.entries))
	var scratch []byte
	size := 0
	for key, e := range s.entries {
		if e.data == "" && e.value != nil {
			scratch = encode(scratch[:0], reflect.ValueOf(e.value).Elem())
			e.data = string(scratch)
		}
		if e.idle <= maxIdle {
			records = append(records, record{key, e.idle, e.data})
			size += len(key.Kind) + len(key.Name) + len(e.data) + 8
		}
	}
	header := len(magic) + 4
	raw := encode(append(make([]byte, 0, header+size), magic+"0000"...), reflect.ValueOf(records))
	binary.BigEndian.PutUint32(raw[len(magic):], crc32.Checksum(raw[header:], castagnoli))
	if os.MkdirAll(filepath.Dir(s.path), 0o700) == nil && disk.Write(s.path, raw) == nil {
		s.changed = false
		trim(filepath.Dir(s.path), maxFolder)
	}
}

// trim removes the oldest caches in dir until the rest fit in limit bytes.
func trim(dir string, limit int64) {
	listed, _ := os.ReadDir(dir)
	var caches []fs.FileInfo
	for _, file := range listed {
		if info, err := file.Info(); err == nil && strings.HasSuffix(file.Name(), extension) {
			caches = append(caches, info)
		}
	}
	slices.SortFunc(caches, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range caches {
		if limit -= info.Size(); limit < 0 {
			_ = os.Remove(filepath.Join(dir, info.Name()))
		}
	}
}
