package rls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/duda/duda/frontends"
	"github.com/duda/duda/frontends/sql"
	"github.com/duda/duda/internal/schema"
)

// A model is an existing policy that shows how the database knows the caller's tenant.
type model struct {
	table  *schema.Table
	policy frontends.RowPolicy
	// expression is the policy's, as it would read on the table to be repaired.
	expression string
}

// findModel returns the commonest policy that would mean the same on target, or nil.
func findModel(s *schema.Schema, target *schema.Table) *model {
	var best *model
	counts := map[string]int{}
	for _, table := range s.Tables {
		if !table.RowSecurity || table.Definitions[0].Unit != target.Definitions[0].Unit {
			continue
		}
		for _, policy := range table.Policies {
			if policy.Restrictive || slices.Equal(policy.Roles, []string{"service_role"}) || !fits(table, policy.Using, target) {
				continue
			}
			candidate := &model{table, policy, sql.Requalify(policy.Using, table.Name, target.Name)}
			if counts[candidate.expression]++; best == nil || counts[candidate.expression] > counts[best.expression] {
				best = candidate
			}
		}
	}
	return best
}

// A usage is what an expression takes from its own row, and from other tables.
type usage struct {
	own             *schema.Table
	columns, tables []string
}

func usageOf(table *schema.Table, condition *frontends.Condition) *usage {
	u := &usage{own: table}
	u.condition(condition, false)
	return u
}

// testsTenant reports whether an expression looks at the row's tenant.
func testsTenant(table *schema.Table, expression string) bool {
	condition, err := sql.ParseCondition(expression)
	return err == nil && !holds(condition) && slices.ContainsFunc(usageOf(table, condition).columns, table.IsKey)
}

// fits reports whether each branch of a table's expression tests a tenant key that
// target has too, and nothing else of the row. It must read neither table, as a
// policy that reads its own never ends.
func fits(table *schema.Table, expression string, target *schema.Table) bool {
	condition, err := sql.ParseCondition(expression)
	if err != nil || holds(condition) {
		return false
	}
	branches := []*frontends.Condition{condition}
	if condition.Kind == frontends.Or {
		branches = condition.Parts
	}
	return !slices.ContainsFunc(branches, func(branch *frontends.Condition) bool {
		u := usageOf(table, branch)
		return len(u.columns) == 0 || !isPositive(branch) || slices.Contains(u.tables, table.Name) || slices.Contains(u.tables, target.Name) ||
			slices.ContainsFunc(u.columns, func(column string) bool { return !table.IsKey(column) || !slices.Contains(target.Keys, column) })
	})
}

// isPositive rules out tests such as org_id IS NOT NULL, which name the key and confine nothing.
func isPositive(condition *frontends.Condition) bool {
	return condition.Kind != frontends.Not && (condition.Kind != frontends.Compare || condition.Operator != frontends.IsNull)
}

func (u *usage) condition(condition *frontends.Condition, nested bool) {
	if condition == nil {
		return
	}
	for _, part := range condition.Parts {
		u.condition(part, nested)
	}
	u.operand(condition.Left, nested)
	u.operand(condition.Right, nested)
}

// In a subquery, a column is the row's own only if it says so.
func (u *usage) operand(operand frontends.Operand, nested bool) {
	if operand.Kind == frontends.ColumnRef && (!nested || strings.EqualFold(operand.Source, u.own.Name)) {
		u.columns = append(u.columns, operand.Name)
	}
	for _, part := range operand.Parts {
		u.operand(part, nested)
	}
	if query := operand.Query; query != nil {
		for _, source := range query.Sources {
			u.tables = append(u.tables, source.Table)
			u.condition(source.On, true)
		}
		for _, output := range query.Selected {
			u.operand(output.Value, nested || len(query.Sources) > 0)
		}
		u.condition(query.Where, true)
	}
}

func (m *model) create(table *schema.Table) string {
	var roles []string
	for _, role := range m.policy.Roles {
		if role != "public" && role != "current_user" {
			role = sql.Quote(role)
		}
		roles = append(roles, role)
	}
	return fmt.Sprintf("CREATE POLICY %s ON %s FOR ALL TO %s\n  USING (%s)\n  WITH CHECK (%[4]s);",
		sql.Quote(table.Name+"_tenant_isolation"), qualifiedName(table), cmp.Or(strings.Join(roles, ", "), "public"), m.expression)
}

func (m *model) alter(table *schema.Table, policy frontends.RowPolicy) string {
	statement := fmt.Sprintf("ALTER POLICY %s ON %s", sql.Quote(policy.Name), qualifiedName(table))
	if isAlwaysTrue(policy.Using) {
		statement += "\n  USING (" + m.expression + ")"
	}
	if isAlwaysTrue(policy.Check) {
		statement += "\n  WITH CHECK (" + m.expression + ")"
	}
	return statement + ";"
}
