import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { workerHeapMegabytes } from "../torch/host.ts";
import type { Report, WorkerSetup } from "./messages.ts";

/** One reading of a file, in a worker that owns the tensors. Ending it frees them all, whatever it was doing. */
export class Reading {
  readonly #stopFlag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #worker: Worker;
  #ended = false;

  constructor(path: string, onReport: (report: Report) => void) {
    const receive = (report: Report): void => {
      if (!this.#ended) onReport(report);
    };
    this.#worker = new Worker(createRequire(import.meta.url).resolve("#data-file-worker"), {
      workerData: { path, stopFlag: this.#stopFlag } satisfies WorkerSetup,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: workerHeapMegabytes() },
    });
    this.#worker.on("message", receive);
    this.#worker.on("error", ({ message }: Error) => receive({ kind: "failed", reason: message }));
  }

  async end(): Promise<void> {
    this.#ended = true;
    // Termination waits for a native call to return, and long ones return early on this flag.
    Atomics.store(this.#stopFlag, 0, 1);
    await this.#worker.terminate();
  }
}
