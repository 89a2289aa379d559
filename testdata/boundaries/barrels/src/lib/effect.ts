import "../platform/cost";
export * from "./money";
