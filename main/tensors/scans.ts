import type { ValueRange } from "../../app/protocol/tiles.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { scanRange } from "../../app/torch/inspect.ts";

/** The scans in progress. Each holds its storage's bytes while it reads, so one that nobody awaits must end. */
export class Scans {
  readonly #running = new Map<number, AbortController>();

  async run(scanId: number, view: ViewMetadata): Promise<ValueRange> {
    if (this.#running.has(scanId)) throw new Error(`Scan ${scanId} is already running.`);
    const controller = new AbortController();
    this.#running.set(scanId, controller);
    try {
      return await scanRange(view, controller.signal);
    } finally {
      this.#running.delete(scanId);
    }
  }

  cancel(scanId: number): void {
    this.#running.get(scanId)?.abort();
  }

  cancelAll(): void {
    for (const controller of this.#running.values()) controller.abort();
  }
}
