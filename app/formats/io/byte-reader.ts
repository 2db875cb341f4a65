import type { Source } from "./source.ts";

const WINDOW_BYTES = 1 << 16;
/** V8's strings end a little above 512 MB. */
const LONGEST_ITEM = 500e6;

/** Reads a source from front to back, in little-endian order. */
export class ByteReader {
  position = 0;
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;

  /** `what` names the whole, for errors. */
  constructor(
    readonly source: Source,
    private readonly what: string,
  ) {}

  get remaining(): number {
    return this.source.size - this.position;
  }

  /** Moves past some bytes, and gives their offset in the window. */
  private pass(length: number): number {
    if (this.position + length > this.windowStart + this.window.length || !(length >= 0)) {
      this.source.checkHas(this.position, length, this.what);
      if (length > LONGEST_ITEM)
        throw new Error(`${this.what} has an item of ${length} bytes, over the limit of 500 MB`);
      this.window = this.source.readBytes(
        this.position,
        Math.max(length, Math.min(WINDOW_BYTES, this.remaining)),
        this.what,
      );
      this.windowStart = this.position;
    }
    this.position += length;
    return this.position - length - this.windowStart;
  }

  /** Moves past some bytes without reading them, and gives them as a source. */
  skip(length: number, what = this.what): Source {
    const part = this.source.part(this.position, length, what);
    this.position += length;
    return part;
  }

  bytes(length: number): Buffer {
    const offset = this.pass(length);
    return this.window.subarray(offset, offset + length);
  }

  /** Of 1 to 6 bytes. */
  unsigned(length: number): number {
    const offset = this.pass(length);
    return this.window.readUIntLE(offset, length);
  }

  int32(): number {
    return this.unsigned(4) | 0;
  }

  /** Exact for any size or position that a file can have. */
  int64(): number {
    return this.unsigned(4) + this.int32() * 2 ** 32;
  }

  /** The text up to the next byte that `ends` it, which is passed too, or up to the end. */
  until(ends: (byte: number) => boolean, longest: number): string {
    let text = "";
    for (let byte = this.unsigned(1); !ends(byte); byte = this.unsigned(1)) {
      if (text.length >= longest) throw new Error(`${this.what} has a word of over ${longest} characters`);
      text += String.fromCharCode(byte);
      if (this.remaining === 0) break;
    }
    return text;
  }
}
