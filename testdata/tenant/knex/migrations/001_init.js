exports.up = (knex) =>
  knex.schema
    .createTable("orgs", (t) => {
      t.uuid("id").primary();
    })
    .createTable("boards", (t) => {
      t.uuid("id").primary();
      t.uuid("org_id").references("orgs.id");
      t.string("state");
    })
    .createTable("cards", (t) => {
      t.uuid("id").primary();
      t.uuid("org_id").references("orgs.id");
      t.uuid("board_id").references("boards.id");
      t.string("state");
    })
    .createTable("colours", (t) => {
      t.string("name").primary();
    });
