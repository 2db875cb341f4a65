import { KernelClient } from "../../app/engine/kernel-client.ts";
import type { NumberedEvent } from "../../app/protocol/documents.ts";
import type { Engine } from "../../app/protocol/engine.ts";
import { Failure } from "../../app/protocol/failure.ts";
import type { KernelEvent, RunRequest } from "../../app/protocol/kernel.ts";
import { Backlog } from "./backlog.ts";

/** One notebook's kernel across restarts. */
export class KernelHost {
  #current: KernelClient | undefined;
  readonly #engine: Engine;
  readonly #onEvent: (event: NumberedEvent) => void;
  /** The cell of each run that has not finished. */
  readonly #cellIds = new Map<number, string>();
  readonly backlog = new Backlog();
  runningCellId: string | undefined;
  lastRunId = 0;

  constructor(engine: Engine, onEvent: (event: NumberedEvent) => void) {
    this.#engine = engine;
    this.#onEvent = onEvent;
  }

  get kernel(): KernelClient {
    if (!this.#current) throw new Failure("NOT_OPEN", "This notebook has no kernel.");
    return this.#current;
  }

  start(directory: string): Promise<void> {
    this.end();
    this.#current = new KernelClient(this.#engine, (event) => this.#receive(event));
    return this.#current.request("kernel/start", { directory });
  }

  async run(requests: readonly RunRequest[]): Promise<void> {
    for (const { runId, cellId } of requests) {
      this.lastRunId = Math.max(this.lastRunId, runId);
      this.#cellIds.set(runId, cellId);
    }
    await Promise.all(requests.map((request) => this.kernel.request("kernel/run", request)));
  }

  setDirectory(directory: string): void {
    // A kernel that could not start has said so already.
    this.#current?.request("kernel/set-directory", { directory }).catch(() => {});
  }

  end(): void {
    this.#current?.end();
    this.#current = this.runningCellId = undefined;
    this.#cellIds.clear();
    this.backlog.dropThrough(Infinity);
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
