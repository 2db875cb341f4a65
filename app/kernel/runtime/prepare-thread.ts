import { torch } from "../../library/torch.ts";
import { guardBuiltIns } from "./array-limits/built-ins.ts";
import { mapStacks } from "./errors/stack.ts";
import * as globals from "./globals.ts";
import { structuredClone } from "./structured-clone.ts";

/** Gives this thread what both cells and scripts expect. */
export function prepareThread(): void {
  for (const [name, value] of Object.entries({ torch, structuredClone, ...globals })) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  guardBuiltIns();
  mapStacks();
}
