import { naming } from "./declaration/naming.ts";
import { addon } from "./native/addon.ts";
import { describe } from "./tensor.ts";

export { getNumThreads } from "./host.ts";
export { isTensor } from "./tensor.ts";

/** Sets how many threads this notebook's kernels and matrix products use. */
export function setNumThreads(count: number): void {
  naming("setNumThreads", () => {
    if (!Number.isInteger(count)) throw new TypeError(`expected a whole number, but got ${describe(count)}`);
    addon.setThreads(count);
  });
}

/** A moment in seconds, to give to `toc`. */
export function tic(): number {
  return performance.now() / 1000;
}

/** The seconds since a moment that `tic` gave. */
export function toc(start: number): number {
  if (typeof start !== "number")
    throw new TypeError(`toc: expected what tic() gave, but got ${describe(start)}`);
  return tic() - start;
}
