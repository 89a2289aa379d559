export const router = 1;
export type Router = number;
