package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/internal/process"
)

// goEvent is a line that go test -json prints.
type goEvent struct {
	Action, Test, Output, FailedBuild string
}

// A goLog is what one go test command said.
type goLog struct {
	names  []string // of the tests that started, in order
	states map[string]State
	output map[string]string // of each test; under no name, of the package and the compiler
	broken bool
}

func readGoLog(result process.Result) *goLog {
	log := &goLog{states: map[string]State{}, output: map[string]string{"": result.Stderr}}
	for line := range strings.Lines(result.Stdout) {
		var event goEvent
		if json.Unmarshal([]byte(line), &event) != nil {
			event.Output = line
		}
		if len(log.output[event.Test]) < 4096 && !goBanner.MatchString(event.Output) {
			log.output[event.Test] += event.Output
		}
		log.broken = log.broken || event.FailedBuild != "" || event.Test == "" && goBuildFailure.MatchString(event.Output)
		if state, known := goStates[event.Action]; known && event.Test != "" {
			if _, started := log.states[event.Test]; !started {
				log.names = append(log.names, event.Test)
			}
			log.states[event.Test] = state
		}
	}
	return log
}

var (
	goStates       = map[string]State{"run": Unfinished, "pass": Passed, "fail": Failed, "skip": Skipped}
	goBanner       = regexp.MustCompile(`^\s*(?:=== |--- |# |(?:FAIL|PASS|ok)\s*$)`)
	goBuildFailure = regexp.MustCompile(`\[(?:build|setup) failed\]`)
	goRepeat       = regexp.MustCompile(`#\d+$`)
)

// runGo runs the chosen tests of one package. A test that crashes takes the
// later ones with it, so those are run again.
func (r *Runner) runGo(ctx context.Context, dir string, files []*File, chosen func(*Test) bool) error {
	var tests []*Test
	for _, file := range files {
		tests = append(tests, file.Tests...)
	}
	pending := slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return !chosen(t) })
	for len(pending) > 0 {
		args := []string{"go", "test", "-json", "-count=1", "-vet=off", "-timeout=0", "-run=" + goPattern(pending), "."}
		result, err := r.execute(ctx, process.Command{Args: args}, dir)
		if err != nil {
			return err
		}
		log := readGoLog(result)
		if result.Code != 0 && !result.TimedOut && result.Stdout == "" {
			return fmt.Errorf("go test did not start in %s: %s", dir, firstLine(result.Stderr))
		}
		failed := log.attach(pending, result.TimedOut, r.timeoutDetail())
		for _, file := range files {
			switch {
			case log.broken:
				file.settle(Broken, firstLine(log.output[""]))
			case result.TimedOut:
				file.settle(Unfinished, r.timeoutDetail())
			case result.Code != 0 && !failed:
				detail := "go test failed outside any test: " + firstLine(log.output[""])
				file.distrust(detail)
				file.settle(Unfinished, detail)
			}
		}
		if pending = slices.DeleteFunc(pending, func(t *Test) bool { return t.Ran() || t.method }); !failed {
			break
		}
	}
	return nil
}

func goPattern(tests []*Test) string {
	var names []string
	for _, t := range tests {
		if t.method {
			return "." // any test function may be the one that runs its suite
		}
		names = append(names, t.Title)
	}
	return "^(" + strings.Join(names, "|") + ")$"
}

// attach gives the results to the tests, and reports whether any failed. A
// parent counts only for what its subtests do not explain.
func (log *goLog) attach(tests []*Test, timedOut bool, timeoutDetail string) (failed bool) {
	explained := map[string]bool{}
	for _, name := range slices.Backward(log.names) {
		run := Run{Titles: log.titles(name), State: log.states[name], Detail: firstLine(log.output[name])}
		if run.State == Unfinished && timedOut {
			run.Detail = timeoutDetail
		} else if run.State == Unfinished {
			run.State = Failed // it ended the process
		}
		for end := range len(name) {
			if name[end] == '/' && (run.State == log.states[name[:end]] || log.states[name[:end]] == Passed) {
				explained[name[:end]] = true
			}
		}
		failed = failed || run.State == Failed
		if explained[name] {
			continue
		}
		for _, t := range goOwners(tests, run.Titles) {
			t.Runs = slices.Insert(t.Runs, 0, run)
		}
	}
	return failed
}

// titles splits a name at the slashes that part a test from its subtest, and
// not at those within a title.
func (log *goLog) titles(name string) []string {
	var titles []string
	start := 0
	for end := range len(name) {
		if name[end] != '/' {
			continue
		}
		if _, started := log.states[name[:end]]; started {
			titles, start = append(titles, name[start:end]), end+1
		}
	}
	return append(titles, name[start:])
}

// goOwners returns the innermost declared tests that the titles lead to.
func goOwners(tests []*Test, titles []string) []*Test {
	if len(titles) == 0 {
		return nil
	}
	var owners []*Test
	for _, t := range tests {
		if t.method && len(titles) > 1 && t.Title == titles[1] {
			if owners = goOwners(t.Children, titles[2:]); len(owners) == 0 {
				owners = []*Test{t}
			}
			return owners
		}
	}
	title := goRepeat.ReplaceAllString(titles[0], "")
	for _, t := range best(slices.Values(tests), func(t *Test) int { return fit(strings.ReplaceAll(t.Title, " ", "_"), title) }) {
		if inner := goOwners(t.Children, titles[1:]); len(inner) > 0 {
			owners = append(owners, inner...)
		} else {
			owners = append(owners, t)
		}
	}
	return owners
}

// BuildFailure returns the first complaint of the compiler about the Go package in dir, if it has one.
func (r *Runner) BuildFailure(ctx context.Context, dir string) (string, error) {
	result, err := r.execute(ctx, process.Command{Args: []string{"go", "build", "-buildvcs=false", "-o", os.DevNull, "."}}, dir)
	for line := range strings.Lines(result.Stderr) {
		if strings.Contains(line, ".go:") {
			return strings.TrimSpace(line), nil
		}
	}
	return "", err
}
