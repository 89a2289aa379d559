import { create } from "zustand";
import { PrismaClient } from "@prisma/client";

export const useMenu = create<Menu>()((set) => ({ costs: [], setCosts: (costs) => set({ costs }) })); // want: shared-state
export const prices = new Map<string, number>(); // want: shared-state
export const session = { user: "" }; // want: shared-state
let margin = 0; // want: shared-state
export const setMargin = (value: number) => (margin = value);
export function getMargin() {
  return margin;
}

// Written from below, only read, a client, and made on first use.
export const basket: string[] = [];
export const labels = { open: "Open" };
export const db = new PrismaClient();
let formatter: Intl.NumberFormat | undefined;
export const format = () => (formatter ??= new Intl.NumberFormat());
