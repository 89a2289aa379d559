// Package mcp is the server for coding agents. Its tools only read, and only below the root.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/duda/duda/internal/base/disk"
	"github.com/duda/duda/internal/base/text"
	"github.com/duda/duda/internal/report"
	"github.com/duda/duda/internal/serve"
)

const instructions = "duda proves where a layer, app, service or tenant of this project reaches what it must not. " +
	"Call check_edit before you write a file that imports from another part or queries a tenant's table, " +
	"transplant before you reuse code in another layer, and audit to trace a leak. Paths are relative to the project's root."

// maxMessage is well above the largest file that duda reads, since a longer message ends the session.
const maxMessage = 64 << 20

type server struct {
	*sdk.Server
	workspace *serve.Workspace
}

// Serve answers an agent until that hangs up, or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, workspace *serve.Workspace, version string) error {
	s := &server{sdk.NewServer(&sdk.Implementation{Name: "duda", Version: version}, &sdk.ServerOptions{Instructions: instructions}), workspace}
	s.addTools()
	return s.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: leftOpen{out}, MaxLineLength: maxMessage})
}

type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }

// addTool offers a tool that answers in text. Its arguments' schema comes from their type.
func addTool[Arguments any](s *server, name, description string, answer func(context.Context, *report.Printer, Arguments) error) {
	tool := &sdk.Tool{Name: name, Description: description,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}}
	sdk.AddTool(s.Server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, arguments Arguments) (_ *sdk.CallToolResult, _ any, err error) {
		defer serve.Survive(&err)
		out := report.NewPrinter(report.Options{})
		if err := answer(ctx, out, arguments); err != nil {
			return nil, nil, errors.New(text.EscapeBlock(err.Error()))
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: strings.TrimSpace(string(out.Bytes()))}}}, nil, nil
	})
}

// path reads a path as people type it, with either slash.
func (s *server) path(typed string) (string, error) {
	if strings.ContainsRune(typed, 0) {
		return "", fmt.Errorf("%s: not a path", typed)
	}
	return s.workspace.Path(strings.ReplaceAll(typed, `\`, "/"))
}

// look returns the project as it is on disk now, and the paths from its root of some that must exist.
func (s *server) look(ctx context.Context, out *report.Printer, typed ...string) (*serve.Snapshot, []string, error) {
	paths := make([]string, len(typed))
	for i, one := range typed {
		var err error
		if paths[i], err = s.path(one); err != nil {
			return nil, nil, err
		}
		if _, err := disk.StatIn(s.workspace.Root, paths[i]); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", one, err)
		}
	}
	snapshot, err := s.workspace.Look(ctx, nil, nil)
	if err == nil {
		out.WithSource(snapshot.Lines)
	}
	return snapshot, paths, err
}

// Paged is the argument of a tool whose answer can be long.
type Paged struct {
	Page int `json:"page,omitempty" jsonschema:"the page of a long answer, from 1"`
}

// printPage prints one page of items, and says how to get the rest.
func printPage[T any](out *report.Printer, asked Paged, items []T, size int, printItem func(T)) error {
	page, pages := max(asked.Page, 1), max(1, (len(items)+size-1)/size)
	if page > pages {
		return fmt.Errorf("there is no page %d: the last is %d", page, pages)
	}
	for _, item := range items[(page-1)*size : min(page*size, len(items))] {
		printItem(item)
	}
	if page < pages {
		out.Gap()
		out.Line("Page %d of %d. For more, ask for page %d.", page, pages, page+1)
	}
	return nil
}
