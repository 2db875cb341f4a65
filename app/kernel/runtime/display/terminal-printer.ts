import { stripVTControlCharacters } from "node:util";
import type { ValueOutput } from "../../../protocol/kernel.ts";
import { fractionDone, timingText } from "../../../protocol/progress-text.ts";

const LOG_EVERY_MILLISECONDS = 10_000;
/** Of more displays than this, the texts are not kept, so a last form is printed even if it equals the first. */
const MOST_REMEMBERED = 10_000;
const ERASE_LINE = "\r\u001b[K";

export type Stream = Pick<NodeJS.WriteStream, "write" | "isTTY" | "columns">;

function oneLine(output: ValueOutput): string {
  const text = stripVTControlCharacters(output.text.slice(0, 1000)).replace(/\s*[\r\n]\s*/g, " ");
  if (output.kind !== "progress") return text;
  const fraction = fractionDone(output);
  const percent = fraction === undefined ? "" : `${Math.floor(fraction * 100)}% · `;
  return `${text}  [${percent}${timingText(output)}]`;
}

/**
 * Prints values where nothing can be replaced in place. Standard output gets a display's first form and its last,
 * and so is the same on every run. Standard error gets bars and the forms between: on one line that is rewritten if
 * it is a terminal, and otherwise now and then.
 */
export class TerminalPrinter {
  readonly #stdout: Stream;
  readonly #stderr: Stream;
  /** By display: the text last put on standard output. */
  readonly #printed = new Map<number | undefined, string>();
  readonly #changing = new Map<number | undefined, ValueOutput>();
  /** The newest display that `#printed` had no room for. */
  #newestForgotten = 0;
  #logAt = Date.now() + LOG_EVERY_MILLISECONDS;
  #hasStatus = false;
  #atLineStart = true;

  constructor(stdout: Stream, stderr: Stream) {
    this.#stdout = stdout;
    this.#stderr = stderr;
  }

  /** Must come before any other text is written to either stream. */
  makeWayFor(text: string): void {
    if (this.#hasStatus) this.#stderr.write(ERASE_LINE);
    this.#hasStatus = false;
    if (text !== "") this.#atLineStart = text.endsWith("\n");
  }

  print(output: ValueOutput): void {
    const { displayId, text } = output;
    if (output.kind === "progress" && output.state !== "running") {
      const wasRunning = this.#changing.delete(displayId);
      if (wasRunning && output.depth === 0) this.#writeLine(this.#stderr, oneLine(output));
    } else if (output.kind === "progress" || this.#hasPrinted(displayId)) {
      this.#changing.set(displayId, output);
    } else {
      if (displayId !== undefined && this.#printed.size < MOST_REMEMBERED) this.#printed.set(displayId, text);
      else this.#newestForgotten = displayId ?? this.#newestForgotten;
      this.#writeLine(this.#stdout, text);
    }
    this.#showStatus();
  }

  /** Prints the last form of whatever has changed. */
  settle(): void {
    this.makeWayFor("");
    for (const [displayId, output] of this.#changing) {
      if (output.kind === "progress") this.#writeLine(this.#stderr, oneLine(output));
      else if (output.text !== this.#printed.get(displayId)) this.#writeLine(this.#stdout, output.text);
      this.#printed.set(displayId, output.text);
    }
    this.#changing.clear();
  }

  #hasPrinted(displayId: number | undefined): boolean {
    return displayId !== undefined && (this.#printed.has(displayId) || displayId <= this.#newestForgotten);
  }

  #writeLine(stream: Stream, text: string): void {
    this.makeWayFor("\n");
    stream.write(`${text}\n`);
  }

  #showStatus(): void {
    const { isTTY, columns } = this.#stderr;
    if (this.#changing.size === 0) return this.makeWayFor("");
    if (isTTY ? !this.#atLineStart : Date.now() < this.#logAt) return;
    const status = [...this.#changing.values()].map(oneLine).join("  |  ");
    this.#logAt = Date.now() + LOG_EVERY_MILLISECONDS;
    this.#hasStatus = Boolean(isTTY);
    // A line that wraps could not be erased.
    this.#stderr.write(isTTY ? ERASE_LINE + status.slice(0, (columns || 80) - 1) : `${status}\n`);
  }
}
