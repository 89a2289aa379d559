const { HQ_KEY } = process.env; // want: upper-identifier
export const url = import.meta.env.HQ_URL; // want: upper-identifier
export const token = process.env["HQ_TOKEN"]; // want: upper-identifier
export const query = `SELECT 1 WHERE scope = 'role:root'`; // want: upper-identifier
export const HQ_LABEL = "Ask about HQ_LABEL at the desk";
export const isRooted = "role:rooted";
