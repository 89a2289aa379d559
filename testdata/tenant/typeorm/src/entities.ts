import { Column, Entity, ManyToOne, PrimaryColumn } from "typeorm";

@Entity("orgs")
export class Org {
  @PrimaryColumn() id!: string;
}

@Entity("boards")
export class Board {
  @PrimaryColumn() id!: string;
  @ManyToOne(() => Org) org!: Org;
}

@Entity("cards")
export class Card {
  @PrimaryColumn() id!: string;
  @Column({ name: "org_id" }) orgId!: string;
  @Column() state!: string;
  @ManyToOne(() => Board) board!: Board;
}
