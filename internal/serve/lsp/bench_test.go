package lsp

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"github.com/duda/duda/internal/testkit/testfiles"
)

// BenchmarkEdit times an edit up to its first and last diagnostics, and reports the live heap before
// and after. DUDA_BENCH_ROOT names a project, and DUDA_BENCH_FILE a TypeScript or Go file in it.
func BenchmarkEdit(b *testing.B) {
	root, file := os.Getenv("DUDA_BENCH_ROOT"), os.Getenv("DUDA_BENCH_FILE")
	if root == "" {
		root, file = shop(b), "src/tenant/menu.ts"
	}
	e, text := newEditor(b, root), testfiles.Read(b, root, file)
	e.edit(file, text)
	before := liveMegabytes()
	var firsts []time.Duration
	for b.Loop() {
		start, old := time.Now(), protocol.NewOptional(e.version)
		version := protocol.NewOptional(e.write(file, fmt.Sprintf("%s\nconst edit%d = 1\n", text, e.version)))
		e.await(file, func(last protocol.PublishDiagnosticsParams) bool { return last.Version != old })
		firsts = append(firsts, time.Since(start))
		e.await(file, func(last protocol.PublishDiagnosticsParams) bool { return last.Version == version })
	}
	slices.Sort(firsts)
	b.ReportMetric(firsts[len(firsts)/2].Seconds()*1000, "ms-to-first")
	b.ReportMetric(before, "MB-before")
	b.ReportMetric(liveMegabytes(), "MB-after")
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}
