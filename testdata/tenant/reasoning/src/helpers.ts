import { prisma } from "./db";

export const ofOrg = (orgId: string) => ({ orgId });

export const stillOpen = (orgId: string) => ({ state: "open" });

export async function mayEdit(orgId: string, id: string) {
  return (await prisma.card.count({ where: { id, orgId } })) > 0;
}

export async function mustOwn(orgId: string, id: string) {
  if (!(await mayEdit(orgId, id))) throw new Error("no such card");
}

export function record(orgId: string, id: string) {
  console.log(orgId, id);
}
