import type { ValueOutput } from "../../protocol/kernel.ts";

/** Prints each display, and its last form at the end. */
export class TerminalPrinter {
  readonly #seen = new Set<number | undefined>();
  readonly #last = new Map<number | undefined, string>();

  print({ displayId, text }: ValueOutput): void {
    if (this.#seen.has(displayId)) this.#last.set(displayId, text);
    else process.stdout.write(`${text}\n`);
    this.#seen.add(displayId);
  }

  end(): void {
    for (const text of this.#last.values()) process.stdout.write(`${text}\n`);
  }
}
