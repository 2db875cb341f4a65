import { randomUUID } from "node:crypto";
import { MessageChannel } from "node:worker_threads";
import { removeTemporary } from "../../formats/io/temporary-files.ts";
import type { Edit, EditTarget } from "../../protocol/edits.ts";
import type { ValueInfo, KernelEvent, RunOutcome, RunRequest, Watch } from "../../protocol/kernel.ts";
import type { VariablePath } from "../../protocol/variable-path.ts";
import { Thread } from "../../workers/thread.ts";
import { watchHeap } from "../heap-watch.ts";
import {
  type Command,
  FLUSH_OUTPUT,
  PUBLISH_EVERY_MILLISECONDS,
  PUBLISH_VARIABLES,
  type Report,
  type WorkerSetup,
} from "../messages.ts";
import { watchMemory } from "./memory-watch.ts";
import { Requests } from "./requests.ts";
import { Stopper } from "./stopper.ts";

const ABANDONED =
  "JavaScript was asked for an array or a table larger than it can make, in a way that it cannot recover from. " +
  "This kernel’s memory comes back only when Kindling is started again, so save your work in other notebooks.";

export interface KernelOptions {
  /** Where relative paths and imports start. */
  readonly directory: string;
  /** Nobody is there to press Stop, so an await that can never settle is reported as an error. */
  readonly isUnattended?: boolean;
  readonly onEvent: (event: KernelEvent) => void;
}

interface Running {
  readonly runId: number;
  readonly startedAt: number;
  readonly asking: NodeJS.Timeout;
  readonly endMemoryWatch: () => void;
  /** It is being stopped because memory ran short, which is an error. */
  isOutOfMemory?: true;
}

/** One notebook's worker thread and its queue of runs. */
export class Kernel {
  readonly #onEvent: (event: KernelEvent) => void;
  readonly #thread: Thread;
  readonly #flags: Int32Array;
  readonly #requests: Requests;
  readonly #stopper: Stopper;
  #queue: RunRequest[] = [];
  #running?: Running;
  /** Runs that a stop has taken off the queue. They are reported after the run that it interrupts. */
  #dropped: RunRequest[] = [];
  #executionCount = 0;
  #lastRunId = 0;
  #temporary: string | undefined;
  #phase: "starting" | "ready" | "ended" = "starting";

  constructor({ directory, isUnattended = false, onEvent }: KernelOptions) {
    this.#onEvent = onEvent;
    const name = `kindling-${randomUUID()}`;
    const { port1, port2: requests } = new MessageChannel();
    const thread = (this.#thread = new Thread("#kernel-worker", {
      name,
      setup: { requests, isUnattended } satisfies Omit<WorkerSetup, "flags">,
      transferList: [requests],
      // Without this, interrupting a timer's callback exits the whole process.
      execArgv: ["--no-force-async-hooks-checks"],
    }));
    const heapIsFull = `The notebook ran out of JavaScript memory (${thread.heapMegabytes} MB). Tensors do not count toward this limit.`;
    this.#flags = thread.flags;
    this.#requests = new Requests(port1, thread.flags);
    this.#stopper = new Stopper({
      workerName: name,
      flags: this.#flags,
      ask: (attempt) => this.#send({ kind: "stop", attempt }),
      onUnstoppable: () => onEvent({ kind: "unstoppable" }),
    });
    let isStillFull = false;
    thread.worker.on("message", (report: Report) => this.#receive(report));
    const onGone = (reason: string): void => {
      endHeapWatch();
      if (this.#temporary) removeTemporary(this.#temporary);
      if (this.#phase === "ended") return;
      this.#end("error");
      onEvent({ kind: "exited", reason });
    };
    const endHeapWatch = watchHeap(this.#flags, {
      onFull: () => this.#failForMemory(`${heapIsFull} If a variable holds that memory, set it to null.`),
      onStillFull: () => {
        isStillFull = true;
        void thread.end();
      },
      onAbandoned: () => onGone(ABANDONED),
    });
    void thread.ended.then(({ exitCode, error, isOutOfMemory }) => {
      if (isOutOfMemory || isStillFull) onGone(heapIsFull);
      else onGone(error ? `The kernel failed: ${error.message}` : `The kernel exited with code ${exitCode}.`);
    });
    this.setDirectory(directory);
  }

  /** Queues a run. An error or a stop drops the runs behind it. */
  run(request: RunRequest): void {
    this.#queue.push(request);
    if (this.#phase === "ended") this.#end("dropped");
    else this.#startNext();
  }

  /** Ends the current run, or a callback that is stuck between runs, and keeps the variables. */
  stop(): void {
    this.#dropQueue();
    if (this.#phase === "ready") this.#stopper.start();
    if (!this.#running) this.#finish("dropped");
  }

  /** Changes how far into the variables the kernel reports, and resolves once it has reported so. */
  async watch(watch: Watch): Promise<void> {
    await this.#requests.send({ kind: "watch", watch });
  }

  /** Null when nothing is at the path. */
  valueInfo(path: VariablePath): Promise<ValueInfo | null> {
    return this.#requests.send({ kind: "value-info", path });
  }

  /** Waits for a running cell's next safepoint, and gives the number of elements written. */
  edit(target: EditTarget, edit: Edit): Promise<number> {
    return this.#requests.send({ kind: "edit", target, edit });
  }

  /** Lets go of the tensors that a cell shows. */
  releaseOutputs(cellId: string): void {
    this.#send({ kind: "release-outputs", cellId });
  }

  setDirectory(directory: string): void {
    this.#send({ kind: "set-directory", directory });
  }

  /** Reports unfinished runs at once, and resolves when the worker is gone. */
  async dispose(): Promise<void> {
    this.#end("stopped");
    await this.#thread.end();
  }

  #send(command: Command): void {
    this.#thread.worker.postMessage(command);
  }

  #startNext(): void {
    if (this.#phase !== "ready" || this.#running || this.#stopper.active) return;
    const request = this.#queue.shift();
    if (!request) return;
    const { runId } = request;
    const executionCount = ++this.#executionCount;
    const asking = setInterval(
      () => Atomics.or(this.#flags, 0, PUBLISH_VARIABLES),
      PUBLISH_EVERY_MILLISECONDS,
    );
    const endMemoryWatch = watchMemory((message) => this.#failForMemory(message));
    this.#running = { runId, startedAt: performance.now(), asking, endMemoryWatch };
    this.#lastRunId = runId;
    // Reported first, so that the journal knows of the cell before it can end the process.
    this.#onEvent({ kind: "started", runId, executionCount });
    this.#send({ ...request, kind: "run", executionCount, isFollowed: this.#queue.length > 0 });
  }

  #receive(report: Report): void {
    if (report.kind === "saving") this.#temporary = report.temporary;
    if (this.#phase === "ended") return;
    switch (report.kind) {
      case "ready":
        this.#phase = "ready";
        this.#onEvent(report);
        break;
      case "output":
        this.#onEvent(report);
        break;
      case "answer":
        this.#requests.receive(report.answer);
        break;
      case "output-held":
        setTimeout(() => Atomics.or(this.#flags, 0, FLUSH_OUTPUT), report.milliseconds).unref();
        break;
      case "variables":
        this.#onEvent({ kind: "variables", ...report.state });
        break;
      case "finished":
        if (report.runId !== this.#running?.runId) break;
        if (report.failed) this.#dropQueue();
        this.#finish(report.failed ? "error" : "ok", report.exitCode);
        if (report.state) this.#onEvent({ kind: "variables", ...report.state });
        break;
      case "stop-wanted":
        this.stop();
        break;
      case "stopped":
        if (!this.#stopper.accept(report.attempt)) break;
        this.#finish("stopped");
        this.#send({ kind: "list-variables" });
        break;
    }
    this.#startNext();
  }

  #failForMemory(message: string): void {
    if (this.#phase === "ended" || this.#running?.isOutOfMemory) return;
    // Between runs it is a timer that has filled the heap.
    if (this.#running) this.#running.isOutOfMemory = true;
    this.stop();
    const output = { kind: "error", name: "RangeError", message, traceback: [] } as const;
    this.#onEvent({ kind: "output", runId: this.#lastRunId, output });
  }

  #dropQueue(): void {
    this.#dropped = this.#dropped.concat(this.#queue);
    this.#queue = [];
  }

  /** Reports the current run, if there is one, and then the dropped ones. */
  #finish(outcome: RunOutcome, exitCode?: number): void {
    const running = this.#running;
    const dropped = this.#dropped.splice(0);
    this.#running = undefined;
    if (running) {
      clearInterval(running.asking);
      running.endMemoryWatch();
      if (running.isOutOfMemory) outcome = "error";
      Atomics.and(this.#flags, 0, ~PUBLISH_VARIABLES);
      const milliseconds = performance.now() - running.startedAt;
      this.#onEvent({ kind: "finished", runId: running.runId, outcome, milliseconds, exitCode });
    }
    for (const { runId } of dropped) {
      this.#onEvent({ kind: "finished", runId, outcome: "dropped", milliseconds: 0 });
    }
  }

  #end(outcome: RunOutcome): void {
    this.#phase = "ended";
    this.#stopper.end();
    this.#requests.end();
    this.#dropQueue();
    this.#finish(outcome);
  }
}
