package cache

import (
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"
	"time"
)

type sample struct {
	Text   string
	Number int
	Small  uint8
	Share  float64
	Flag   bool
	Sum    [2]byte
	Next   *sample
	List   []sample
	Table  map[string][]int
}

var key = Key{"sample", "one"}

func TestValuesSurviveARun(t *testing.T) {
	t.Setenv("DUDA_CACHE_DIR", t.TempDir())
	want := sample{"é", -300, 200, 0.25, true, [2]byte{1, 255}, &sample{}, []sample{{Number: 1 << 30}}, map[string][]int{"a": {1}}}
	store := Open("root")
	Put(store, key, want)
	store.Save()

	if got, ok := Get[sample](Open("root"), key); !ok || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, ok := Get[sample](Open("other root"), key); ok {
		t.Error("another project sees the value")
	}
}

func TestOnlyManyHintsAreWorthAWrite(t *testing.T) {
	t.Setenv("DUDA_CACHE_DIR", t.TempDir())
	store := Open("root")
	for i := range 2 * valuesPerHint {
		Put(store, Key{"number", strconv.Itoa(i)}, i)
	}
	store.Save()
	for hints := 1; hints <= 3; hints++ {
		store = Open("root")
		for i := range hints {
			Hint(store, Key{"hint", strconv.Itoa(i)}, i)
		}
		store.Save()
		if _, isSaved := Get[int](Open("root"), Key{"hint", "0"}); isSaved != (hints == 3) {
			t.Errorf("%d hints: saved is %v", hints, isSaved)
		}
	}
}

func TestAnyDamageEmptiesTheCache(t *testing.T) {
	t.Setenv("DUDA_CACHE_DIR", t.TempDir())
	store := Open("root")
	Put(store, key, "value")
	store.Save()
	whole, err := os.ReadFile(store.path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[i] ^= 0x40
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if err := os.WriteFile(store.path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if _, ok := Get[string](Open("root"), key); ok {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestUnusedValuesExpire(t *testing.T) {
	t.Setenv("DUDA_CACHE_DIR", t.TempDir())
	for run := range maxIdle + 2 {
		store := Open("root")
		Put(store, Key{"run", string(rune('a' + run))}, run)
		store.Save()
	}
	store := Open("root")
	_, oldest := Get[int](store, Key{"run", "a"})
	_, next := Get[int](store, Key{"run", "b"})
	if oldest || !next {
		t.Errorf("kept the oldest: %v, kept the next: %v", oldest, next)
	}
}

func TestTrimKeepsTheNewestAndOtherFiles(t *testing.T) {
	dir := t.TempDir()
	for age, name := range []string{"new.cache", "old.cache", "notes.txt"} {
		path, when := filepath.Join(dir, name), time.Now().Add(-time.Duration(age)*time.Hour)
		if os.WriteFile(path, make([]byte, 10), 0o600) != nil || os.Chtimes(path, when, when) != nil {
			t.Fatal("cannot write", name)
		}
	}
	trim(dir, 15)
	if left, _ := os.ReadDir(dir); len(left) != 2 || left[0].Name() != "new.cache" {
		t.Errorf("left %v", left)
	}
}
