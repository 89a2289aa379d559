export const cost = 4;
export interface Cost {}
