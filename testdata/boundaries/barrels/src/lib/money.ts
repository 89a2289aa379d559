export const money = 1; export default 2;
