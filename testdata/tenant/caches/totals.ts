import type { Redis } from "ioredis";
import { unstable_cache } from "next/cache";

declare function count(orgId: string, state: string): Promise<number>;

const totals = new Map<string, number>();
const byOrg = new Map<string, Map<string, number>>();

export async function fromMap(orgId: string, state: string) {
  if (!totals.has(state)) totals.set(state, await count(orgId, state)); // want: tenant-cache-key
  return totals.get(state);
}

export async function fromRedis(redis: Redis, orgId: string, state: string) {
  const cached = await redis.get(`total:${state}`);
  if (cached) return Number(cached);
  const total = await count(orgId, state);
  await redis.setex(`total:${state}`, 60, total); // want: tenant-cache-key
  return total;
}

export const forget = (redis: Redis, orgId: string, state: string) => redis.del(`total:${state}`);

export const captured = (orgId: string) => unstable_cache(() => count(orgId, "open"), ["total"])(); // want: tenant-cache-key

export const inKeyParts = (orgId: string) => unstable_cache(() => count(orgId, "open"), ["total", orgId])();

export const asArgument = unstable_cache((orgId: string) => count(orgId, "open"), ["total"]);

export async function nested(orgId: string, state: string) {
  byOrg.get(orgId)?.set(state, await count(orgId, state));
}

export async function inField(redis: Redis, orgId: string) {
  await redis.hset("totals", orgId, await count(orgId, "open"));
}

export async function session(redis: Redis, orgId: string, id: string) {
  await redis.set(`session:${id}`, JSON.stringify({ orgId }));
}
