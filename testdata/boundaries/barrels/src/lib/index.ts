export * as hq from "../platform/cost";
export { default as Cost } from "../platform/cost";
export { default } from "./money";
export type { T } from "../platform/cost";
export * from "./money";
export const local = 1;
