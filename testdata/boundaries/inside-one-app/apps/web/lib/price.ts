import { cost } from "../platform/cost";
export const price = cost * 2;
export interface Price {}
