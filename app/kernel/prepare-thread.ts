import { torch } from "../torch/index.ts";
import { mapStacks } from "./stack.ts";

/** Gives this thread what both cells and scripts expect. */
export function prepareThread(): void {
  Object.defineProperty(globalThis, "torch", { value: torch, writable: true, configurable: true });
  mapStacks();
}
