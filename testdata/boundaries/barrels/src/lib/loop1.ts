export * from "./loop2";
