import { torch } from "../torch/index.ts";
import * as globals from "./globals.ts";
import { mapStacks } from "./stack.ts";

/** Gives this thread what both cells and scripts expect. */
export function prepareThread(): void {
  for (const [name, value] of Object.entries({ torch, ...globals })) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  mapStacks();
}
