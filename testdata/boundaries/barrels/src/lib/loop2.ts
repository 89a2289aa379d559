export * from "./loop1";
export * from "./index";
