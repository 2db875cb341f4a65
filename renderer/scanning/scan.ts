import { codeOf } from "../../app/protocol/failure.ts";
import type { Payload, Result } from "../../app/protocol/ipc.ts";
import type { ScanName } from "../../app/protocol/scans.ts";
import { request } from "../state/bridge.ts";

export type Question<Name extends ScanName> = Omit<Payload<Name>, "scanId">;

export interface ScanOptions {
  readonly signal?: AbortSignal;
  /** From 0 to 1. A scan that ends quickly reports none. */
  readonly onProgress?: (progress: number) => void;
  /** A scan that began before a write is not shared with one who asks after it. */
  readonly version?: string;
}

const FIRST_PROGRESS_MILLISECONDS = 300;
const PROGRESS_MILLISECONDS = 120;

interface RunningScan {
  readonly engineId: number;
  readonly scanId: number;
  readonly answer: Promise<unknown>;
  readonly askers: Set<ScanOptions>;
}

const runningScans = new Map<string, RunningScan>();
let lastScanId = 0;

export const newScanId = (): number => ++lastScanId;

/** Equal for questions that have the same answer. */
export function keyOf<Name extends ScanName>(name: Name, question: Question<Name>, version?: string): string {
  return JSON.stringify([name, question, version]);
}

/** A name that a loop assigns to leaves its storage behind many times a second, so this is no failure to show. */
export function isStorageGone(error: unknown): boolean {
  return codeOf(error) === "STORAGE_GONE";
}

function launch<Name extends ScanName>(key: string, name: Name, question: Question<Name>): RunningScan {
  const [scanId, { engineId }] = [newScanId(), (question as Question<ScanName>).operand];
  const isInFlight = (): boolean => runningScans.get(key)?.scanId === scanId;
  const askers = new Set<ScanOptions>();

  const report = (progress: number): void => {
    if (!isInFlight()) return;
    for (const { onProgress } of askers) onProgress?.(progress);
    timer = setTimeout(poll, PROGRESS_MILLISECONDS);
  };
  const poll = (): void => void request("tensor/scan-progress", { engineId, scanId }).then(report);
  let timer = setTimeout(poll, FIRST_PROGRESS_MILLISECONDS);

  const answer = request(name, { ...question, scanId } as Payload<Name>).finally(() => {
    clearTimeout(timer);
    if (isInFlight()) runningScans.delete(key);
  });
  const running = { engineId, scanId, answer, askers };
  runningScans.set(key, running);
  return running;
}

/** Has the engine read every element. Equal scans in flight are one, which ends when all who asked have aborted. */
export function scan<Name extends ScanName>(
  name: Name,
  question: Question<Name>,
  options: ScanOptions = {},
): Promise<Result<Name>> {
  return new Promise((resolve, reject) => {
    const { signal, version } = options;
    signal?.throwIfAborted();
    const key = keyOf(name, question, version);
    const running = runningScans.get(key) ?? launch(key, name, question);
    const asker = { ...options };
    const leave = (): void => {
      reject(signal?.reason as Error);
      running.askers.delete(asker);
      if (running.askers.size > 0 || runningScans.get(key) !== running) return;
      runningScans.delete(key);
      void request("tensor/cancel-scan", { engineId: running.engineId, scanId: running.scanId });
    };
    running.askers.add(asker);
    signal?.addEventListener("abort", leave);
    void (running.answer as Promise<Result<Name>>)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", leave));
  });
}
