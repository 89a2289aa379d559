package library

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/model/finding"
)

// A CacheWrite stores a value in a cache that outlives the request.
type CacheWrite struct {
	At *flow.Value
	// Cache is what is written to, and Key all that tells the entry from others in it.
	Cache *flow.Value
	Key   []*flow.Value
	Value *flow.Value
}

var (
	// cacheWriters gives the position of the value among the arguments. The key comes before it.
	cacheWriters = map[string]int{
		flow.Store: 1, "set": 1, "aset": 1, "put": 1, "add": 1, "getorset": 1, "agetorset": 1, "setdefault": 1, "store": 1, "wrap": 1,
		"setex": 2, "psetex": 2, "hset": 2, "hmset": 1,
	}
	cacheWords = words("redis ioredis cache caches rdb kv memcache memcached valkey")
	mapMakers  = words("Map LRUCache LRU NodeCache Keyv TTLCache QuickLRU defaultdict OrderedDict")
	cacheMarks = []string{"redis", "Redis", "ache.set", "ache.aset", "ache.get_or_set", "ache.Set", "ache.put", "ache.add", "ache.Store", "ache[", "caches[",
		"acheManager.", "acheService.", "unstable_cache", "rdb.", "kv.set", "kv.put"}
	writerMarks = []string{".set", ".Set", ".hset", ".HSet", ".hSet", ".put(", ".add(", "_or_set(", ".wrap(", "unstable_cache", "] = ", ".Store("}
	// moduleMap matches the line that declares a map outside any function.
	moduleMap = regexp.MustCompile(`^(export |const |let |var )*\w+(\s*:[^=]+)?( = (new \w*(Map|LRU|Keyv)|\{\}|dict\(|defaultdict\(|make\(map|map\[)| sync\.Map| map\[)`)
)

// MayCache reports whether a file could write to a cache.
func MayCache(src []byte) bool {
	if !containsAny(src, writerMarks) {
		return false
	}
	if containsAny(src, cacheMarks) {
		return true
	}
	grouped := false // within Go's var ( ... )
	for line := range bytes.Lines(src) {
		if grouped = grouped && line[0] != ')' || bytes.HasPrefix(line, []byte("var (")); grouped {
			line = bytes.Join(bytes.Fields(line), []byte(" "))
		}
		if len(line) > 0 && isWordByte[line[0]] && containsAny(line, []string{"Map", "map[", "{}", "dict(", "LRU", "Keyv"}) && moduleMap.Match(line) {
			return true
		}
	}
	return false
}

// CacheWrite returns what a call stores, or nil.
func (r *Reader) CacheWrite(call *flow.Value) *CacheWrite {
	r.Renew()
	if call.Name == "unstable_cache" && len(call.Items) > 0 {
		_, result := r.callback(call.Item(0))
		return &CacheWrite{At: call, Key: call.Items[1:min(2, len(call.Items))], Value: result}
	}
	position, writes := cacheWriters[strings.ToLower(strings.ReplaceAll(call.Name, "_", ""))]
	arguments := withoutContext(call)
	if r.File.Language == flow.Go && strings.EqualFold(call.Name, "setex") {
		position = 1
	}
	if !writes || call.Kind != flow.Call || call.Node.Is(code.Member) || call.Of == nil || len(arguments) < 2 || !r.isSharedCache(call.Of) {
		return nil
	}
	if last := arguments[len(arguments)-1]; last.Keyword("nx") != nil || last.Keyword("NX") != nil || last.Name == "nx" || last.Name == "NX" {
		return nil // a lock, whose value nobody is served
	}
	position = min(position, len(arguments)-1)
	return &CacheWrite{At: call, Cache: call.Of, Key: arguments[:position], Value: arguments[position]}
}

func withoutContext(call *flow.Value) []*flow.Value {
	if call.Item(0).IsContext() {
		return call.Items[1:]
	}
	return call.Items
}

func (r *Reader) isSharedCache(cache *flow.Value) bool {
	for cache.Kind == flow.Call && cache.Of != nil && words("pipeline multi json").OccursIn(cache.Name) {
		cache = cache.Of
	}
	made, declared := r.Resolve(cache), r.TypeOf(cache)
	isMap := made.Kind == flow.Object || made.Kind == flow.Call && mapMakers[made.Name] || mapMakers[declared.Name()] ||
		slices.Contains([]string{"map", "dict", "Dict", "Record"}, declared.Name())
	switch {
	case isMap || cache.Kind == flow.Call && cache.Node != nil && cache.Node.Text == "new" && !strings.Contains(cache.Name, "Redis"):
		return cache.Kind == flow.Global
	case cacheWords.OccursIn(cache.Name) || cacheWords.OccursIn(cache.Label) || cache.Kind == flow.Element && cacheWords.OccursIn(cache.Of.Name):
		return true
	case declared.Node != nil:
		return cacheWords.OccursIn(declared.File.Text(declared.Node))
	}
	origin, _ := r.Origin(made.Root().Callee())
	return cacheWords.OccursIn(made.Name) || cacheWords.OccursIn(made.Root().Name) || cacheWords.OccursIn(origin.Specifier)
}

// KeyUses returns the calls that use the same cache under a key of the same shape, the
// write among them. There are none unless the key is spelled in the writing function
// alone, where no other code could rely on it unseen.
func (r *Reader) KeyUses(write *CacheWrite, trace *flow.Trace) []*flow.Value {
	if write.Cache == nil {
		return []*flow.Value{write.At}
	}
	function, key := r.File.Text(write.At.Frame.Node), write.Key[0]
	spelled := key.Find(func(piece *flow.Value) bool { return piece.Kind == flow.String && len(piece.Name) > 1 }, nil)
	if key.Frame != write.At.Frame || spelled == nil || strings.Count(r.File.Source, spelled.Name) != strings.Count(function, spelled.Name) || write.At.Name == flow.Store {
		return nil
	}
	shape := r.shape(key)
	return slices.DeleteFunc(slices.Clone(trace.Calls), func(use *flow.Value) bool {
		arguments := withoutContext(use)
		return use.Frame != write.At.Frame || len(arguments) == 0 || use.Of == nil || use.Of.Name != write.Cache.Name || r.shape(arguments[0]) != shape
	})
}

// shape returns a key's text without its variable parts.
func (r *Reader) shape(key *flow.Value) string {
	r.Renew()
	return strings.Map(dropMarkers, r.render(key, 0).text)
}

// AddToKey returns the edits that put a value in front of the key at one of its uses.
func (r *Reader) AddToKey(use *flow.Value, value string) []finding.Edit {
	if use.Name == "unstable_cache" {
		switch parts := use.Node.Item(1); {
		case parts == nil:
			return r.appendItem(use.Node, "[String("+value+")]")
		case parts.Kind == code.List:
			return r.appendItem(parts, "String("+value+")")
		}
		return nil
	}
	key := use.Node.Item(len(use.Items) - len(withoutContext(use)))
	if key == nil || key.Kind == code.Pair || key.Kind == code.Spread || !isTextual(r, withoutContext(use)[0]) {
		return nil
	}
	source := r.File.Text(key)
	switch r.File.Language {
	case flow.Go:
		return r.prefixInGo(key, value)
	case flow.Python:
		if strings.ContainsAny(value, `"'`) {
			return nil
		}
		if rest := strings.TrimPrefix(source, "f"); (rest[0] == '"' || rest[0] == '\'') && (key.Kind == code.Template || key.Kind == code.String && !strings.Contains(rest, "{")) {
			return r.replace(code.Span{Start: key.Span.Start, End: key.Span.End - len(rest) + 1}, "f"+rest[:1]+"{"+value+"}:")
		}
		return r.wrap(key.Span, `f"{`+value+`}:" + (`, ")")
	}
	switch {
	case source[0] == '`' && key.Kind != code.Binary:
		return r.insert(key.Span.Start+1, "${"+value+"}:")
	case key.Kind == code.String && !strings.ContainsAny(source, "`$\\"):
		return r.replace(key.Span, "`${"+value+"}:"+key.Text+"`")
	}
	return r.wrap(key.Span, "`${"+value+"}:${", "}`")
}

// isTextual reports whether a key is a string, and so stays of its type with a prefix.
func isTextual(r *Reader, key *flow.Value) bool {
	key = r.Follow(key)
	return key.Kind == flow.String || key.Kind == flow.Text || r.TypeOf(key).Name() == "string" || r.TypeOf(key).Name() == "str"
}

var goImports = regexp.MustCompile(`(?m)^import \(\n|^package \w+\n`)

func (r *Reader) prefixInGo(key *code.Node, value string) edits {
	change := r.insert(key.Span.Start, "fmt.Sprint("+value+`)+":"+`)
	if strings.Contains(r.File.Source, `"fmt"`) {
		return change
	}
	switch places := goImports.FindAllStringIndex(r.File.Source, 2); len(places) {
	case 1:
		return append(r.insert(places[0][1], "\nimport \"fmt\"\n"), change...)
	case 2:
		return append(r.insert(places[1][1], "\t\"fmt\"\n"), change...)
	}
	return nil
}
