// Has the engine keep the results of reductions that are in use, and for a while those that were.
import type { Reduced } from "../../app/protocol/scans.ts";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import { request } from "../state/bridge.ts";

const MOST_IDLE_BYTES = 64 << 20;
const IDLE_MILLISECONDS = 30_000;

interface Kept {
  readonly key: string;
  readonly answer: Reduced;
  users: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** With the oldest first. */
const kept = new Map<Reduced, Kept>();

function free({ answer, timer }: Kept): void {
  clearTimeout(timer);
  kept.delete(answer);
  void request("tensor/cancel-scan", { engineId: answer.views[0].engineId, scanId: answer.scanId });
}

/** It is spared itself, whatever its size, since it may be just about to be shown. */
function idle(entry: Kept): void {
  entry.timer = setTimeout(() => free(entry), IDLE_MILLISECONDS);
  let bytes = 0;
  for (const other of [...kept.values()].reverse()) {
    if (other.users > 0 || other === entry) continue;
    bytes += other.answer.views.length * viewBytes(other.answer.views[0]);
    if (bytes > MOST_IDLE_BYTES) free(other);
  }
}

export function rememberReduced(key: string, answer: Reduced): void {
  if (kept.has(answer)) return;
  const entry = { key, answer, users: 0 };
  kept.set(answer, entry);
  idle(entry);
}

export function recallReduced(key: string): Reduced | undefined {
  return [...kept.values()].find((entry) => entry.key === key)?.answer;
}

/** Keeps a result until the function that this gives is called. */
export function pin(answer: Reduced): (() => void) | undefined {
  const entry = kept.get(answer);
  if (!entry) return undefined;
  clearTimeout(entry.timer);
  entry.users++;
  return () => {
    if (--entry.users === 0) idle(entry);
  };
}
