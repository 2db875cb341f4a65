import { describeValue } from "../describe-value.ts";
import type { Screen, Slot } from "./screen.ts";
import { TerminalPrinter } from "./terminal-printer.ts";

const DRAW_EVERY_MILLISECONDS = 100;

/** Shows a script's values as text. */
export class TerminalScreen implements Screen {
  readonly #printer = new TerminalPrinter();
  readonly #held = new Map<number, unknown>();
  #lastId = 0;
  #drawAt = 0;

  constructor() {
    process.on("exit", () => {
      this.#flush();
      this.#printer.end();
    });
  }

  show(value: unknown): Slot {
    const displayId = ++this.#lastId;
    this.#flush();
    this.#draw(displayId, value);
    return (next) => {
      if (this.#held.size === 0) setTimeout(() => this.#flush(), DRAW_EVERY_MILLISECONDS).unref();
      this.#held.set(displayId, next);
      if (Date.now() >= this.#drawAt) this.#flush();
    };
  }

  #flush(): void {
    const held = [...this.#held];
    this.#held.clear();
    for (const [displayId, value] of held) this.#draw(displayId, value);
    this.#drawAt = Date.now() + DRAW_EVERY_MILLISECONDS;
  }

  #draw(displayId: number, value: unknown): void {
    this.#printer.print({ ...describeValue(value, false, "message").output, displayId });
  }
}
