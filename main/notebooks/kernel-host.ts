import { Kernel } from "../../app/kernel/host/kernel.ts";
import type { NumberedEvent } from "../../app/protocol/documents.ts";
import type { KernelEvent, RunRequest } from "../../app/protocol/kernel.ts";
import { Backlog } from "./backlog.ts";

/** One notebook's kernel across restarts. Only the current kernel is heard. */
export class KernelHost {
  #current: Kernel | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  readonly #onEvent: (event: NumberedEvent) => void;
  /** The cell of each run that has not finished. */
  readonly #cellIds = new Map<number, string>();
  readonly backlog = new Backlog();
  runningCellId: string | undefined;
  lastRunId = 0;

  constructor(onEvent: (event: NumberedEvent) => void) {
    this.#onEvent = onEvent;
  }

  get kernel(): Kernel {
    if (!this.#current) throw new Error("This notebook has no kernel.");
    return this.#current;
  }

  /** Does not wait for the old kernel, which may be inside a library call that cannot be interrupted. */
  start(directory: string): void {
    void this.end();
    const kernel: Kernel = new Kernel({
      directory,
      onEvent: (event) => {
        if (kernel === this.#current) this.#receive(event);
      },
    });
    this.#current = kernel;
  }

  run(request: RunRequest): void {
    this.lastRunId = Math.max(this.lastRunId, request.runId);
    this.#cellIds.set(request.runId, request.cellId);
    this.kernel.run(request);
  }

  setDirectory(directory: string): void {
    this.#current?.setDirectory(directory);
  }

  /** Settles once every kernel that this host has started is gone. */
  async end(): Promise<void> {
    const kernel = this.#current;
    this.#current = this.runningCellId = undefined;
    this.#cellIds.clear();
    this.backlog.dropThrough(Infinity);
    this.#ended = Promise.all([this.#ended, kernel?.dispose()]);
    await this.#ended;
  }

  #receive(event: KernelEvent): void {
    if (event.kind === "started") this.runningCellId = this.#cellIds.get(event.runId);
    if (event.kind === "finished") {
      this.#cellIds.delete(event.runId);
      if (event.outcome !== "dropped") this.runningCellId = undefined;
    }
    this.#onEvent(this.backlog.add(event));
  }
}
