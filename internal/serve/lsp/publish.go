package lsp

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/duda/duda/internal/base/text"
	"github.com/duda/duda/internal/project"
	"github.com/duda/duda/internal/serve"
)

const (
	// settle lets edits that arrive together share one analysis.
	settle = 5 * time.Millisecond
	// Not every editor watches files, so the disk is looked at: every second, or
	// seldom enough on a large tree to take a fiftieth of the time.
	leastPause, pausesPerLook = time.Second, 50
)

// A publisher keeps the editor's diagnostics up to date.
type publisher struct {
	*session
	client protocol.Client
	sent   map[string]*protocol.PublishDiagnosticsParams // by file
	// shown is what those were made from.
	shown   *revision
	digest  string
	failure string
}

func (p *publisher) run(ctx context.Context) {
	for ctx.Err() == nil {
		r, start := p.revision(), time.Now()
		pause := leastPause
		if changed := p.update(ctx, r); !changed {
			pause = max(pause, pausesPerLook*time.Since(start))
		}
		select {
		case <-r.valid.Done():
			time.Sleep(settle)
		case <-time.After(min(pause, time.Minute)):
		case <-ctx.Done():
		}
	}
}

// update publishes the diagnostics of a revision, and reports whether anything had changed.
func (p *publisher) update(ctx context.Context, r *revision) bool {
	v, err := p.look(r.valid, r, func(partial *serve.Snapshot) { p.preview(ctx, view{partial, p.root, r.buffers}) })
	switch {
	case r.valid.Err() != nil:
	case errors.Is(err, project.ErrNoSource):
		p.send(ctx, v, nil)
		p.digest, p.failure = "", ""
	case err != nil:
		p.fail(ctx, v, err)
	case r == p.shown && v.Digest == p.digest:
		return false
	default:
		p.send(ctx, v, v.diagnostics())
		p.shown, p.digest, p.failure = r, v.Digest, ""
	}
	return true
}

// preview publishes what the rules on imports find, beside the other rules' last diagnostics.
// Since those are of an older text, it names no version.
func (p *publisher) preview(ctx context.Context, v view) {
	diagnostics := v.diagnostics()
	for file, old := range p.sent {
		for _, d := range old.Diagnostics {
			if rule, ok := d.Code.(protocol.String); ok && !slices.Contains(serve.PreviewRules, string(rule)) {
				diagnostics[file] = append(diagnostics[file], d)
			}
		}
	}
	p.digest = ""
	p.publish(ctx, v.params(diagnostics))
}

// fail says that nothing could be checked, with a message if no open file can show it.
func (p *publisher) fail(ctx context.Context, v view, cause error) {
	reason := text.Escape(cause.Error())
	p.send(ctx, v, failureDiagnostics(p.workspace, v, reason))
	if len(v.buffers) == 0 && p.failure == "" {
		_ = p.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: couldNotCheck + reason})
	}
	p.digest, p.failure = "", reason
}

// send publishes diagnostics as those of the buffers' versions.
func (p *publisher) send(ctx context.Context, v view, diagnostics map[string][]protocol.Diagnostic) {
	next := v.params(diagnostics)
	for file, open := range v.buffers {
		next[file].Version = protocol.NewOptional(open.version)
	}
	p.publish(ctx, next)
}

// params has an entry for each file that is open or has diagnostics.
func (v view) params(diagnostics map[string][]protocol.Diagnostic) map[string]*protocol.PublishDiagnosticsParams {
	byFile := map[string]*protocol.PublishDiagnosticsParams{}
	for file, open := range v.buffers {
		byFile[file] = &protocol.PublishDiagnosticsParams{URI: open.uri, Diagnostics: []protocol.Diagnostic{}}
	}
	for file, list := range diagnostics {
		byFile[file] = &protocol.PublishDiagnosticsParams{URI: v.uri(file), Diagnostics: list}
	}
	return byFile
}

// publish leaves out the files for which the editor has the same already.
func (p *publisher) publish(ctx context.Context, next map[string]*protocol.PublishDiagnosticsParams) {
	// A failure to write means that the editor has gone, which ends the server.
	for file, params := range next {
		if !reflect.DeepEqual(params, p.sent[file]) {
			_ = p.client.PublishDiagnostics(ctx, params)
		}
	}
	for file, old := range p.sent {
		if len(old.Diagnostics) > 0 && (next[file] == nil || next[file].URI != old.URI) {
			_ = p.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: old.URI, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	p.sent = next
}
