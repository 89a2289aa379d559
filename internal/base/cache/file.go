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
	"sync"
	"unsafe"

	"github.com/duda/duda/internal/base/disk"
)

const (
	magic     = "duda cache 1\n"
	extension = ".cache"
	// maxFolder bounds the cache folder. The projects written longest ago go first.
	maxFolder = 512 << 20
	// maxIdle is how many saves an unused value survives, so that switching
	// branches or commands does not start from nothing.
	maxIdle = 20
	// Writing so many values costs about as much as having one hint again.
	valuesPerHint = 100
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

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

	store.saved = sync.OnceValue(func() map[Key]*entry { return load(store.path) })
	go store.saved() // the caller has files to list meanwhile
	return store
}

// load reads a file of the magic line, a checksum, a count, and that many records.
func load(path string) map[Key]*entry {
	raw, _ := disk.Read(path, maxFolder)
	body, ok := bytes.CutPrefix(raw, []byte(magic))
	if !ok || len(body) <= 8 || binary.BigEndian.Uint32(body) != crc32.Checksum(body[4:], castagnoli) {
		return nil
	}
	d := decoder{unsafe.String(&body[8], len(body)-8)} // nothing else holds the bytes
	entries := make([]entry, binary.BigEndian.Uint32(body[4:]))
	byKey := make(map[Key]*entry, len(entries))
	for i := range entries {
		byKey[Key{Kind: d.text(), Name: d.text()}] = &entries[i]
		entries[i].idle, entries[i].data = int(d.number()), d.text()
	}
	return byKey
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
	if s.path == "" || !s.changed.Swap(false) && s.hints.Load()*valuesPerHint <= int64(len(s.saved())) {
		return
	}
	s.hints.Store(0)
	if os.MkdirAll(filepath.Dir(s.path), 0o700) == nil && disk.Write(s.path, s.encode()) == nil {
		trim(filepath.Dir(s.path), maxFolder)
	}
}

func (s *Store) encode() []byte {
	size := 0
	for key, e := range s.saved() {
		size += len(key.Kind) + len(key.Name) + len(e.data) + 8
	}
	raw := append(make([]byte, 0, size+size/8), magic+"sum.num."...)
	var count uint32
	var scratch []byte
	add := func(key Key, e *entry) {
		idle, data := e.idle+1, e.data
		if e.value.Load() != nil {
			idle = 0
		}
		if e.fresh.Load() {
			scratch = encode(scratch[:0], reflect.ValueOf(e.value.Load()).Elem())
			data = string(scratch)
		}
		if cap(raw)-len(raw) < len(data)+len(key.Name) {
			raw = slices.Grow(raw, len(raw)) // append grows a large slice by only a quarter
		}
		if idle <= maxIdle {
			raw = appendText(binary.AppendUvarint(appendText(appendText(raw, key.Kind), key.Name), uint64(idle)), data)
			count++
		}
	}
	for key, e := range s.saved() {
		add(key, e)
	}
	for key, e := range s.added.Range {
		add(key.(Key), e.(*entry))
	}
	header := raw[len(magic):]
	binary.BigEndian.PutUint32(header[4:], count)
	binary.BigEndian.PutUint32(header, crc32.Checksum(header[4:], castagnoli))
	return raw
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
