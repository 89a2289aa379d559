import { type Kysely, sql } from "kysely";

type Row = { id: string; org_id: string; state: string };
type DB = Kysely<{ boards: Row; cards: Row & { board_id: string } }>;

export function card(db: DB, orgId: string, id: string) {
  return db.selectFrom("cards").selectAll().where("id", "=", id).executeTakeFirst(); // want: tenant-query error
}

export function mineOrOpen(db: DB, orgId: string) {
  return db // want: tenant-query warning
    .selectFrom("cards")
    .select("id")
    .where((eb) => eb.or([eb("org_id", "=", orgId), eb("state", "=", "open")]))
    .execute();
}

// A builder never changes, so the second filter is lost.
export function thrownAway(db: DB, orgId: string) {
  const query = db.deleteFrom("cards").where("state", "=", "done"); // want: tenant-query warning
  query.where("org_id", "=", orgId);
  return query.execute();
}

export function raw(db: DB, orgId: string, id: string) {
  return sql`select state from cards where id = ${id}`.execute(db); // want: tenant-query error
}

export function inSteps(db: DB, orgId: string, state?: string) {
  let query = db.selectFrom("cards").selectAll();
  if (state) query = query.where("state", "=", state);
  return query.where("org_id", "=", orgId).execute();
}

export function joined(db: DB, orgId: string) {
  return db
    .selectFrom("cards as c")
    .innerJoin("boards as b", (join) => join.onRef("b.id", "=", "c.board_id").on("b.org_id", "=", orgId))
    .select("c.id")
    .execute();
}

export function correlated(db: DB, orgId: string) {
  return db
    .selectFrom("boards")
    .select((eb) => eb.selectFrom("cards").select("cards.id").whereRef("cards.board_id", "=", "boards.id").as("card"))
    .where(({ and, eb }) => and([eb("org_id", "=", orgId), eb("state", "=", "open")]))
    .execute();
}

export async function close(db: DB, orgId: string, id: string) {
  await db.selectFrom("cards").select("id").where("id", "=", id).where("org_id", "=", orgId).executeTakeFirstOrThrow();
  await db.updateTable("cards").set({ state: "done" }).where("id", "=", id).execute();
}
