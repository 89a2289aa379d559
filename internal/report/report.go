// Package report writes findings as text, JSON, SARIF and GitHub annotations.
package report

import (
	"bytes"
	"encoding/json"
	"maps"

	"github.com/duda/duda/internal/finding"
	"github.com/duda/duda/internal/parallel"
	"github.com/duda/duda/internal/text"
)

// Formats are the formats of a report of findings, the default first.
var Formats = []string{"text", "json", "sarif", "github"}

// A Report is what a command found.
type Report struct {
	// Policy is the first line of the text, where the command has a policy.
	Policy string
	*finding.Outcome
	// Lines returns the text of a file. It is never nil, nor is its result.
	Lines func(file string) *text.Lines
	// Fields are added to the JSON document and to the properties of the SARIF run.
	Fields map[string]any
	// Text, if set, writes the text format in place of the plain list.
	Text func(*Printer)
	// Prefix is the project's folder within its repository, with a trailing slash.
	// GitHub wants paths from the top of the repository.
	Prefix string
}

// Options adjust how a report is rendered.
type Options struct {
	Colour  bool
	All     bool // cut no list short in the text
	Version string
}

// Render returns the report in one of the Formats.
func (r *Report) Render(format string, options Options) ([]byte, error) {
	switch format {
	case "json":
		return r.json()
	case "sarif":
		return r.sarif(options.Version)
	case "github":
		return r.annotations(), nil
	}
	p := NewPrinter(options).WithSource(r.Lines)
	if r.Policy != "" {
		p.Line("%s", p.Dim(r.Policy))
	}
	if r.Text != nil {
		r.Text(p)
	} else {
		p.Findings(r.Findings)
		p.Summary(r.Outcome)
	}
	return p.Bytes(), nil
}

// json writes the document field by field, so that the findings, which are nearly
// all of it, can be encoded in parallel.
func (r *Report) json() ([]byte, error) {
	fields := map[string]any{"ignored": len(r.Ignored), "baselined": len(r.Baselined), "coverage": r.Coverage}
	if maps.Copy(fields, r.Fields); r.Policy != "" {
		fields["policy"] = r.Policy
	}
	rest, err := indented(fields, "")
	parts := [][]byte{[]byte("{\n  \"version\": 1,\n  \"findings\": [")}
	separator, end := []byte("\n    "), "],"
	for _, encoded := range parallel.Map(r.Findings, func(f finding.Finding) []byte {
		encoded, _ := indented(&f, "    ") // plain data cannot fail
		return bytes.TrimSuffix(encoded, []byte("\n"))
	}) {
		parts, separator, end = append(parts, separator, encoded), []byte(",\n    "), "\n  ],"
	}
	return bytes.Join(append(parts, []byte(end), bytes.TrimPrefix(rest, []byte("{"))), nil), err
}

// JSON returns a value as every command prints it: indented, with a line end.
func JSON(value any) ([]byte, error) { return indented(value, "") }

func indented(value any, prefix string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	return text.EscapeInJSON(out.Bytes()), err
}
