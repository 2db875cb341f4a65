import { lastAtOrBefore } from "./code.ts";

/** Both count from 1, and columns count UTF-16 units, as in V8 and Monaco. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Converts between offsets and positions in one text. */
export class Lines {
  readonly #text: string;
  #cachedStarts?: number[];

  constructor(text: string) {
    this.#text = text;
  }

  get #starts(): number[] {
    return (this.#cachedStarts ??= [
      0,
      ...Array.from(this.#text.matchAll(/\r\n?|[\n\u2028\u2029]/g), (end) => end.index + end[0].length),
    ]);
  }

  offsetOf({ line, column }: Position): number {
    return (this.#starts[line - 1] ?? this.#text.length) + column - 1;
  }

  positionOf(offset: number): Position {
    const starts = this.#starts;
    const index = lastAtOrBefore(starts.length, (i) => starts[i], offset);
    return { line: index + 1, column: offset - starts[index] + 1 };
  }

  textOf(line: number): string {
    return this.#text.slice(this.#starts[line - 1], this.#starts[line]).trimEnd();
  }
}
