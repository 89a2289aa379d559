import type { Board } from "@prisma/client";
import { prisma } from "./db";
import { mayEdit, mustOwn, record } from "./helpers";

export async function ignored(orgId: string, id: string) {
  await prisma.card.findFirst({ where: { id, orgId } });
  await prisma.card.delete({ where: { id } }); // want: tenant-query
}

export async function tooLate(orgId: string, id: string) {
  await prisma.card.delete({ where: { id } }); // want: tenant-query
  await mustOwn(orgId, id);
}

export async function swallowed(orgId: string, id: string) {
  try {
    await mustOwn(orgId, id);
  } catch {}
  await prisma.card.delete({ where: { id } }); // want: tenant-query
}

export async function sometimes(orgId: string, id: string, strict: boolean) {
  if (strict) await mustOwn(orgId, id);
  await prisma.card.delete({ where: { id } }); // want: tenant-query
}

export async function neverFails(orgId: string, id: string) {
  record(orgId, id);
  await mayEdit(orgId, id);
  await prisma.card.delete({ where: { id } }); // want: tenant-query
}

export async function onlyLogged(orgId: string, id: string) {
  const found = await prisma.card.findFirst({ where: { id, orgId } });
  if (!found) console.warn("no such card");
  await prisma.card.delete({ where: { id } }); // want: tenant-query
}

export async function reassigned(orgId: string, id: string, other: string) {
  await mustOwn(orgId, id);
  id = other;
  await prisma.card.delete({ where: { id } }); // want: tenant-query
}

export async function comparedAfterWrite(orgId: string, id: string) {
  const card = await prisma.card.update({ where: { id }, data: { state: "done" } }); // want: tenant-query
  if (card.orgId !== orgId) throw new Error("no such card");
}

export async function otherRowCompared(orgId: string, id: string, boardId: string) {
  const card = await prisma.card.findUniqueOrThrow({ where: { id } }); // want: tenant-query
  const board = await prisma.board.findUniqueOrThrow({ where: { id: boardId } });
  if (board.orgId !== orgId) throw new Error("no such board");
  return card;
}

export async function thrown(orgId: string, id: string) {
  await mustOwn(orgId, id);
  await prisma.$transaction(async (tx) => tx.card.delete({ where: { id } }));
}

export async function tested(orgId: string, id: string) {
  if (await mayEdit(orgId, id)) await prisma.card.delete({ where: { id } });
}

export async function counted(orgId: string, ids: string[]) {
  const found = await prisma.card.findMany({ where: { id: { in: ids }, orgId } });
  if (found.length !== ids.length) return;
  await Promise.all(ids.map((id) => prisma.card.delete({ where: { id } })));
}

export async function fromRows(orgId: string) {
  const boards = await prisma.board.findMany({ where: { orgId } });
  await prisma.card.deleteMany({ where: { boardId: { in: boards.map(({ id }) => id) } } });
}

export const ofRow = (orgId: string, parent: Board) => prisma.card.findMany({ where: { boardId: parent.id } });

export class Cards {
  getOwn(orgId: string, state: string) {
    return prisma.card.findFirstOrThrow({ where: { orgId, state } });
  }

  async close(orgId: string) {
    const found = await this.getOwn(orgId, "open");
    await prisma.card.update({ where: { id: found.id }, data: { state: "done" } });
  }
}
