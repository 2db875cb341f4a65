import type { Screen, Slot } from "../../../display/screen.ts";
import { endOpenBars } from "./bar.ts";
import { present } from "./present.ts";
import { type Stream, TerminalPrinter } from "./terminal-printer.ts";

const DRAW_EVERY_MILLISECONDS = 100;

/** A printer that gets out of the way of whatever the script itself writes. */
function createPrinter(): TerminalPrinter {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream): Stream => {
    const write = stream.write.bind(stream);
    if (stream.isTTY) {
      stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
        printer.makeWayFor(typeof chunk === "string" ? chunk : String.fromCharCode(...chunk.slice(-1)));
        return write(chunk, ...(rest as []));
      };
    }
    return { write, isTTY: stream.isTTY, columns: stream.columns };
  });
  const printer = new TerminalPrinter(stdout, stderr);
  return printer;
}

/** Shows a script's values as text. It leaves the process alone until the script shows something. */
export class TerminalScreen implements Screen {
  readonly #held = new Map<number, unknown>();
  #printer: TerminalPrinter | undefined;
  #lastId = 0;
  #drawAt = 0;

  show(value: unknown): Slot {
    const displayId = ++this.#lastId;
    this.#draw(displayId, value);
    return (next, isLast) => {
      if (this.#held.size === 0) setTimeout(() => this.#flush(), DRAW_EVERY_MILLISECONDS).unref();
      this.#held.set(displayId, next);
      // No timer fires in a synchronous loop.
      if (isLast || Date.now() >= this.#drawAt) this.#flush();
    };
  }

  #flush(): void {
    const held = [...this.#held];
    this.#held.clear();
    for (const [displayId, value] of held) this.#draw(displayId, value);
    this.#drawAt = Date.now() + DRAW_EVERY_MILLISECONDS;
  }

  #draw(displayId: number, value: unknown): void {
    if (!this.#printer) {
      this.#printer = createPrinter();
      process.on("exit", () => {
        endOpenBars();
        this.#flush();
        this.#printer?.settle();
      });
    }
    this.#printer.print({ ...present(value, "message").output, displayId });
  }
}
