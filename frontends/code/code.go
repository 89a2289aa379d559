// Package code defines one small syntax tree for every language, so that what
// reasons about schemas, queries and state is written once.
//
// The tree keeps what tells where a value comes from. Parentheses, await, casts,
// pointer types, imports and the export keyword are left out, and JSX is reduced
// to the expressions in it.
package code

// A Span is the half-open byte range [Start, End) of a file's text.
type Span struct {
	Start, End int
}

// Contains reports whether other lies within s.
func (s Span) Contains(other Span) bool {
	return s.Start <= other.Start && other.End <= s.End
}

// A Node is an expression, statement, pattern or type. Its Kind says which
// fields it uses. Any pointer may be nil, but no list holds a nil.
type Node struct {
	Kind Kind
	Span Span
	Text string

	Of, Value, Type, Body, Else *Node

	Items      []*Node
	Decorators []*Node // a Go struct tag is a String here
}

// A Kind classifies a Node.
type Kind uint8

// The kinds of node. A type is an expression too: Name, Member, Index (for
// List<T>, Mapped[T], and with Of named "[]" or "map" for T[], []T and map[K]V),
// a Class without a name, or Other for a union and, with the Text "interface", for Go's.
const (
	Other    Kind = iota // anything else; Items are the expressions in it
	Name                 // Text; also this and super
	Literal              // Text is a number, or "true", "false" or "null" in every language
	String               // Text has its escapes decoded
	Template             // Items are String pieces and expressions; Of is the tag
	Member               // Of.Text
	Index                // Of[Items]
	Call                 // Of(Items); keyword arguments are Pairs; Text is "new" or empty; Type is the first type argument
	Pair                 // Text: Value; Of is a computed key; in a pattern, Else is the default
	Spread               // ...Value; Text is "**" where Python spreads keywords
	Object               // Type{Items}, which are Pairs and Spreads; also a dict and a pattern
	List                 // Type{Items}; also a tuple, set and pattern; Text is Several for Go's a, b
	Unary                // Text Value, with Python's not spelled "!"
	Binary               // Of Text Value, with "&&", "||", "==" and "!=" spelled so in every language
	Function             // func (Of) Text(Items) Type Body; Of and Items are Variables; Body is a Block; Value lists Go's type parameters
	Class                // class Text(Items) Body; Items are bases and Pairs; Body holds Variables, Functions and Classes
	Alias                // type Text = Type; a TypeScript interface has a Class as its Type
	// A Variable declares Text, or the pattern Of, with its Type and Value. It is
	// a parameter, field, constant or variable, or a Python assignment outside
	// functions. An embedded Go field has a Type and no Text; a rest parameter has
	// a Spread as its pattern. TypeScript's "export default" declares "default".
	Variable
	Assign // Of Text Value, where Text is "=", "+=" and so on
	Block  // Items; a file is one, and so is a switch: its Text is Switch, Of is what it tests, and each case is an If
	If     // if Of then Body else Else; also a conditional expression
	Loop   // for Of in Value do Body; also a comprehension, whose Body is its element
	Try    // try Body, with the handlers in Else; what always follows is in Items
	Return // Value
	Throw  // Value
	Jump   // break or continue, as Text says
)

// Unparsed is the Text of an Other or a Block that the grammar could not place.
const Unparsed = "unparsed"

// Several is the Text of a List that stands for several values, not for one list.
const Several = ","

// Switch is the Text of a Block whose Items are cases. The default one has no Of.
const Switch = "switch"

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Item returns one of the Items, or nil if there is no such item.
func (n *Node) Item(i int) *Node {
	if n == nil || i < 0 || i >= len(n.Items) {
		return nil
	}
	return n.Items[i]
}

// Pair returns the value under a key of an Object, or a keyword argument of a Call.
func (n *Node) Pair(key string) *Node {
	if n == nil {
		return nil
	}
	for _, item := range n.Items {
		if item.Kind == Pair && item.Text == key {
			return item.Value
		}
	}
	return nil
}

// LastName returns the text of a Name or Member, and for a Call that of its callee.
func (n *Node) LastName() string {
	switch {
	case n.Is(Call):
		return n.Of.LastName()
	case n.Is(Name), n.Is(Member):
		return n.Text
	}
	return ""
}

// Walk visits n and all below it, skipping what lies below a node for which
// visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, decorator := range n.Decorators {
		decorator.Walk(visit)
	}
	n.Of.Walk(visit)
	n.Type.Walk(visit)
	for _, item := range n.Items {
		item.Walk(visit)
	}
	n.Value.Walk(visit)
	n.Body.Walk(visit)
	n.Else.Walk(visit)
}

// Has reports whether n or a node within it matches. It asks no further after the first that does.
func (n *Node) Has(match func(*Node) bool) (found bool) {
	n.Walk(func(part *Node) bool {
		found = found || match(part)
		return !found
	})
	return found
}
