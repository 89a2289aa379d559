import { price } from "./price";
import { round } from "./round";
export { price, round };
