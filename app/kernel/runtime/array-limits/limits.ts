// V8 ends the whole process when a built-in's result is too long for an array, or overshoots the heap in one step. This
// folder checks those built-ins first. Replacing an iterator or a species would turn off V8's fast paths, so spreads
// and `push` are checked by the lowering instead (app/language/guard-growth.ts).
import { MAX_GROWN_LENGTH } from "../../../language/guard-growth.ts";
import { fitsInHeap } from "../../../torch/native/collector.ts";

export { MAX_GROWN_LENGTH };
// These are V8's in Node 20 and in Electron 41. array-limits.test.ts and e2e/array-limits.spec.ts end a process if one is too high.
/** V8's longest array whose length is known from the start. */
export const MAX_LENGTH = 2 ** 27 - 3;
/** The longest list that V8 itself gathers from an iterator or a regular expression. */
export const MAX_GATHERED_LENGTH = 104_638_348;

export const LENGTH_ADVICE = "Use a tensor or a typed array, or work in parts";
const count = (value: number): string => value.toLocaleString("en");

export function refuseLength(operation: string, most: number): never {
  throw new RangeError(
    `${operation}: a JavaScript array cannot hold more than ${count(most)} items here. ${LENGTH_ADVICE}`,
  );
}

export function checkLength(operation: string, length: number, most: number): void {
  if (length > most) refuseLength(operation, most);
}

/** `bytes` should err on the low side, so that nothing that fits is refused. */
export function checkHeap(operation: string, bytes: number): void {
  if (fitsInHeap(bytes)) return;
  const megabytes = count(Math.round(bytes / 2 ** 20));
  throw new RangeError(
    `${operation}: the result needs at least ${megabytes} MB, more JavaScript memory than is left. ${LENGTH_ADVICE}`,
  );
}
