import { prisma } from "../db";

export const closeAll = (orgId: string) => prisma.card.updateMany({ data: { state: "done" } });
