package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/duda/duda/internal/serve"
)

// A session is a workspace with the editor's buffers over it.
type session struct {
	workspace *serve.Workspace
	// root is the workspace's as the editor spells it, which may be through a link.
	root    string
	started sync.Once

	mutex   sync.Mutex
	current *revision
	outdate context.CancelFunc
}

// A revision is the buffers at one moment.
type revision struct {
	buffers map[string]buffer // by path from the root
	// valid ends with the next edit.
	valid context.Context
}

type buffer struct {
	uri     uri.URI
	version int32
	text    []byte
}

func newSession(workspace *serve.Workspace, folder string) *session {
	s := &session{workspace: workspace, root: workspace.Root, current: &revision{buffers: map[string]buffer{}}}
	for ; filepath.IsAbs(folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if inside, _ := workspace.Path(folder); inside == "." {
			s.root = folder
			break
		}
	}
	s.current.valid, s.outdate = context.WithCancel(context.Background())
	return s
}

func (s *session) revision() *revision {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.current
}

// revise starts a revision, and so cancels the work on the one before.
func (s *session) revise(change func(buffers map[string]buffer)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.outdate()
	s.current = &revision{buffers: maps.Clone(s.current.buffers)}
	s.current.valid, s.outdate = context.WithCancel(context.Background())
	change(s.current.buffers)
	return nil
}

// file returns a document's path from the root, or "" if it is not of the project.
func (s *session) file(document uri.URI) string {
	if !document.IsFile() {
		return ""
	}
	file, _ := s.workspace.Path(document.FsPath())
	return file
}

func (s *session) put(document uri.URI, version int32, text string) error {
	file := s.file(document)
	if file == "" {
		return nil
	}
	return s.revise(func(buffers map[string]buffer) { buffers[file] = buffer{document, version, append([]byte{}, text...)} })
}

// look analyzes a revision. Even if that fails, the view can name files.
func (s *session) look(ctx context.Context, r *revision, preview func(*serve.Snapshot)) (view, error) {
	texts := make(map[string][]byte, len(r.buffers))
	for file, open := range r.buffers {
		texts[file] = open.text
	}
	snapshot, err := s.workspace.Look(ctx, texts, preview)
	return view{snapshot, s.root, r.buffers}, err
}

// lookFor analyzes the buffers as they are for a request, and lets later messages pass meanwhile.
// If they cannot be analyzed the view has no snapshot, and the diagnostics say why.
func (s *session) lookFor(request context.Context) (view, error) {
	r := s.revision()
	jsonrpc2.Async(request)
	if r.valid.Err() == nil {
		if v, _ := s.look(r.valid, r, nil); r.valid.Err() == nil {
			return v, nil
		}
	}
	return view{}, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the text has changed")
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	return s.put(params.TextDocument.URI, params.TextDocument.Version, params.TextDocument.Text)
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) (err error) {
	for _, change := range params.ContentChanges {
		whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument)
		if !ok {
			return jsonrpc2.NewError(jsonrpc2.InvalidParams, "the server asked for whole texts")
		}
		err = s.put(params.TextDocument.URI, params.TextDocument.Version, whole.Text)
	}
	return err
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	return s.revise(func(buffers map[string]buffer) { delete(buffers, s.file(params.TextDocument.URI)) })
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	return s.revise(func(map[string]buffer) {})
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	return s.revise(func(map[string]buffer) {})
}
