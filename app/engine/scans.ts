import { Failure } from "../protocol/failure.ts";
import type { RunningScan } from "../torch/inspect-scans.ts";

/** The scans in progress. Each holds its storage's bytes while it reads, so one that nobody awaits must end. */
export class Scans {
  readonly #running = new Map<number, RunningScan<unknown>>();

  async run<Result>(scanId: number, start: () => RunningScan<Result>): Promise<Result> {
    if (this.#running.has(scanId)) throw new Failure("MALFORMED", `Scan ${scanId} is already running.`);
    const scan = start();
    this.#running.set(scanId, scan);
    try {
      return await scan.result;
    } finally {
      if (this.#running.get(scanId) === scan) this.#running.delete(scanId);
    }
  }

  progress(scanId: number): number {
    return this.#running.get(scanId)?.progress() ?? 1;
  }

  cancel(scanId: number): void {
    this.#running.get(scanId)?.cancel();
  }

  /** Frees every id at once too, since a page that is loaded again counts from the start. */
  cancelAll(): void {
    for (const scan of this.#running.values()) scan.cancel();
    this.#running.clear();
  }
}
