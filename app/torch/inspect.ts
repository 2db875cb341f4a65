// Reads published storage from any thread, without the help of the thread that computes on it.
import { MAX_TILE_ELEMENTS, type EngineStatus, type TileValues, type ValueRange } from "../protocol/tiles.ts";
import type { ViewMetadata } from "../protocol/view.ts";
import { exactArray } from "./elements/read.ts";
import { checkSizes, countOf } from "./layout/shape.ts";
import { addon } from "./native/addon.ts";
import { call } from "./native/call.ts";

/** Node's pool has four threads, which tiles and files need too. */
const MOST_SCANS = 2;

function checkView({ shape, strides }: ViewMetadata): void {
  checkSizes(shape);
  if (strides.length !== shape.length) throw new RangeError("a view needs one stride for each dimension");
}

export async function readTile(view: ViewMetadata): Promise<TileValues> {
  checkView(view);
  const count = countOf(view.shape);
  if (count > MAX_TILE_ELEMENTS) {
    throw new RangeError(`a tile holds at most ${MAX_TILE_ELEMENTS} elements, but this view has ${count}`);
  }
  const [values, held] = exactArray(view.dtype, count);
  await call().published(view).array(values, held, view.shape).run(addon.readTile);
  return values;
}

let scans = 0;
const waitingScans: (() => void)[] = [];

/** Reads every element. A scan that is aborted rejects. */
export async function scanRange(view: ViewMetadata, signal?: AbortSignal): Promise<ValueRange> {
  checkView(view);
  // A small view is done in no time, and need not wait behind large ones.
  if (countOf(view.shape) <= MAX_TILE_ELEMENTS) return scan(view, signal);
  if (++scans > MOST_SCANS) await new Promise<void>((resume) => waitingScans.push(resume));
  try {
    return await scan(view, signal);
  } finally {
    scans--;
    waitingScans.shift()?.();
  }
}

async function scan(view: ViewMetadata, signal?: AbortSignal): Promise<ValueRange> {
  signal?.throwIfAborted();
  const stopFlag = new Int32Array(new SharedArrayBuffer(4));
  const stop = (): void => void Atomics.store(stopFlag, 0, 1);
  signal?.addEventListener("abort", stop);
  try {
    return await call().published(view).attach(stopFlag).run(addon.readRange);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

/** A number that grows with each write to the storage, or undefined once the storage is gone. */
export function storageVersion(storageId: number): number | undefined {
  return call().number(storageId).run(addon.version);
}

/** The size of a whole storage, or undefined once it is gone. */
export function storageBytes(storageId: number): number | undefined {
  return call().number(storageId).run(addon.publishedBytes);
}

export function engineStatus(): EngineStatus {
  return {
    blasKernel: addon.blasKernel,
    instructionSet: addon.getInstructionSet(),
    tensorBytes: addon.liveBytes(),
  };
}
