import type { FileReport } from "../../protocol/data-file.ts";
import { Service } from "../../workers/service.ts";
import type { FileFunctions } from "./worker.ts";

/** It owns the tensors that it loads. Ending it frees them all, whatever it was doing. */
export class FileWorker extends Service<FileFunctions> {
  constructor(report: (report: FileReport) => void) {
    super("#file-worker", { report });
  }
}

/** Jobs that each have a worker for as long as they run. */
export class Jobs {
  readonly #running = new Map<FileWorker, Promise<unknown>>();

  run<Result>(
    report: (report: FileReport) => void,
    job: (worker: FileWorker) => Promise<Result>,
  ): Promise<Result> {
    const worker = new FileWorker(report);
    const result = job(worker).finally(async () => {
      await worker.end();
      this.#running.delete(worker);
    });
    this.#running.set(worker, result);
    return result;
  }

  /** Each job unwinds, and so removes what it has half written. */
  async stop(): Promise<void> {
    for (const worker of this.#running.keys()) worker.stop();
    await Promise.allSettled(this.#running.values());
  }
}
