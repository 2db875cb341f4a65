// What the program that runs cells tells the library about its thread.
import { resolve } from "node:path";
import { addon } from "./native/addon.ts";

export { collectGarbage } from "./native/collector.ts";

let baseDirectory = ".";

/** Sets the folder at which paths given to `torch` start. Until then, it is the working directory. */
export function setBaseDirectory(path: string): void {
  baseDirectory = path;
}

export function resolvePath(path: string): string {
  return resolve(baseDirectory, path);
}

/** While the lowest bit of `flags[0]` is set, native calls on this thread throw an error named "Stopped". */
export function watchStopFlag(flags: Int32Array): void {
  addon.watchStopFlag(flags);
}

/**
 * The number of threads that this notebook's kernels and matrix products use.
 * @example torch.getNumThreads() >= 1 // true
 */
export function getNumThreads(): number {
  return addon.getThreads();
}
