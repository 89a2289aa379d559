import type { ClickHouseClient } from "@clickhouse/client";
import type { Database } from "better-sqlite3";
import type { Sql } from "postgres";

export function card(sql: Sql, orgId: string, id: string) {
  return sql`select state from cards where id = ${id}`; // want: tenant-query error
}

export function prepared(db: Database, orgId: string, id: string) {
  return db.prepare("SELECT state FROM cards WHERE id = ?").get(id); // want: tenant-query error
}

export function events(client: ClickHouseClient, orgId: string, state: string) {
  return client.query({ query: "SELECT id FROM cards WHERE state = {state: String}", query_params: { state } }); // want: tenant-query
}

export function inFragments(sql: Sql, orgId: string, state?: string) {
  const scope = sql`org_id = ${orgId}`;
  return sql`select id from cards where ${scope} ${state ? sql`and state = ${state}` : sql``}`;
}
