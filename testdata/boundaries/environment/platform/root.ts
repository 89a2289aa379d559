export const isRoot = process.env.HQ_KEY;
