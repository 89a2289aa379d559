import { round } from "../lib/round";
export const money = round;
