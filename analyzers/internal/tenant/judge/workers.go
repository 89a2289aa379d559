package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
)

var (
	workerWords = words("worker workers cron crons cronjob cronjobs bgtasks consumer consumers scheduler schedulers")
	// jobWords also name what products store, so they count only as a whole folder or decorator.
	jobWords = words("job jobs queue queues background")
)

// isWorker reports whether code runs in the background, by its path, its name or its decorators.
func isWorker(at *flow.Value) bool {
	schedules := func(n *code.Node) bool { return words("task job cron actor process processor").occursIn(n.LastName()) }
	for frame := at.Region.Frame; frame != nil; frame = frame.Parent {
		if slices.ContainsFunc(frame.Node.Decorators, schedules) || workerWords.occursIn(frame.Name+" "+frame.Wrapper+" "+receiverOf(frame)) {
			return true
		}
	}
	file := strings.TrimSuffix(at.File.Path, path.Ext(at.File.Path))
	return workerWords.occursIn(file) || slices.ContainsFunc(strings.Split(file, "/"), func(segment string) bool {
		return jobWords.has(segment) || segment == "tasks" && at.File.Language == flow.Python && !words("views api routes").occursIn(file)
	})
}

// isScript reports whether code runs only when its Python file is started by hand.
func isScript(at *flow.Value) bool {
	for region := at.Region; region != nil; region = region.Parent {
		if name := region.Condition.Item(0); name.Is(flow.Global) && name.Name == "__name__" {
			return true
		}
	}
	return false
}
