package rules

var tenantRules = []Rule{
	{
		ID: "tenant-query", Cause: PolicyLeak, Default: Error,
		Summary: "A query reads, updates or deletes a tenant-owned table without a tenant filter.",
		Help: "Whoever reaches the query can see or change another tenant's rows. Filter by the tenant key, " +
			"or compare the row's tenant before using it. `duda fix` adds the filter where a trustworthy tenant value is in scope.\n\n" +
			"| The query has | Tenant in scope | No tenant in scope |\n|---|---|---|\n" +
			"| no filter at all | error | warning |\n| an id that the caller supplied | error | note |\n| any other filter | warning | note |\n\n" +
			"A finding that rests on an inferred key is at most a warning. So is one in a worker, or with an e-mail address or a secret beside the id. " +
			"A test of whether a unique name is taken, a read of one fixed row, and a filter by a row that is itself reported are notes.\n\n" +
			"The rule is silent when:\n\n" +
			"- the key limits every branch of an OR, directly or through a relation, join, variable, spread, builder step or helper;\n" +
			"- the filter's value comes from a scoped row, or from a row that the function is given;\n" +
			"- the same value passed a scoped lookup, or a call that also takes the tenant, and failure exits;\n" +
			"- the row's tenant is compared after a read;\n" +
			"- it is a correlated subquery or a prefetch;\n" +
			"- it filters by the current user, or by a secret, slug or domain with no tenant in scope;\n" +
			"- row-level security covers it and the client is not a service-role one, or the client, manager or a hook adds the tenant;\n" +
			"- the code is a test, seed, migration, script or management command, lies in `tenant.system_paths`, " +
			"or is a worker with no tenant in scope.\n\n" +
			"It reads Prisma, Drizzle, Supabase, Knex, Kysely, TypeORM, Django, SQLAlchemy, SQLModel, GORM, bun, ent, sqlc files and raw SQL. " +
			"A filter that it cannot read is counted as unresolved. It does not see checks that a caller or middleware makes, " +
			"whether the caller may name the tenant that it filters by, or tables that have no tenant key of their own.",
		Verify: []string{
			"With rows for two tenants, a request as one of them returns and changes none of the other's.",
			"A request for the other tenant's id fails exactly as one for an unknown id does.",
		},
	},
	{
		ID: "tenant-cache-key", Cause: StateLeak, Default: Warning,
		Summary: "A shared cache is written with a value that depends on the tenant, under a key that does not.",
		Help: "The next tenant to ask for that key gets this tenant's data, and no query runs that could stop it. " +
			"Put the tenant into the key wherever it is read, written or cleared. `duda fix` does so within one file.\n\n" +
			"It reads Redis clients, Django's cache, `unstable_cache` and maps declared outside functions. " +
			"A key that the function is handed whole, or that holds the user or a secret, is not reported.",
		Verify: []string{
			"After one tenant has filled the cache, the same request as another returns that tenant's own data.",
			"Entries under the old keys have expired or been deleted.",
		},
	},
	{
		ID: "service-table", Cause: BoundaryBreach, Default: Error,
		Summary: "A service queries a table that only another service's schema defines.",
		Help: "The owner can no longer change its table safely, and the query passes by the owner's checks. " +
			"Call the owner's API, or keep a copy that it sends updates to.\n\n" +
			"A table that the service also defines, or that is defined outside all services, is not reported. " +
			"Between inferred services a finding is a warning.",
		Verify: []string{"The service works with a database role that has no rights on the other's tables."},
	},
}
