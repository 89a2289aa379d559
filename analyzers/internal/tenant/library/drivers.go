package library

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
)

var (
	driverYields = yielding(`QueryRow QueryRowContext QueryRowx QueryRowxContext Get GetContext CollectOneRow CollectExactlyOneRow get one oneOrNone
		maybeOne first fetchone fetchrow fetch_one one_or_none fetchval scalar scalar_one scalar_one_or_none`,
		`Query QueryContext Queryx QueryxContext Select SelectContext CollectRows all any many manyOrNone fetch fetchall fetch_all fetchmany
		$queryRaw $queryRawUnsafe unsafe sql json`, "$executeRaw $executeRawUnsafe RowsAffected ScanStruct ScanStructContext ScanVal ScanValContext", "")
	driverThrowers = words("QueryRow QueryRowContext QueryRowx QueryRowxContext Get GetContext CollectOneRow CollectExactlyOneRow one many scalar_one")
	driverScalars  = words("fetchval scalar scalar_one scalar_one_or_none")
	driverScanners = words(`Scan StructScan ScanStruct ScanStructs ScanStructContext ScanStructsContext ScanVal ScanVals
		ScanValContext ScanValsContext First Take Find`)
)

// driverYield says what a driver makes of the rows of some SQL, which is one of a call's arguments.
func (r *Reader) driverYield(site *Site, call, statement *flow.Value) {
	steps := site.Steps
	for _, taker := range call.PassedTo {
		if strings.HasPrefix(taker.Name, "Collect") { // pgx's
			steps = append(steps, taker)
			site.Steps = steps
		}
	}
	first := max(0, slices.Index(steps, call)) // the steps before it build the text
	site.Yield, site.Members, site.Throws = driverYields.of(steps[first:], Outcome), driverResult, has(steps[first:], driverThrowers)
	if i := slices.Index(call.Items, statement); i > 0 && r.File.Language == flow.Go && !call.Items[i-1].IsContext() {
		if site.Yield == Outcome && words("one").OccursIn(call.Name) {
			site.Yield, site.Throws = OneRow, true
		}
		if site.Yield != Outcome {
			site.Into = call.Items[i-1 : i] // as sqlx takes it
		}
	}
	for _, step := range steps {
		if driverScanners[step.Name] && r.File.Language == flow.Go {
			site.Into, site.Throws = withoutContext(step), site.Throws || gormThrowers[step.Name]
		}
	}
	if isAggregate(site.Query) {
		if site.Yield, site.Throws = Outcome, false; has(steps, driverScalars) {
			site.Yield = Count
		}
	}
}
