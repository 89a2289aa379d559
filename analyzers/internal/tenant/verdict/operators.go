package verdict

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends"
	"github.com/duda/duda/internal/project/schema"
)

// assumeRank reads a flag that only an operator has.
func (j *Judge) assumeRank(known *knowledge, t test) *knowledge {
	if t.holds && !t.ofNull && t.value.Kind == flow.Member && j.isOperatorRole(known, t.value, t.value) {
		return j.admitOperator(known)
	}
	return known
}

func isAdminName(name string) bool { return strings.TrimPrefix(schema.Fold(name), "is") == "admin" }

// isOperatorRole reports whether the user has a rank that no tenant can grant. That of
// an admin is one only in a table of users which is no tenant's.
func (j *Judge) isOperatorRole(known *knowledge, holder, rank *flow.Value) bool {
	if o := j.originOf(holder, known); o.trust != trusted || o.marks&(fromSession|fromProof) == 0 {
		return false
	}
	if isOperatorName(rank.Name) {
		return true
	}
	if j.hasUnreadGuard = j.hasUnreadGuard || isAdminName(rank.Name); !isAdminName(rank.Name) || holder.Kind != flow.Member {
		return false
	}
	return slices.ContainsFunc(j.alternatives(holder.Of), func(user *flow.Value) bool {
		q := j.rowOf(user)
		return q != nil && j.columnOf(q, user) == "" && j.firstTable(q) != nil && j.firstTable(q).IsUsers && !j.firstTable(q).Owned()
	}) || j.usersHave(holder.Name, holder.Of.Name == "user" || holder.Of.Label == "user")
}

// usersHave reports whether the users of no tenant have a column. Unless the row is known to be a user's, no tenant's table may have it too.
func (j *Judge) usersHave(column string, isUsers bool) (found bool) {
	for _, table := range j.Schema.Tables {
		if _, ok := table.Column(column); ok && table.IsUsers && !table.Owned() {
			found = true
		} else if ok && !isUsers && table.BelongsToTenant() {
			return false
		}
	}
	return found
}

// findsOperator reports whether a query finds a secret that is no tenant's and no user's, and so the installation's.
func (j *Judge) findsOperator(known *knowledge, q *Query) bool {
	table := j.firstTable(q)
	if table == nil || table.Assumed || table.IsUsers || table.BelongsToTenant() || j.confinement(q, known).grade != bySecret {
		return false
	}
	return !slices.ContainsFunc(table.Columns, func(column frontends.Column) bool {
		t := target{table, column.Name}
		return !t.isPrimary() && (isIDName(column.Name) || column.References != "" || j.isUser(t) || personWords.OccursIn(column.Name))
	}) && slices.ContainsFunc(j.keysOf(q), func(key comparison) bool { return j.isPresented(known, key.value) })
}

// isBackOffice reports whether a route asks something of the session that cannot be read,
// and lies under a path where products keep their operators' tools.
func (j *Judge) isBackOffice() bool {
	if !j.hasUnreadGuard {
		return false
	}
	for segment := range strings.SplitSeq(strings.ReplaceAll(j.point.Path, ".", "/"), "/") {
		if segment != "" && segment != "api" && !versionSegment.MatchString(segment) {
			return backOffices.OccursIn(segment) || isOperatorName(segment)
		}
	}
	return false
}

var versionSegment = regexp.MustCompile(`^v\d+$`)

// isSecretPair reports whether something that a request presents is compared with a secret or a signature.
func (j *Judge) isSecretPair(known *knowledge, presented, secret *flow.Value) bool {
	if j.originOf(presented, known).trust != chosen || j.rowOf(presented) != nil {
		return false
	}
	if q := j.rowOf(secret); q != nil {
		return secretWords.OccursIn(j.columnOf(q, secret))
	}
	return j.isInstallations(known, secret) && (j.isSetting(secret) || j.isPresented(known, presented)) || isMAC(secret)
}

// isInstallations reports whether a value is the same for every request, and not spelled out.
func (j *Judge) isInstallations(known *knowledge, v *flow.Value) bool {
	o := j.originOf(v, known)
	return o.trust <= trusted && o.marks == 0 && v.Kind != flow.Literal && v.Kind != flow.String
}

// isPresented reports whether a value is the header in which a request shows who sends it.
func (j *Judge) isPresented(known *knowledge, v *flow.Value) bool {
	return j.originOf(v, known).trust == chosen && j.originOf(v, known).marks&fromHeader != 0 &&
		v.HasNearby(func(part *flow.Value) bool { return strings.EqualFold(part.Name, "authorization") })
}

// assumeSecret reads a comparison of secrets. Who knows the installation's own is its operator.
func (j *Judge) assumeSecret(known *knowledge, values ...*flow.Value) *knowledge {
	isShared := func(v *flow.Value) bool { return j.isInstallations(known, v) && !isMAC(v) }
	if len(values) == 2 && (isShared(values[0]) || isShared(values[1])) && !slices.ContainsFunc(values, func(v *flow.Value) bool { return j.rowOf(v) != nil }) {
		return j.admitOperator(known)
	}
	return j.verified(known, values...)
}

func isMAC(v *flow.Value) bool {
	return v.HasNearby(func(part *flow.Value) bool { return part.Kind != flow.String && macWords.OccursIn(part.Name) })
}

// isOwnTenant reports whether a value is the id of the asker's tenant. Who belongs to the
// one tenant that the code names is of the staff.
func (j *Judge) isOwnTenant(known *knowledge, v *flow.Value) bool {
	if o := j.originOf(v, known); o.trust != trusted || o.marks&(fromSession|fromProof) == 0 || !isIDName(v.Name) {
		return false
	}
	q := j.rowOf(v)
	return q != nil && j.firstTable(q) != nil && j.firstTable(q).IsTenant && (target{j.firstTable(q), j.columnOf(q, v)}).isPrimary()
}

// isAskersAddress reports whether a value is the e-mail address of who has signed in. One that the code names is an operator's.
func (j *Judge) isAskersAddress(known *knowledge, v *flow.Value) bool {
	return strings.EqualFold(nameOf(v.Plain()), "email") && j.originOf(v, known).trust == trusted && j.originOf(v, known).marks&fromSession != 0
}

// findsStaff reports whether a query looks the session's user up among the members of one fixed tenant.
func (j *Judge) findsStaff(known *knowledge, q *Query) bool {
	keys := j.keysOf(q)
	j.hasUnreadGuard = j.hasUnreadGuard || slices.ContainsFunc(keys, func(key comparison) bool { return words("admin").OccursIn(key.value.Source()) })
	return slices.ContainsFunc(keys, func(key comparison) bool {
		return j.isKey(key.target) && !key.value.IsEmpty() && j.fixed(key.value) != nil
	}) && j.goesByAsker(keys, known)
}

// goesByAsker reports whether one of a query's keys is the user who has signed in.
func (j *Judge) goesByAsker(keys []comparison, known *knowledge) bool {
	return slices.ContainsFunc(keys, func(key comparison) bool {
		return j.isUser(key.target) && j.originOf(key.value, known).trust == trusted
	})
}
