import { cost } from "../platform/cost"; // want: layer-import warning
export const menu = cost;
