// Talk of a duda:ignore comment, or of `duda:ignore layer-import`, is none.
export const help = "// duda:ignore layer-import nor is a string";
/* eslint-disable-next-line -- duda:ignore layer-import, tunnel-import it may follow other words, want: stale-policy */
import { cost } from "@/platform/cost";
// duda:ignore layer-imports a misspelled rule // want: stale-policy
import { api } from "@/platform/api"; // want: layer-import
export const both = [cost, api];
