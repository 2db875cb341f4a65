import type { PublicTensor } from "../methods.ts";
import type { Declared } from "./operation.ts";
import type { FunctionsOf } from "./signatures.ts";

/** The functions that users call, from a module of operations. */
export function functionsOf<All extends Record<string, Declared>>(
  declared: All,
): FunctionsOf<All, PublicTensor> {
  const entries = Object.entries(declared).map(([name, { forms }]) => [name, forms.function]);
  return Object.fromEntries(entries.filter(([, form]) => form)) as FunctionsOf<All, PublicTensor>;
}
