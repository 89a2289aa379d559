import type { Knex } from "knex";

export function card(knex: Knex, orgId: string, id: string) {
  return knex("cards").where({ id }).first(); // want: tenant-query error
}

export function everyCard(knex: Knex, orgId: string) {
  return knex.select("id", "org_id").from("cards").orderBy("org_id"); // want: tenant-query error
}

export function mineOrOpen(knex: Knex, orgId: string) {
  return knex("cards").where("org_id", orgId).orWhere("state", "open"); // want: tenant-query warning
}

export function others(knex: Knex, orgId: string) {
  return knex("cards").whereNot("org_id", orgId).del(); // want: tenant-query warning
}

export function move(knex: Knex, orgId: string, ids: string[]) {
  return knex("cards") // want: tenant-query error
    .whereIn("id", ids)
    .update({ org_id: orgId });
}

export function outerJoin(knex: Knex, orgId: string) {
  return knex("cards as c").leftJoin("boards as b", (on) => on.on("b.id", "c.board_id").andOnVal("b.org_id", orgId)); // want: tenant-query
}

export function grouped(knex: Knex, orgId: string) {
  return knex("cards")
    .where("org_id", "=", orgId)
    .where(function () {
      this.where("state", "open").orWhere("state", "new");
    });
}

export function joined(knex: Knex, orgId: string) {
  return knex("cards as c").join("boards as b", "b.id", "c.board_id").where("b.org_id", orgId);
}

export async function inSteps(knex: Knex, orgId: string, state?: string) {
  const query = knex("cards").select("*");
  if (state) query.where({ state });
  query.whereRaw("org_id = ?", [orgId]);
  return await query;
}

const within = (query: Knex.QueryBuilder, orgId: string) => query.where("org_id", orgId);

export const modified = (knex: Knex, orgId: string) => knex("cards").modify(within, orgId);

export const helped = (knex: Knex, orgId: string) => within(knex("cards"), orgId).orderBy("id");

export function bySubquery(knex: Knex, orgId: string) {
  return knex("cards").whereIn("board_id", knex("boards").select("id").where({ org_id: orgId }));
}

export const add = (knex: Knex, orgId: string) => knex("cards").insert({ org_id: orgId });

export const colours = (knex: Knex, orgId: string) => knex("colours").select();
