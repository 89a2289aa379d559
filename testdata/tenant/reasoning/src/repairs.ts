import { prisma } from "./db";

// A filter would change what these mean, so none is suggested.

export async function withoutTenant(orgId: string, id: string) {
  if (!orgId) {
    return prisma.card.findUnique({ where: { id } }); // want: tenant-query error
  }
}

export async function perhapsWithTenant(orgId: string, id: string) {
  if (orgId) console.log(orgId);
  return prisma.card.findUnique({ where: { id } }); // want: tenant-query error
}

export const ownOrGeneral = (orgId: string) => prisma.notice.findMany({ where: { OR: [{ orgId }, { kind: "general" }] } }); // want: tenant-query warning

// These are repaired.

export async function onlyWithTenant(orgId: string, id: string) {
  if (!orgId) throw new Error("no tenant");
  return prisma.card.findUnique({ where: { id } }); // want: tenant-query error
}

export const notice = (orgId: string, id: string) => prisma.notice.findUnique({ where: { id } }); // want: tenant-query error
