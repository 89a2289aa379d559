package flow

import "github.com/duda/duda/frontends/code"

// The languages, as their frontends name them.
const (
	TypeScript = "typescript"
	Python     = "python"
	Go         = "go"
)

// A File is parsed source. It never changes, so evaluators may share it.
type File struct {
	Path     string
	Language string
	Source   string
	Root     *code.Node

	declared map[string]*code.Node
}

// NewFile indexes what root declares.
func NewFile(path, language, source string, root *code.Node) *File {
	file := &File{Path: path, Language: language, Source: source, Root: root, declared: map[string]*code.Node{}}
	file.index(root)
	return file
}

func (f *File) index(n *code.Node) {
	switch {
	case n == nil:
	case n.Kind == code.Block:
		for _, item := range n.Items {
			f.index(item)
		}
	case f.Language == Python && (n.Kind == code.If || n.Kind == code.Try):
		f.index(n.Else)
		f.index(n.Body)
	case n.Kind == code.Function && n.Of != nil:
		f.declared[TypeName(n.Of.Type)+"."+n.Text] = n
	case n.Kind == code.Alias && f.declared[n.Text] != nil: // a type does not hide the value of its name
	case n.Kind == code.Variable || n.Kind == code.Function || n.Kind == code.Class || n.Kind == code.Alias:
		f.declared[n.Text] = n
	}
}

// Declaration returns what the file declares under a name outside any function,
// or nil. A Go method is named "Type.Method".
func (f *File) Declaration(name string) *code.Node {
	if name == "" {
		return nil
	}
	return f.declared[name]
}

// Text returns the source that n covers.
func (f *File) Text(n *code.Node) string { return f.Source[n.Span.Start:n.Span.End] }

// A Program connects files.
type Program interface {
	// Import describes the import that binds a name in a file.
	Import(from *File, local string) (Import, bool)
	// Declaration finds a name that a file uses and does not declare. The
	// qualifier, if not empty, is the name under which it imports a whole module.
	Declaration(from *File, qualifier, name string) (*File, *code.Node)
}

// An Import is where a name comes from.
type Import struct {
	Specifier string
	Name      string // in the other module; empty for the whole module
	Path      string // a file that it loads; empty for third-party code
}

// TypeName returns the name of a type, without its qualifier or arguments.
func TypeName(n *code.Node) string {
	switch {
	case n.Is(code.Index):
		return TypeName(n.Of)
	case n.Is(code.String): // a forward reference in Python
		return n.Text
	}
	return n.LastName()
}
