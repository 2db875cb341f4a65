// The worker's side of Stop. The main thread first sets a shared flag, which loops and native kernels poll. If the
// worker is still busy after 0.1 s, V8's inspector interrupts it. Both keep the variables. An async function remembers
// the run that started it, so a stopped run does not wake up later. The main thread decides when a run is over, because
// an interrupted cell's promise never settles.
//
// A busy worker answers no messages, so the same word carries the main thread's other requests. At its next poll the
// worker flushes output, and publishes its variables' current views.
import { isMainThread, workerData } from "node:worker_threads";
import type { Run } from "../../language/helpers.ts";
import { STOP, type WorkerSetup } from "../messages.ts";

/** The word that the main thread signals through. A script on the main thread has nobody to hear from. */
export const flags = isMainThread ? new Int32Array(1) : (workerData as WorkerSetup).flags;

/** Whether `kindling run` prints the output. No window has to hold it then, so none is left out. */
export const printsEverything = !isMainThread && (workerData as WorkerSetup).isUnattended;

let run: Run = { stopped: false };
let serve: ((requests: number) => void) | undefined;

/** The addon's own error for a stop has this name too. */
export const STOPPED = "Stopped";

class Stopped extends Error {
  override name = STOPPED;
}

export function isStopRequested(): boolean {
  return (flags[0] & STOP) !== 0;
}

/** `listener` is given the bits that were set, bar `STOP`. */
export function onRequests(listener: (requests: number) => void): void {
  serve = listener;
}

export function beginRun(): Run {
  return (run = { stopped: false });
}

/** Code that starts later, such as a timer's callback, belongs to no stopped run. */
export function stopRun(): void {
  run.stopped = true;
  beginRun();
}

export function currentRun(): Run {
  return run;
}

/** Serves the main thread's requests, at a point where no operation is half done. */
export function safepoint(): void {
  serve?.(Atomics.and(flags, 0, STOP) & ~STOP);
  if (isStopRequested()) throw new Stopped("The run was stopped");
}

/** Starts a stop from this side. `tell` is to inform the main thread, which alone can finish one. */
export function raiseStop(tell: () => void): never {
  Atomics.or(flags, 0, STOP);
  tell();
  throw new Stopped("The run was stopped");
}

export function poll(): void {
  if (flags[0] !== 0) safepoint();
}

export function resume(owner: Run, value?: unknown): unknown {
  if (owner.stopped) throw new Stopped("The run was stopped");
  poll();
  return value;
}
