// The one way in which a worker thread is started, stopped and ended.
import { createRequire } from "node:module";
import { Worker, type WorkerOptions } from "node:worker_threads";
import { workerHeapMegabytes } from "../torch/host.ts";

/** A name from the `imports` of package.json, or the text of a script. */
export type Entry = `#${string}-worker` | { readonly script: string };

export interface ThreadOptions extends Pick<WorkerOptions, "name" | "execArgv" | "transferList"> {
  /** The worker finds this in `workerData`, beside `flags`. */
  readonly setup?: object;
}

export interface Ending {
  readonly exitCode: number;
  /** What the worker threw, if it ended so. That includes a failure to load. */
  readonly error?: Error;
  readonly isOutOfMemory: boolean;
}

export class Thread {
  /** Shared, since a busy worker answers no messages. The lowest bit of the first word asks it to stop. */
  readonly flags = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  readonly heapMegabytes = workerHeapMegabytes();
  readonly worker: Worker;
  /** Settles after the worker's last message. */
  readonly ended: Promise<Ending>;

  constructor(entry: Entry, { setup, ...options }: ThreadOptions = {}) {
    const isScript = typeof entry !== "string";
    this.worker = new Worker(isScript ? entry.script : createRequire(import.meta.url).resolve(entry), {
      eval: isScript,
      // The process's own switches, such as --input-type, may not suit a worker.
      execArgv: [],
      ...options,
      workerData: { ...setup, flags: this.flags },
      resourceLimits: { maxOldGenerationSizeMb: this.heapMegabytes },
    });
    let error: NodeJS.ErrnoException | undefined;
    // An error with no listener hangs Electron.
    this.worker.on("error", (thrown: Error) => (error = thrown));
    this.ended = new Promise((resolve) =>
      this.worker.once("exit", (exitCode) =>
        resolve({ exitCode, error, isOutOfMemory: error?.code === "ERR_WORKER_OUT_OF_MEMORY" }),
      ),
    );
  }

  /** Makes native calls on the worker throw, if it watches its flags. */
  stop(): void {
    Atomics.or(this.flags, 0, 1);
  }

  async end(): Promise<void> {
    // Termination waits for a native call to return, and a long one returns early when it is stopped.
    this.stop();
    await this.worker.terminate();
  }
}
