import { PrismaClient } from "@prisma/client";

export const prisma = new PrismaClient();

declare function currentOrgId(): string;

export const extended = prisma.$extends({
  query: {
    $allModels: {
      $allOperations({ args, query }) {
        return query({ ...args, where: { ...args.where, orgId: currentOrgId() } });
      },
    },
  },
});

export const logged = prisma.$extends({ query: { $allOperations: ({ args, query }) => query(args) } });
