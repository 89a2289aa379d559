import { cost } from "../platform/cost";
export default cost;
export * from "./money";
