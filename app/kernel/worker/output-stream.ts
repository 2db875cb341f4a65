import type { Output } from "../../protocol/kernel.ts";
import { countText } from "../../text/numbers.ts";
import { printsEverything } from "../runtime/safepoint.ts";

type StreamName = "stdout" | "stderr";

/** Within one window, this many writes are sent at once. The rest wait and go together. */
const IMMEDIATE_WRITES = 32;
const WINDOW_MILLISECONDS = 50;
const MOST_HELD_CHARACTERS = 1_000_000;
/** A run's first characters all get through. After them, only the end of each slower window does. */
const WHOLE_CHARACTERS = printsEverything ? Infinity : 1_000_000;
const FLOOD_WINDOW_MILLISECONDS = 500;
const FLOOD_CHARACTERS = 2000;

export interface OutputSink {
  send(output: Output): void;
  /** Asks for `flush` to be called after a while, even if this thread stays busy. */
  requestFlush(milliseconds: number): void;
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Batches and bounds the console text of one run. */
export class OutputStream {
  readonly #sink: OutputSink;
  #held: { stream: StreamName; text: string }[] = [];
  #heldLength = 0;
  #written = 0;
  #omitted = { lines: 0, characters: 0 };
  #windowEnd = 0;
  #writesInWindow = 0;
  #flushRequested = false;
  #atLineStart = true;

  constructor(sink: OutputSink) {
    this.#sink = sink;
  }

  write(stream: StreamName, text: string): void {
    const remaining = WHOLE_CHARACTERS - this.#written;
    if (remaining > 0) {
      this.#hold(stream, text.slice(0, remaining));
      const isFull = text.length >= remaining || this.#heldLength > MOST_HELD_CHARACTERS;
      if (isFull || this.#maySendNow()) this.flush();
      else this.#requestFlush(WINDOW_MILLISECONDS);
    }
    this.#written += text.length;
    if (text.length <= remaining) return;
    this.#hold(stream, text.slice(Math.max(remaining, 0)));
    if (this.#heldLength > 8 * FLOOD_CHARACTERS) this.#trim();
    this.#requestFlush(FLOOD_WINDOW_MILLISECONDS);
  }

  flush(): void {
    this.#flushRequested = false;
    if (this.#written > WHOLE_CHARACTERS) this.#trim();
    const { lines, characters } = this.#omitted;
    if (characters > 0) {
      const amount = lines > 0 ? `${countText(lines)} lines` : `${countText(characters)} characters`;
      this.#held.unshift({
        stream: "stderr",
        text: `${this.#atLineStart ? "" : "\n"}[${amount} left out]\n`,
      });
      this.#omitted = { lines: 0, characters: 0 };
    }
    this.#heldLength = 0;
    for (const { stream, text } of this.#held.splice(0)) {
      this.#atLineStart = text.endsWith("\n");
      this.#sink.send({ kind: "stream", stream, text });
    }
  }

  #hold(stream: StreamName, text: string): void {
    if (text === "") return;
    const last = this.#held.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#held.push({ stream, text });
    this.#heldLength += text.length;
  }

  #maySendNow(): boolean {
    const now = performance.now();
    if (now >= this.#windowEnd) {
      this.#windowEnd = now + WINDOW_MILLISECONDS;
      this.#writesInWindow = 0;
    }
    return ++this.#writesInWindow <= IMMEDIATE_WRITES;
  }

  #requestFlush(milliseconds: number): void {
    if (this.#flushRequested) return;
    this.#flushRequested = true;
    this.#sink.requestFlush(milliseconds);
  }

  /** Keeps the newest text, from the start of a line where there is one. */
  #trim(): void {
    while (this.#heldLength > FLOOD_CHARACTERS) {
      const [oldest] = this.#held;
      const excess = this.#heldLength - FLOOD_CHARACTERS;
      const lineEnd = oldest.text.indexOf("\n", excess - 1) + 1;
      const gone = oldest.text.slice(0, lineEnd > 0 && lineEnd < this.#heldLength ? lineEnd : excess);
      this.#omitted.lines += countLines(gone);
      this.#omitted.characters += gone.length;
      this.#heldLength -= gone.length;
      oldest.text = oldest.text.slice(gone.length);
      if (oldest.text === "") this.#held.shift();
    }
  }
}
