// The second shared word says how a worker's JavaScript heap stands. native/binding/heap_limit.cc writes it too.
import { getHeapStatistics } from "node:v8";
import { resourceLimits } from "node:worker_threads";
import { collectGarbage } from "../torch/native/collector.ts";
import { addon, constant } from "../torch/native/addon.ts";

const WORD = 1;
const [FULL, ABANDONED] = [constant("heap.full"), constant("heap.abandoned")];
/** Only this file writes these. */
const [SOUND, STOPPING, STILL_FULL] = [0, -1, -2];

/** A full heap's limit is raised by a margin. The check must come before running code has filled that too. */
const CHECK_EVERY_MILLISECONDS = 100;
/**
 * A kernel ends if, after a stop, its variables exceed the heap's limit by this factor. V8 never restores the limit to
 * less than a quarter above what is in use, so too little margin would remain for the next stop.
 */
const MOST_HELD_OF_LIMIT = 1.15;

export interface HeapListener {
  /** The running code must be stopped, after which the worker calls `recoverHeap`. */
  onFull(): void;
  /** The variables themselves hold too much, and the worker must end. */
  onStillFull(): void;
  /** V8 has given up on the worker, which will neither run nor end. */
  onAbandoned(): void;
}

/** For the main thread. The function that it gives ends the watch. */
export function watchHeap(flags: Int32Array, listener: HeapListener): () => void {
  const timer = setInterval(() => {
    const state = Atomics.compareExchange(flags, WORD, FULL, STOPPING);
    if (state === FULL) listener.onFull();
    else if (state === STILL_FULL) listener.onStillFull();
    else if (state === ABANDONED) listener.onAbandoned();
  }, CHECK_EVERY_MILLISECONDS).unref();
  return () => clearInterval(timer);
}

/** For the worker, once a stop has unwound whatever filled the heap. */
export function recoverHeap(flags: Int32Array): void {
  if (Atomics.load(flags, WORD) !== STOPPING) return;
  collectGarbage();
  const heldMegabytes = getHeapStatistics().used_heap_size / 2 ** 20;
  const fits = heldMegabytes <= MOST_HELD_OF_LIMIT * resourceLimits.maxOldGenerationSizeMb!;
  if (fits) addon.restoreHeapLimit();
  Atomics.compareExchange(flags, WORD, STOPPING, fits ? SOUND : STILL_FULL);
}

/** For the worker. Where V8 would end the process for an allocation, it then ends only this thread's work. */
export function catchFatalAllocations(): void {
  addon.catchFatalAllocations();
}
