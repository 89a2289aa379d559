package tenant

import (
	"slices"

	"github.com/duda/duda/analyzers/internal/tenant/entry"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/model/tenancy"
	"github.com/duda/duda/rules"
)

// enoughRoutes is how many requests show that a product's routes were found, and how many that
// are held to a tenant show that its sign-in was understood.
const enoughRoutes = 10

// mostPerWaiver is how many queries are reported loudly behind one check that a role passes by, since one repair closes all.
const mostPerWaiver = 3

// weigh lowers the findings that are seldom faults in such a product. What no request
// reaches there is a job's or dead, and what needs no sign-in is public or guarded from outside.
func (a *analysis) weigh() {
	if a.requests < enoughRoutes {
		return
	}
	held, waivers := map[string]int{}, map[tenancy.Reason]int{}
	for _, from := range a.summaries {
		isHeld := func(s sighting) bool { return s.query.Verdict == tenancy.Scoped || s.query.Verdict == tenancy.Guarded }
		if from.route.Kind == kindNames[entry.Request] && slices.ContainsFunc(from.sightings, isHeld) {
			held[from.language]++
		}
	}
	for _, from := range a.summaries {
		for i := range from.cacheLeaks {
			if from.route.Kind == kindNames[entry.Function] {
				from.cacheLeaks[i].Severity = rules.Note
			}
		}
		for i := range from.sightings {
			switch s := &from.sightings[i]; {
			case s.finding.Rule == "":
			case from.route.Kind == kindNames[entry.Function]:
				s.doubt(rules.Note, "nothing here holds it to the tenant, and no request was seen to reach it")
			case held[from.language] < enoughRoutes:
			case !s.isAnonymous:
				if s.isWaived && s.weight > rules.Note {
					if waivers[s.query.Because]++; waivers[s.query.Because] > mostPerWaiver {
						s.weight = rules.Note
					}
				}
				s.lower(s.weight)
			case s.query.Action == actionNames[frontends.Delete]:
				s.doubt(rules.Warning, anonymousReason)
			default:
				s.doubt(rules.Note, anonymousReason)
			}
		}
	}
	a.doubtFloods()
}

const anonymousReason = "nothing holds it to the tenant, on a route that asks for no sign-in"

// lower caps a finding's level. One that is in doubt gets no repair, since the query may be meant as it is.
func (s *sighting) lower(most rules.Severity) {
	if s.finding.Severity = min(s.finding.Severity, most); most < rules.Error && s.finding.Fix != nil {
		s.finding.Fix, s.finding.Obstacle = nil, "queries of this kind often span tenants on purpose"
	}
}

func (s *sighting) doubt(most rules.Severity, why string) {
	s.lower(most)
	s.query.Verdict, s.query.Because.Text = tenancy.Suspect, why
}
