import { type DataSource, type EntityManager, In, Not, type Repository } from "typeorm";
import { Board, Card } from "./entities";

export class Cards {
  constructor(
    private readonly cards: Repository<Card>,
    private readonly source: DataSource,
  ) {}

  one(orgId: string, id: string) {
    return this.cards.findOneBy({ id }); // want: tenant-query error
  }

  all(orgId: string) {
    return this.source.getRepository(Board).find(); // want: tenant-query error
  }

  mineOrOpen(orgId: string) {
    return this.cards.find({ where: [{ orgId }, { state: "open" }] }); // want: tenant-query warning
  }

  others(orgId: string) {
    return this.cards.count({ where: { orgId: Not(orgId) } }); // want: tenant-query warning
  }

  remove(orgId: string, id: string) {
    return this.cards.delete(id); // want: tenant-query error
  }

  close(manager: EntityManager, orgId: string, ids: string[]) {
    return manager.update(Card, { id: In(ids) }, { orgId, state: "done" }); // want: tenant-query error
  }

  // The second where replaces the first.
  replaced(orgId: string) {
    return this.cards // want: tenant-query warning
      .createQueryBuilder("card")
      .where("card.orgId = :orgId", { orgId })
      .where("card.state = 'open'")
      .getMany();
  }

  either(orgId: string) {
    return this.cards.createQueryBuilder("c").where("c.state = 'new'").orWhere("c.state = 'open'").getMany(); // want: tenant-query
  }

  own(orgId: string, id: string) {
    return this.cards.findOne({ where: { id, orgId } });
  }

  throughRelation(orgId: string) {
    return this.cards.findBy({ board: { org: { id: orgId } } });
  }

  inSteps(orgId: string, state?: string) {
    const query = this.cards.createQueryBuilder("card");
    if (state) query.andWhere("card.state = :state", { state });
    query.andWhere("card.orgId = :orgId", { orgId });
    return query.getMany();
  }

  joined(orgId: string) {
    return this.cards.createQueryBuilder("card").innerJoin("card.board", "board").where("board.org = :orgId", { orgId }).getMany();
  }

  async guarded(orgId: string, id: string) {
    await this.cards.findOneByOrFail({ id, orgId });
    return this.cards.update(id, { state: "done" });
  }
}
