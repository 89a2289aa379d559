package resolve

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/duda/duda/internal/document"
)

// A value is a piece of JSON. It keeps the order of keys, which decides between
// conditions, and their lines. Its methods accept nil, and a value of the wrong
// type reads as empty, as it does for the compiler and the package managers.
type value struct {
	text    string
	isTrue  bool
	isNull  bool
	members []member // those of an array have no key
}

type member struct {
	key   string
	line  int
	value *value
}

// readJSON returns the object in a file, or nil after reporting what is wrong.
func (r *Resolver) readJSON(file string) (root *value) {
	r.tree.Load(file, func(text []byte) error {
		if len(bytes.TrimSpace(text)) == 0 {
			return nil
		}
		if err := document.JSONC(text, &struct{}{}); err != nil {
			return err
		}
		parsed, err := hujson.Parse(append(slices.Clip(text), '\n'))
		if err == nil {
			root = (&converter{text: text, line: 1}).convert(parsed)
		}
		return err
	})
	return root
}

// A converter counts lines as it goes through a document in order.
type converter struct {
	text          []byte
	line, counted int
}

func (c *converter) convert(source hujson.Value) *value {
	converted := &value{}
	add := func(key string, offset int, child hujson.Value) {
		c.line += bytes.Count(c.text[c.counted:offset], []byte("\n"))
		c.counted = offset
		entry := member{key: key, line: c.line}
		entry.value = c.convert(child)
		converted.members = append(converted.members, entry)
	}
	switch source := source.Value.(type) {
	case hujson.Literal:
		converted.isTrue, converted.isNull = source.Kind() == 't', source.Kind() == 'n'
		if source.Kind() == '"' {
			converted.text = source.String()
		}
	case *hujson.Array:
		for _, item := range source.Elements {
			add("", item.StartOffset, item)
		}
	case *hujson.Object:
		for _, entry := range source.Members {
			add(c.convert(entry.Name).text, entry.Name.StartOffset, entry.Value)
		}
	}
	return converted
}

func (v *value) entries() []member {
	if v == nil {
		return nil
	}
	return v.members
}

// member returns the last entry with the key, which is the one that counts.
func (v *value) member(key string) (found member) {
	for _, entry := range v.entries() {
		if entry.key == key {
			found = entry
		}
	}
	return found
}

func (v *value) get(key string) *value { return v.member(key).value }

func (v *value) string() string {
	if v == nil {
		return ""
	}
	return v.text
}

// texts returns the strings of an array, or one string on its own.
func (v *value) texts() (texts []string) {
	if v.string() != "" {
		return []string{v.text}
	}
	for _, item := range v.entries() {
		if item.key == "" {
			texts = append(texts, item.value.text)
		}
	}
	return texts
}

// leaves returns the strings at any depth, in order.
func (v *value) leaves() (texts []string) {
	if v.string() != "" {
		return []string{v.text}
	}
	for _, entry := range v.entries() {
		texts = append(texts, entry.value.leaves()...)
	}
	return texts
}
