import { KernelClient } from "../engine/kernel-client.ts";
import { TerminalPrinter } from "../kernel/runtime/display/terminal-printer.ts";
import { appendOutput, displayIdOf, MAX_DISPLAYS, TOO_MANY_DISPLAYS } from "../notebook/append-output.ts";
import type { Cell } from "../notebook/notebook.ts";
import type { Engine } from "../protocol/engine.ts";
import { type KernelEvent, type Output, UNSETTLED_AWAIT } from "../protocol/kernel.ts";

/** Runs cells in order in a kernel of their own, prints what they show, and gathers their results. */
export class NotebookRun {
  /** A cell's index is its run's id. Those that have not run have no results. */
  readonly cells: Cell[];
  /** Why the run ended early, in words that follow the file's name. */
  failure: string | undefined;
  /** Whether that was an await that nothing could settle. */
  isUnsettled = false;
  /** What the cells have put in `process.exitCode`. */
  exitCode: number | undefined;
  readonly #printer = new TerminalPrinter(process.stdout, process.stderr);
  readonly #engine: Engine;
  readonly #kernel: KernelClient;
  /** By cell: the displays that it stores, and 0 once it has had to leave one out. */
  readonly #displays: Set<number>[];
  #index = 0;
  #onFinished = (): void => {};

  constructor(engine: Engine, cells: readonly Cell[]) {
    this.cells = cells.map((cell) => ({ ...cell, outputs: [], executionCount: null }));
    this.#displays = cells.map(() => new Set());
    this.#engine = engine;
    this.#kernel = new KernelClient(engine, (event) => this.#receive(event));
  }

  async run(directory: string, withPictures: boolean): Promise<void> {
    await this.#kernel.request("kernel/start", { directory, isUnattended: true });
    for (const [index, { id, type, source }] of this.cells.entries()) {
      if (this.failure) break;
      if (type !== "code" || source.trim() === "") continue;
      this.#index = index;
      const finished = new Promise<void>((resolve) => (this.#onFinished = resolve));
      await this.#kernel.request("kernel/run", { runId: index, cellId: id, source });
      await finished;
      this.#printer.settle();
      if (withPictures) await this.#addPictures();
    }
    this.#kernel.end();
  }

  /** Asked again, it does not wait for the cell. */
  interrupt(): void {
    if (this.failure) this.#onFinished();
    this.failure ??= `was interrupted in cell ${this.#index + 1}`;
    this.#stop();
  }

  #stop(): void {
    // A signal may come after the kernel has ended.
    this.#kernel.request("kernel/stop", {}).catch(() => {});
  }

  /** After each cell, since a later one may end the kernel and take the values with it. */
  async #addPictures(): Promise<void> {
    for (const [index, { outputs }] of this.cells.entries()) {
      for (const output of outputs) {
        if (!("figure" in output) || !output.figure || output.png) continue;
        const png = await this.#engine
          .request("plot/picture", { figure: output.figure, zoom: 1 })
          .catch(({ message }: Error) => {
            process.stderr.write(`A picture in cell ${index + 1} could not be drawn: ${message}\n`);
            return undefined;
          });
        const cell = this.cells[index];
        this.cells[index] = {
          ...cell,
          outputs: cell.outputs.map((each) => (each === output ? { ...output, png } : each)),
        };
      }
    }
  }

  #receive(event: KernelEvent): void {
    switch (event.kind) {
      case "started":
        this.cells[event.runId] = { ...this.cells[event.runId], executionCount: event.executionCount };
        break;
      case "output":
        this.#add(event.runId, event.output);
        break;
      case "finished":
        if (event.outcome === "ok" || event.outcome === "error") this.exitCode = event.exitCode;
        // A cell that calls process.exit stops itself, and shows no error.
        if (event.outcome === "stopped") this.failure ??= `ended early in cell ${event.runId + 1}`;
        this.#onFinished();
        break;
      case "unstoppable":
        this.#onFinished();
        break;
      case "exited":
        this.#add(this.#index, { kind: "error", name: "KernelExit", message: event.reason, traceback: [] });
        break;
    }
  }

  /** Everything is printed, but a cell stores only as much as it would in the window. */
  #store(index: number, output: Output): void {
    const [cell, displays, id] = [this.cells[index], this.#displays[index], displayIdOf(output)];
    if (id !== undefined && !displays.has(id)) {
      if (displays.size > MAX_DISPLAYS) return;
      if (displays.size === MAX_DISPLAYS) output = TOO_MANY_DISPLAYS;
      displays.add(displayIdOf(output) ?? 0);
    }
    this.cells[index] = { ...cell, outputs: appendOutput(cell.outputs, output) };
  }

  #add(index: number, output: Output): void {
    this.#store(index, output);
    if (output.kind === "stream") {
      this.#printer.makeWayFor(output.text);
      process[output.stream].write(output.text);
    } else if (output.kind === "error") this.#fail(output);
    else this.#printer.print(output);
  }

  /** An error in a timer, or a rejection that nothing handles, ends the run too, as it would a script. */
  #fail({ name, message, traceback, location }: Extract<Output, { kind: "error" }>): void {
    this.#printer.settle();
    process.stderr.write(`${[`${name}: ${message}`, ...traceback].join("\n")}\n`);
    const running = `cell ${this.#index + 1}`;
    const cell = `cell ${this.cells.findIndex(({ id }) => id === location?.cellId) + 1}`;
    const place = location && `line ${location.line} of ${location.file ?? cell}`;
    const where = !location ? "" : cell === running ? `, line ${location.line}` : `, at ${place}`;
    this.isUnsettled ||= !this.failure && name === UNSETTLED_AWAIT;
    this.failure ??= `failed in ${running}${where}`;
    this.#stop();
  }
}
