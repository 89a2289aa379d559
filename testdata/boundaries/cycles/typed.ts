import type { Lazy } from "./lazy";
export type Typed = Lazy;
