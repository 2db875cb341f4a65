// What the program that runs cells tells the library about its thread.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { addon, type Pressure } from "./native/addon.ts";

export { leaveScopes } from "./autograd/mode.ts";
export { leaveFusion } from "./fusion/fuse.ts";
export { stopObserving } from "./nn/modules/calling.ts";
export { collectGarbage, emptyDeviceCaches } from "./native/collector.ts";

/** About what the app takes with nothing in it. */
const APP_MEGABYTES = 512;

let baseDirectory = ".";
let stopFlags: Int32Array | undefined;

/** Sets the folder at which paths given to `torch` start. Until then, it is the working directory. */
export function setBaseDirectory(path: string): void {
  baseDirectory = path;
}

export function resolvePath(path: string): string {
  return resolve(
    baseDirectory,
    path.replace(/^~(?=\/|$)/, () => homedir()),
  );
}

/** While the lowest bit of `flags[0]` is set, native calls on this thread throw an error named "Stopped". */
export function watchStopFlag(flags: Int32Array): void {
  addon.watchStopFlag(flags);
  stopFlags = flags;
}

/** When this thread's JavaScript heap is full, it gets some more, a stop is asked for, and `flags[1]` becomes 1. */
export function watchHeapLimit(flags: Int32Array): void {
  addon.watchHeapLimit(flags);
}

/** How near the process is to a limit on memory. It reads several of the system's files. */
export function measurePressure(): Pressure {
  return addon.measurePressure();
}

/** The most JavaScript heap that a worker may have. One growing array can take nearly four times this before it is stopped. */
export function workerHeapMegabytes(): number {
  const smallest = Math.min(...addon.readMemoryLimits("").map(({ bytes }) => bytes));
  // All of Electron's threads share 4 GB of heap, so one must not take the whole of it.
  return Math.min(2048, Math.max(128, Math.floor((smallest / 2 ** 20 - APP_MEGABYTES) / 4)));
}

/** Throws as a native call would. A long loop that makes none calls this. */
export function checkStop(): void {
  if (stopFlags && stopFlags[0] & 1)
    throw Object.assign(new Error("stopped"), { name: "Stopped", code: "stopped" });
}

/** Whether somebody is looking at standard error, in a notebook or a terminal. */
export function isWatched(): boolean {
  return stopFlags !== undefined || process.stderr.isTTY;
}

/**
 * The number of threads that this notebook's kernels and matrix products use.
 * @example torch.getNumThreads() >= 1 // true
 */
export function getNumThreads(): number {
  return addon.getThreads();
}
