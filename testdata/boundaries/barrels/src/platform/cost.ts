export const cost = 4; export default 5; export type T = 1;
