// V8 sees a tensor as a few dozen bytes, so this module decides when garbage is collected. Telling V8 the real
// sizes instead would start a full collection, some milliseconds long, for every 64 MB allocated.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { addon, faultOf } from "./addon.ts";

/** Temporaries are looked for this often, so that their blocks are used again while still in cache. */
const YOUNG_BYTES = 8 << 20;
/** A full collection comes when tensors have grown by half since the last one, and by at least this much. */
const LEAST_GROWTH = 96 << 20;
/** The reserve that tensors leave covers less than this. */
const LEAST_CHECKED = 1 << 20;

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc") as (options?: { type: "minor" }) => void;
const YOUNG = { type: "minor" } as const;

let allocated = 0;
let lowWater = 0;

/** Frees every tensor that can no longer be reached. */
export function collectGarbage(): void {
  collect();
  allocated = 0;
  lowWater = addon.liveBytes();
}

function collectTemporaries(): void {
  collect(YOUNG);
  allocated = 0;
  const live = addon.liveBytes();
  lowWater = Math.min(lowWater, live);
  const growth = live - lowWater;
  // Nothing is tried again for a kernel that finds no scratch space, so garbage must not take the last of the room.
  const isCrowding = growth > Math.max(2 * YOUNG_BYTES, addon.lastSeenHeadroom());
  if (isCrowding || growth > Math.max(LEAST_GROWTH, lowWater / 2)) collectGarbage();
}

/** Calls `allocate`, which takes `bytes` of native memory, collecting first when that is due or needed. */
export function withMemoryFor<Result>(bytes: number, allocate: () => Result): Result {
  if (allocated + bytes > YOUNG_BYTES) collectTemporaries();
  allocated += bytes;
  try {
    return allocate();
  } catch (error) {
    if (faultOf(error) !== "memory") throw error;
    collectGarbage();
    return allocate();
  }
}

/** Throws, as making a tensor would, unless JavaScript can now fill this much memory of its own. */
export function checkMemoryFor(bytes: number): void {
  if (bytes >= LEAST_CHECKED) withMemoryFor(0, () => addon.claimMemory(Math.ceil(bytes)));
}

/** Whether this thread's JavaScript heap can take this much more. Filling it would end the thread. */
export function fitsInHeap(bytes: number): boolean {
  const fits = (): boolean => bytes < LEAST_CHECKED || bytes < getHeapStatistics().total_available_size;
  if (!fits()) collectGarbage();
  return fits();
}
