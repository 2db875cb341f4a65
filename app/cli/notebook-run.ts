import { Kernel } from "../kernel/host/kernel.ts";
import { UNSETTLED_AWAIT } from "../kernel/messages.ts";
import { TerminalPrinter } from "../kernel/runtime/display/terminal-printer.ts";
import { appendOutput } from "../notebook/append-output.ts";
import type { Cell } from "../notebook/notebook.ts";
import { pictureOf } from "../plots/png/pictures.ts";
import type { KernelEvent, Output } from "../protocol/kernel.ts";

/** Runs cells in order in a kernel of their own, prints what they show, and gathers their results. */
export class NotebookRun {
  /** A cell's index is its run's id. Those that have not run have no results. */
  readonly cells: Cell[];
  /** Why the run ended early, in words that follow the file's name. */
  failure: string | undefined;
  /** Whether that was an await that nothing could settle. */
  isUnsettled = false;
  readonly #printer = new TerminalPrinter(process.stdout, process.stderr);
  readonly #kernel: Kernel;
  #index = 0;
  #onFinished = (): void => {};

  constructor(cells: readonly Cell[], directory: string) {
    this.cells = cells.map((cell) => ({ ...cell, outputs: [], executionCount: null }));
    this.#kernel = new Kernel({ directory, isUnattended: true, onEvent: (event) => this.#receive(event) });
  }

  /** What the cells have put in `process.exitCode`. */
  get exitCode(): number | undefined {
    return this.#kernel.exitCode;
  }

  async run(withPictures: boolean): Promise<void> {
    for (const [index, { id, type, source }] of this.cells.entries()) {
      if (this.failure) break;
      if (type !== "code" || source.trim() === "") continue;
      this.#index = index;
      await new Promise<void>((resolve) => {
        this.#onFinished = resolve;
        this.#kernel.run({ runId: index, cellId: id, source });
      });
      this.#printer.settle();
      if (withPictures) await this.#addPictures();
    }
    // This never settles if the kernel is inside a call that cannot be interrupted.
    void this.#kernel.dispose();
  }

  /** Asked again, it does not wait for the cell. */
  interrupt(): void {
    if (this.failure) this.#onFinished();
    this.failure ??= `was interrupted in cell ${this.#index + 1}`;
    this.#kernel.stop();
  }

  /** After each cell, since a later one may end the kernel and take the values with it. */
  async #addPictures(): Promise<void> {
    for (const [index, { outputs }] of this.cells.entries()) {
      for (const output of outputs) {
        if (!("figure" in output) || !output.figure || output.png) continue;
        const png = await pictureOf(output.figure).catch(({ message }: Error) => {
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

  #add(index: number, output: Output): void {
    const cell = this.cells[index];
    this.cells[index] = { ...cell, outputs: appendOutput(cell.outputs, output) };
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
    this.#kernel.stop();
  }
}
