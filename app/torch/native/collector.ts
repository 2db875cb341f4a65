// V8 sees a tensor as a few dozen bytes, so this module decides when garbage is collected. Telling V8 the real
// sizes instead would start a full collection, some milliseconds long, for every 64 MB allocated.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { indexOfDevice, type Device } from "../../protocol/device.ts";
import { addon, faultOf } from "./addon.ts";

/** Temporaries are looked for this often, so that their blocks are used again while still in cache. */
const YOUNG_BYTES = 8 << 20;
/**
 * V8 keeps whatever has outlived two of those looks until a full collection. So while tensors pile up, one that is larger
 * than this counts for less, down to an eighth, and the dozen or so that a function names are gone before the second look.
 */
const MOST_COUNTED_WHOLE = 256 << 10;
const LEAST_WEIGHT = 1 / 8;
/** What a look that finds no pile multiplies the weight by. */
const WEIGHT_RECOVERY = 1.04;
/** A full collection comes when tensors have grown by half since the last one, and by at least this much. */
const LEAST_GROWTH = 96 << 20;
/** A smaller need is not checked, since the memory budget always keeps a reserve larger than this. */
const LEAST_CHECKED = 1 << 20;

setFlagsFromString("--expose-gc");
// Waking a helper takes longer than collecting a young heap of tensors, and it would take a core from a kernel's thread.
setFlagsFromString("--no-parallel-scavenge");
const collect = runInNewContext("gc") as (options?: { type: "minor" }) => void;
const YOUNG = { type: "minor" } as const;

/** The memory of one device, as this thread uses it. */
class Pool {
  allocated = 0;
  /** The least and the most that has been live since the last full collection. */
  lowWater = 0;
  highWater = 0;
  weight = 1;

  constructor(
    private readonly youngBytes: number,
    private readonly leastGrowth: number,
    readonly liveBytes: () => number,
    private readonly headroom: () => number,
  ) {}

  prepare(bytes: number): void {
    if (this.allocated > 0 && this.allocated + bytes > this.youngBytes) this.#collectTemporaries();
  }

  take<Result>(bytes: number, allocate: () => Result): Result {
    this.prepare(bytes);
    this.allocated += bytes;
    try {
      return allocate();
    } catch (error) {
      if (faultOf(error) !== "memory") throw error;
      collectGarbage();
      return allocate();
    }
  }

  #collectTemporaries(): void {
    collect(YOUNG);
    this.allocated = 0;
    const live = this.liveBytes();
    const piles = live > this.highWater + MOST_COUNTED_WHOLE;
    this.weight = piles
      ? Math.max(this.weight / 2, LEAST_WEIGHT)
      : Math.min(this.weight * WEIGHT_RECOVERY, 1);
    this.lowWater = Math.min(this.lowWater, live);
    this.highWater = Math.max(this.highWater, live);
    const growth = live - this.lowWater;
    // Nothing is tried again for a kernel that finds no scratch space, so garbage must not take the last of the room.
    const isCrowding = growth > Math.max(2 * this.youngBytes, this.headroom());
    if (isCrowding || growth > Math.max(this.leastGrowth, this.lowWater / 2)) collectGarbage();
  }
}

const hostPool = new Pool(YOUNG_BYTES, LEAST_GROWTH, addon.liveBytes, addon.lastSeenHeadroom);
const devicePools = new Map<number, Pool>();

const countedAs = (bytes: number): number =>
  Math.max(Math.min(bytes, MOST_COUNTED_WHOLE), bytes * hostPool.weight);

/** A GPU fills 8 MB in less time than a collection takes, so its thresholds are shares of its total memory. */
function devicePool(index: number): Pool {
  const { totalMemory } = addon.cuda.properties(index);
  const liveBytes = (): number => addon.cuda.liveBytes(index);
  return new Pool(totalMemory / 64, totalMemory / 16, liveBytes, () => totalMemory - liveBytes());
}

const cacheDroppers: (() => void)[] = [];

/** Adds work that lets go of memory which is kept only for reuse. */
export function beforeCollection(work: () => void): void {
  cacheDroppers.push(work);
}

/** Says that bytes which `withMemoryFor` counted have been freed already. */
export function noteFreed(device: Device, bytes: number): void {
  const pool = device === "cpu" ? hostPool : devicePools.get(indexOfDevice(device));
  if (pool) pool.allocated = Math.max(pool.allocated - (pool === hostPool ? countedAs(bytes) : bytes), 0);
}

/** Frees every tensor that can no longer be reached. */
export function collectGarbage(): void {
  for (const drop of cacheDroppers) drop();
  collect();
  for (const pool of [hostPool, ...devicePools.values()]) {
    pool.allocated = 0;
    pool.lowWater = pool.highWater = pool.liveBytes();
  }
}

/** Calls `allocate`, which takes `bytes` of native memory, collecting first when that is due or needed. */
export function withMemoryFor<Result>(bytes: number, allocate: () => Result): Result {
  return hostPool.take(countedAs(bytes), allocate);
}

/**
 * Makes now any collection that taking these bytes would. A result's objects are made before its bytes if it is deferred,
 * and should not start life by surviving one.
 */
export function prepareMemoryFor(device: Device, bytes: number): void {
  if (device === "cpu") hostPool.prepare(countedAs(bytes));
  else devicePools.get(indexOfDevice(device))?.prepare(bytes);
}

export function withDeviceMemoryFor<Result>(index: number, bytes: number, allocate: () => Result): Result {
  if (!devicePools.has(index)) devicePools.set(index, devicePool(index));
  return (devicePools.get(index) as Pool).take(bytes, allocate);
}

/** Gives the memory that idle GPUs keep for reuse back to the driver, if this thread has used one. */
export function emptyDeviceCaches(): void {
  if (devicePools.size > 0) addon.cuda.emptyCaches();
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
