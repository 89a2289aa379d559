package lsp

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/duda/duda/internal/base/cache"
	"github.com/duda/duda/internal/serve"
)

// An editor is a client of the server, which keeps the last diagnostics of each file.
type editor struct {
	protocol.Server
	t       testing.TB
	root    string
	conn    jsonrpc2.Conn
	ended   chan error
	version int32

	mutex     sync.Mutex
	published map[uri.URI]protocol.PublishDiagnosticsParams
	history   []protocol.PublishDiagnosticsParams
	news      chan struct{}
}

func newEditor(t testing.TB, root string) *editor {
	t.Helper()
	near, far := net.Pipe()
	e := &editor{t: t, root: root, ended: make(chan error, 1), published: map[uri.URI]protocol.PublishDiagnosticsParams{}, news: make(chan struct{}, 1)}
	open := func(folder string) (*serve.Workspace, error) {
		folder, err := filepath.EvalSymlinks(folder)
		return serve.Open(folder, "", cache.Memory()), err
	}
	go func() { e.ended <- Serve(t.Context(), far, far, Options{Open: open}) }()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(near), jsonrpc2.WithCodec(codec{}))
	e.conn.Go(context.WithoutCancel(t.Context()), e.receive)
	t.Cleanup(func() { _ = near.Close() })
	e.Server = protocol.ServerDispatcher(e.conn)
	params := &protocol.InitializeParams{}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(root)}})
	_, err := e.Initialize(t.Context(), params)
	e.must(err)
	e.must(e.Initialized(t.Context(), &protocol.InitializedParams{}))
	return e
}

func (e *editor) receive(_ context.Context, request *jsonrpc2.Request) (any, error) {
	if request.Method() != protocol.MethodTextDocumentPublishDiagnostics {
		return nil, nil
	}
	var params protocol.PublishDiagnosticsParams
	err := protocol.Unmarshal(request.Params(), &params)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.published[params.URI], e.history = params, append(e.history[max(0, len(e.history)-9):], params)
	select {
	case e.news <- struct{}{}:
	default:
	}
	return nil, err
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) document(file string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.root, file))}
}

// write puts text in a file's buffer, and returns its version.
func (e *editor) write(file, text string) int32 {
	e.t.Helper()
	e.version++
	e.must(e.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.document(file), Version: e.version},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}},
	}))
	return e.version
}

// await returns the diagnostics of a file once they pass a test.
func (e *editor) await(file string, test func(protocol.PublishDiagnosticsParams) bool) []protocol.Diagnostic {
	e.t.Helper()
	for deadline := time.After(time.Minute); ; {
		e.mutex.Lock()
		last, sent := e.published[e.document(file).URI]
		e.mutex.Unlock()
		if sent && test(last) {
			return last.Diagnostics
		}
		select {
		case <-e.news:
		case <-deadline:
			e.t.Fatalf("%s still has %q", file, describe(last.Diagnostics))
		}
	}
}

// edit writes a buffer, and returns the diagnostics of that very text.
func (e *editor) edit(file, text string) []protocol.Diagnostic {
	e.t.Helper()
	version := protocol.NewOptional(e.write(file, text))
	return e.await(file, func(last protocol.PublishDiagnosticsParams) bool { return last.Version == version })
}

// expect waits until a file's diagnostics are as describe gives them.
func (e *editor) expect(file, want string) []protocol.Diagnostic {
	e.t.Helper()
	return e.await(file, func(last protocol.PublishDiagnosticsParams) bool { return describe(last.Diagnostics) == want })
}

// describe gives the rule, or else the message, and the start of each diagnostic.
func describe(diagnostics []protocol.Diagnostic) string {
	var parts []string
	for _, d := range diagnostics {
		var what any = d.Code
		if d.Code == nil {
			what, _, _ = strings.Cut(fmt.Sprint(d.Message), ":")
		}
		parts = append(parts, fmt.Sprintf("%v %d:%d", what, d.Range.Start.Line, d.Range.Start.Character))
	}
	return strings.Join(parts, ", ")
}
