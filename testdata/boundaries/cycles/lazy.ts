import "./typed";
import "./user";
export type Lazy = 1;
