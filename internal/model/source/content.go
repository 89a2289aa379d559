package source

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/base/disk"
	"github.com/duda/duda/internal/base/text"
)

// maxRetained bounds the text kept in memory. Past it, files are read again
// whenever they are needed.
const maxRetained = 128 << 20

type file struct {
	mutex sync.Mutex
	Entry
	text []byte
}

type retention struct{ bytes atomic.Int64 }

func (r *retention) admit(size int) bool { return r.bytes.Add(int64(size)) <= maxRetained }

// A sighting is the content that a path had when it bore a stamp.
type sighting struct {
	Stamp Stamp
	ID    string
}

// Read returns a file's decoded text, which the caller must not change. Its
// errors give the cause alone.
func (t *Tree) Read(name string) ([]byte, error) {
	f := t.find(name)
	if f == nil {
		return nil, t.whyMissing(name)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return t.load(f)
}

// ID identifies a file's content, without reading it where that can be avoided.
func (t *Tree) ID(name string) (string, error) {
	f := t.find(name)
	if f == nil {
		return "", t.whyMissing(name)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.ID == "" && f.Stamp != (Stamp{}) {
		if seen, ok := cache.Get[sighting](t.store, sightingKey(f)); ok && seen.Stamp == f.Stamp {
			f.ID = seen.ID
		}
	}
	if f.ID != "" {
		return f.ID, nil
	}
	_, err := t.load(f)
	return f.ID, err
}

func sightingKey(f *file) cache.Key { return cache.Key{Kind: "stamp", Name: f.Path} }

func (t *Tree) load(f *file) ([]byte, error) {
	if f.text != nil {
		return f.text, nil
	}
	raw, err := t.fs.Read(f.Path, disk.MaxDocument)
	if err != nil {
		return nil, err
	}
	if f.ID == "" {
		if f.ID = blobID(raw); f.Stamp != (Stamp{}) {
			if seen, _ := cache.Get[sighting](t.store, sightingKey(f)); seen.Stamp != f.Stamp {
				cache.Hint(t.store, sightingKey(f), sighting{f.Stamp, f.ID})
			}
		}
	}
	decoded := text.Decode(raw)
	if t.retained.admit(len(decoded)) {
		f.text = decoded
	}
	return decoded, nil
}

func (t *Tree) whyMissing(name string) error {
	if err := t.unread[name]; err != nil {
		return err
	}
	return fs.ErrNotExist
}
