export const load = () => import("../platform/cost");
