package check

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/duda/duda/internal/finding"
	"github.com/duda/duda/internal/text"
)

// report hands findings to the driver as diagnostics, adding their files to its
// file set.
func report(pass *analysis.Pass, findings []finding.Finding, lines func(string) *text.Lines) {
	files := map[string]*token.File{}
	for _, f := range findings {
		text := lines(f.File)
		if files[f.File] == nil {
			files[f.File] = pass.Fset.AddFile(f.File, -1, text.Size())
			files[f.File].SetLines(text.Starts())
		}
		file := files[f.File]
		pass.Report(analysis.Diagnostic{
			Pos: file.Pos(text.Offset(f.Line, f.Column)), Category: f.Rule, Message: f.Message,
			SuggestedFixes: suggestedFixes(f, file.Pos),
		})
	}
}

// suggestedFixes offers a finding's fix if it stays within the finding's file. The
// driver panics on edits that overlap.
func suggestedFixes(f finding.Finding, position func(offset int) token.Pos) []analysis.SuggestedFix {
	if f.Fix == nil {
		return nil
	}
	fix, end := analysis.SuggestedFix{Message: f.Fix.Title}, 0
	for _, edit := range slices.SortedStableFunc(slices.Values(f.Fix.Edits), func(a, b finding.Edit) int { return cmp.Compare(a.Start, b.Start) }) {
		if edit.File != f.File || edit.Start < end {
			return nil
		}
		end = edit.End
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: position(edit.Start), End: position(edit.End), NewText: []byte(edit.Text)})
	}
	return []analysis.SuggestedFix{fix}
}
