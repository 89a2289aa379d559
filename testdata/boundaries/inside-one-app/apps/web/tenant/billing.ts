import { price } from "../lib/price";
export const bill = price;
