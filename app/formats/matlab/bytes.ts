// The bytes of a MATLAB 4 or 5 file, or of one of its compressed variables, in that file's byte order.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Source } from "../io/source.ts";
import { widened } from "./values.ts";

const WINDOW_BYTES = 8192;
/** Numbers of up to this many bytes are copied as the file is read, which is quicker than coming back for them. */
export const LARGEST_COPIED = 4096;

const SWAPS = { 2: "swap16", 4: "swap32", 8: "swap64" } as const;

export class Bytes {
  private windowStart = 0;

  /** `window` is the first of them, where those are known. */
  constructor(
    readonly source: Source,
    readonly isBigEndian: boolean,
    private window: Buffer = Buffer.alloc(0),
  ) {}

  /** The caller limits `length`. */
  read(position: number, length: number): Buffer {
    const offset = this.offsetOf(position, length);
    return this.window.subarray(offset, offset + length);
  }

  uint32(position: number): number {
    const offset = this.offsetOf(position, 4);
    return this.isBigEndian ? this.window.readUInt32BE(offset) : this.window.readUInt32LE(offset);
  }

  /** A copy that is little-endian and aligned. */
  host(position: number, count: number, width: number): Buffer {
    const copy = Buffer.from(this.read(position, count * width));
    return this.isBigEndian && width > 1 ? copy[SWAPS[width as keyof typeof SWAPS]]() : copy;
  }

  /** A vector of numbers that are stored as the type `held`. */
  numbers(position: number, count: number, held: DType, dtype = held): Tensor {
    const width = ELEMENT_BYTES[held];
    if (count * width <= LARGEST_COPIED)
      return fromArray(this.host(position, count, width), held, [count], dtype);
    return widened(this.source.readTensor(position, [count], held, "its data", this.isBigEndian), dtype);
  }

  private offsetOf(position: number, length: number): number {
    if (position < this.windowStart || position + length > this.windowStart + this.window.length) {
      const ahead = Math.min(WINDOW_BYTES, this.source.size - position);
      this.window = this.source.readBytes(position, Math.max(length, ahead), "its data");
      this.windowStart = position;
    }
    return position - this.windowStart;
  }
}
