import { setImmediate } from "node:timers/promises";
import type { MessagePort } from "node:worker_threads";
import { applyEdit } from "./apply-edit.ts";
import { History } from "./history.ts";
import { cleanUp } from "../../formats/io/cleanup.ts";
import { UNSETTLED_AWAIT, type Output } from "../../protocol/kernel.ts";
import {
  collectGarbage,
  emptyDeviceCaches,
  leaveFusion,
  leaveScopes,
  setBaseDirectory,
  stopObserving,
} from "../../torch/host.ts";
import {
  type Command,
  FLUSH_OUTPUT,
  PUBLISH_VARIABLES,
  type Report,
  type Request,
  type RunCommand,
  SERVE_REQUESTS,
  type WorkerState,
} from "../messages.ts";
import { endOpenBars, forgetOpenBars } from "../runtime/display/bar.ts";
import { CellScreen } from "../runtime/display/cell-screen.ts";
import { describeError } from "../runtime/errors/describe-error.ts";
import { setProductUndecided } from "../runtime/helpers/ambiguous-product.ts";
import { Loader } from "../runtime/loading/loader.ts";
import { Source } from "../runtime/loading/source.ts";
import { beginRun, isStopRequested, STOPPED, stopRun } from "../runtime/safepoint.ts";
import { VariablePublisher } from "../runtime/variables/publisher.ts";
import { expireKeys } from "../runtime/variables/remembered-keys.ts";
import { presentView, valueInfo } from "../runtime/variables/survey.ts";
import { OutputStream } from "./output-stream.ts";
import { RequestServer } from "./request-server.ts";

/** Long enough that cells which run one after another do not each wait for a collection. */
const COLLECT_AFTER_MILLISECONDS = 250;

/** The worker's half of a kernel: it obeys commands and reports what cells do. */
export class CellRunner {
  readonly #report: (report: Report) => void;
  readonly #loader = new Loader({ stoppable: true });
  readonly #variables: VariablePublisher = new VariablePublisher(
    this.#loader.scope,
    () => this.screen.watches(),
    (state) => this.#report({ kind: "variables", state }),
  );
  readonly screen = new CellScreen({
    send: (runId, output) => this.#send(output, runId),
    requestFlush: (milliseconds) => this.#requestFlush(milliseconds),
  });
  readonly #history = new History();
  readonly #requests: RequestServer;
  #directory = "";
  /** The latest run, which also gets whatever timers print after it has finished. */
  #runId = 0;
  #isRunning = false;
  #collection?: NodeJS.Timeout;
  output = this.#createOutput();

  constructor(report: (report: Report) => void, requestPort: MessagePort) {
    this.#report = report;
    this.#requests = new RequestServer(
      requestPort,
      (request) => this.#handle(request),
      (answer) => report({ kind: "answer", answer }),
    );
  }

  obey(command: Command): void {
    switch (command.kind) {
      case "run":
        // Two channels keep no order, so an edit that was sent first may still be waiting on its own.
        this.#requests.serveWaiting();
        void this.#run(command);
        break;
      case "stop":
        // A late question about an earlier stop must not end the run that followed it.
        if (!isStopRequested()) break;
        stopRun();
        leaveScopes();
        leaveFusion();
        stopObserving();
        cleanUp();
        this.#isRunning = false;
        this.#requests.recover();
        endOpenBars();
        this.screen.endRun();
        this.output.flush();
        this.#variables.pause();
        this.#report({ kind: "stopped", attempt: command.attempt });
        break;
      case "list-variables":
        this.screen.flush();
        this.#report({ kind: "variables", state: this.#finalState() });
        this.#collectSoon();
        break;
      case "release-outputs":
        this.screen.release(command.cellId);
        this.#collectSoon();
        break;
      case "set-directory":
        setBaseDirectory((this.#directory = command.directory));
        break;
    }
  }

  /** Does what the main thread has asked through the flags. */
  serve(requests: number): void {
    if (requests & FLUSH_OUTPUT) this.flush();
    if (requests & SERVE_REQUESTS) this.#requests.serveWaiting();
    if (requests & PUBLISH_VARIABLES) this.#variables.publish();
  }

  flush(): void {
    this.output.flush();
    this.screen.flush();
  }

  /** Shows an error that no cell was waiting for, unless it is only a stopped run unwinding. */
  showStrayError(error: unknown): void {
    const output = describeError(error);
    if (output.name !== STOPPED) this.#send(output);
  }

  /** For when the event loop has nothing left to do, so that a run which has not ended never will. */
  showUnsettledRun(): void {
    if (!this.#isRunning || isStopRequested()) return;
    const message = "The cell is waiting for a promise that nothing is left to settle";
    this.#send({ kind: "error", name: UNSETTLED_AWAIT, message, traceback: [] });
  }

  #handle(request: Request): unknown {
    if (request.kind === "value-info") return valueInfo(this.#loader.scope, request.path);
    if (request.kind === "watch") {
      this.#variables.watch(request.watch);
      return 0;
    }
    this.#collectSoon();
    const count = applyEdit(this.#history, presentView(this.#loader.scope, request.target), request.edit);
    this.#variables.publish();
    return count;
  }

  #send(output: Output, runId = this.#runId): void {
    this.output.flush();
    this.#report({ kind: "output", runId, output });
  }

  async #run(command: RunCommand): Promise<void> {
    const { runId, cellId, source, executionCount, isFollowed, asksAboutStar = false } = command;
    setProductUndecided(asksAboutStar);
    this.output.flush();
    this.#runId = runId;
    this.output = this.#createOutput();
    forgetOpenBars();
    this.screen.beginRun(runId, cellId);
    this.#variables.release();
    this.#variables.resume();
    const run = beginRun();
    this.#isRunning = true;
    let failed = false;
    try {
      const result = await this.#loader.runCell(
        Source.ofCell(cellId, executionCount, source),
        this.#directory,
      );
      if (!run.stopped) this.screen.showResult(result?.[0]);
    } catch (error) {
      failed = true;
      if (!run.stopped && !isStopRequested()) this.#send(describeError(error));
    }
    // What the run has left goes with the report of its end.
    if (!run.stopped) this.#variables.pause();
    // Node reports the cell's unhandled rejections before the next turn of the event loop.
    await setImmediate();
    // The answer to the stop command ends a stopped run.
    if (run.stopped || isStopRequested()) return;
    this.#isRunning = false;
    this.#collectSoon();
    if (failed) endOpenBars();
    this.screen.endRun();
    this.output.flush();
    const exitCode = process.exitCode === undefined ? undefined : Number(process.exitCode);
    const state = isFollowed && !failed && this.#variables.canWait ? undefined : this.#finalState();
    this.#report({ kind: "finished", runId, failed, exitCode, state });
  }

  /** The timer serves an idle worker, and the main thread's flag a busy one. */
  #requestFlush(milliseconds: number): void {
    setTimeout(() => this.flush(), milliseconds);
    this.#report({ kind: "output-held", milliseconds });
  }

  /** V8 does not know how large tensors are, so an idle worker would hold dead ones for ever. */
  #collectSoon(): void {
    clearTimeout(this.#collection);
    this.#collection = setTimeout(() => {
      collectGarbage();
      if (this.#history.prune()) collectGarbage();
      emptyDeviceCaches();
    }, COLLECT_AFTER_MILLISECONDS);
  }

  #createOutput(): OutputStream {
    return new OutputStream({
      send: (output) => this.#report({ kind: "output", runId: this.#runId, output }),
      requestFlush: (milliseconds) => this.#requestFlush(milliseconds),
    });
  }

  #finalState(): WorkerState {
    expireKeys();
    this.#variables.resume();
    return this.#variables.snapshot();
  }
}
