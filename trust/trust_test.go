package trust

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTags(t *testing.T) {
	for evidence, want := range map[Import]Tag{
		{}:                                   Shared,
		{Privileged: true, Foundation: true}: Shared,
		{Unknown: true}:                      Unverifiable,
		{Unknown: true, Forbidden: true, Privileged: true}:    Unverifiable,
		{Forbidden: true, Privileged: true, Foundation: true}: UpperOnly,
		{Forbidden: true, Foundation: true}:                   Rebuild,
		{Forbidden: true}:                                     NeedsAdapter,
	} {
		if got := evidence.Tag(); got != want {
			t.Errorf("%+v is %s, want %s", evidence, got, want)
		}
	}
}

func TestStrategies(t *testing.T) {
	data, base, function := Import{Forbidden: true, Privileged: true}, Import{Forbidden: true, Foundation: true}, Import{Forbidden: true}
	enough, thin := Share{3, 5}, Share{59, 100}
	for _, test := range []struct {
		source Source
		want   Strategy
	}{
		{Source{}, Reference},
		{Source{Imports: []Import{{}, {Unknown: true}}, SharedLogic: thin}, Reference},
		{Source{Imports: []Import{function}, SharedLogic: enough}, Adapter},
		{Source{Imports: []Import{data}, SharedLogic: enough}, Adapter},
		{Source{Imports: []Import{function}, SharedLogic: thin}, Reimplement},
		{Source{Imports: []Import{data, base}, SharedLogic: enough}, Reimplement},
		{Source{Imports: []Import{data, base}, SharedLogic: thin}, Deny},
		{Source{DenyListed: true}, Deny},
		{Source{Privileged: true}, Deny},
	} {
		if got := test.source.Strategy(); got != test.want {
			t.Errorf("%+v gets %s, want %s", test.source, got, test.want)
		}
	}
}

func flawless() Evidence {
	return Evidence{Map: Map{Present: true, Approved: true, Recorded: 100, Current: 100}, Boundary: Boundary{Declared: true}, Intent: FullIntent}
}

func TestScores(t *testing.T) {
	for name, test := range map[string]struct {
		flaw    func(*Evidence)
		score   float64
		verdict Verdict
	}{
		"none":                 {func(*Evidence) {}, 100, Execute},
		"no map":               {func(e *Evidence) { e.Map = Map{} }, 80, Hold},
		"not approved":         {func(e *Evidence) { e.Map.Approved = false }, 94, Conditional},
		"half the checksums":   {func(e *Evidence) { e.Map.Checksums = Share{1, 2} }, 96, Execute},
		"5% more files":        {func(e *Evidence) { e.Map.Current = 105 }, 99, Execute},
		"15% fewer files":      {func(e *Evidence) { e.Map.Current = 85 }, 97.6, Execute},
		"16% more files":       {func(e *Evidence) { e.Map.Current = 116 }, 96, Execute},
		"five ambiguous":       {func(e *Evidence) { e.Map.Ambiguous = 5 }, 99.4, Execute},
		"fifteen ambiguous":    {func(e *Evidence) { e.Map.Ambiguous = 15 }, 98.6, Execute},
		"sixteen ambiguous":    {func(e *Evidence) { e.Map.Ambiguous = 16 }, 98, Execute},
		"exactly 95":           {func(e *Evidence) { e.Map.Checksums, e.Map.Current = Share{1, 2}, 101 }, 95, Execute},
		"unresolved import":    {func(e *Evidence) { e.Analysis = Analysis{Resolved: Share{1, 2}, Unverifiable: 1} }, 86, Conditional},
		"unscoped warning":     {func(e *Evidence) { e.Analysis.Scoped = Share{4, 5} }, 98.25, Execute},
		"unscoped error":       {func(e *Evidence) { e.Analysis = Analysis{Scoped: Share{4, 5}, UnscopedErrors: 1} }, 98.25, Conditional},
		"no row security":      {func(e *Evidence) { e.Boundary.Unprotected = 1 }, 88, Conditional},
		"no policy, bad place": {func(e *Evidence) { e.Boundary = Boundary{TargetErrors: 2} }, 76, Hold},
		"no map, no policy":    {func(e *Evidence) { e.Map, e.Boundary = Map{}, Boundary{} }, 68, Denied},
		"no scope":             {func(e *Evidence) { e.Intent.Scope = false }, 97, Conditional},
		"upper-only source":    {func(e *Evidence) { e.Source.Privileged = true }, 100, Denied},
		"deny-listed import":   {func(e *Evidence) { e.Source = Source{DenyListed: true, Imports: []Import{{Forbidden: true}}} }, 88.75, Denied},
	} {
		evidence := flawless()
		test.flaw(&evidence)
		if got := Judge(evidence); got.Score != test.score || got.Verdict != test.verdict {
			t.Errorf("%s: got %v and %s, want %v and %s", name, got.Score, got.Verdict, test.score, test.verdict)
		}
	}
}

func TestResolutionAccountsForEveryPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	mostly := func() bool { return random.IntN(5) > 0 }
	share := func() Share { return Share{6 + random.IntN(2), 7} }
	for range 500 {
		evidence := Evidence{
			Map:      Map{mostly(), share(), 40, 40 + random.IntN(3), mostly(), random.IntN(7)},
			Analysis: Analysis{Resolved: share(), Scoped: share()},
			Boundary: Boundary{Declared: mostly()},
			Intent:   Intent{true, mostly(), mostly(), false},
		}
		j := Judge(evidence)
		total := j.Score
		for i, shortfall := range j.Resolution {
			if total += shortfall.Points; i > 0 && shortfall.Points > j.Resolution[i-1].Points {
				t.Fatalf("%+v is out of order", j.Resolution)
			}
		}
		evidence.Intent.Confirmed = true
		if math.Abs(total-100) > 0.03 || j.AwaitsConfirmation() != (Judge(evidence).Verdict == Execute) {
			t.Fatalf("%+v adds up to %v, and awaits confirmation: %t", j, total, j.AwaitsConfirmation())
		}
	}
}
