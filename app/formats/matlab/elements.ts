// MATLAB 5's data elements. Each is a tag, which gives a type and a length, and then its bytes, padded to eight.
import { isUtf8 } from "node:buffer";
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { damaged } from "../format.ts";
import type { Bytes } from "./bytes.ts";

export const [MATRIX, COMPRESSED, UTF8] = [14, 15, 16];
export const TAG_BYTES = 8;

/** By a tag's type. The last three are text, in UTF-8, UTF-16 and UTF-32. */
export const HELD_TYPES = new Map<number, DType>([
  [1, "int8"],
  [2, "uint8"],
  [3, "int16"],
  [4, "uint16"],
  [5, "int32"],
  [6, "uint32"],
  [7, "float32"],
  [9, "float64"],
  [12, "int64"],
  [13, "uint64"],
  [UTF8, "uint8"],
  [17, "uint16"],
  [18, "uint32"],
]);

/** Of names and of dimensions. */
const LONGEST_HEADING = 1 << 24;

export interface Element {
  readonly type: number;
  /** Of its bytes, after the tag. */
  readonly start: number;
  readonly length: number;
}

/** An element's type as that of numbers, and how many it has. */
export function contentsOf({ type, length }: Element): [held: DType, count: number] {
  const held = HELD_TYPES.get(type);
  if (!held || length % ELEMENT_BYTES[held] !== 0)
    throw damaged(`${length} bytes of the type ${type} stand where numbers should`);
  return [held, length / ELEMENT_BYTES[held]];
}

/** The elements in a run of bytes, one after another. */
export class Elements {
  constructor(
    readonly bytes: Bytes,
    public position: number,
    private readonly end = Infinity,
  ) {}

  static inside(bytes: Bytes, { start, length }: Element): Elements {
    return new Elements(bytes, start, start + length);
  }

  get remaining(): number {
    return this.end - this.position;
  }

  next(): Element {
    const { bytes, position } = this;
    if (this.remaining < TAG_BYTES) throw damaged("an array lacks some of its parts");
    const word = bytes.uint32(position);
    // Up to four bytes may share eight with a short tag.
    const isSmall = word > 0xffff;
    const [start, length] = isSmall
      ? [position + 4, word >>> 16]
      : [position + 8, bytes.uint32(position + 4)];
    if (isSmall && length > 4) throw damaged("a tag is not valid");
    // An array's parts are checked one by one, since Octave may overstate its length.
    if (word !== MATRIX) bytes.source.checkHas(start, length, "an array");
    if (start + length > this.end) throw damaged("a part is longer than its array");
    const padded = word === COMPRESSED ? length : Math.ceil(length / 8) * 8;
    this.position = isSmall ? position + 8 : start + padded;
    return { type: word & 0xffff, start, length };
  }

  /** Another place in the same run, which moves on its own. */
  copy(): Elements {
    return new Elements(this.bytes, this.position, this.end);
  }

  /** The next element, as 32-bit integers. */
  words(): number[] {
    const element = this.heading();
    const [held, count] = contentsOf(element);
    if (held !== "int32" && held !== "uint32") throw damaged(`${held} numbers stand where sizes should`);
    const words = [];
    while (words.length < count) words.push(this.bytes.uint32(element.start + 4 * words.length) | 0);
    return words;
  }

  /** The next element, as the bytes of one name or of several. */
  letters(): Buffer {
    const element = this.heading();
    if (ELEMENT_BYTES[contentsOf(element)[0]] !== 1) throw damaged("a name is not text");
    return this.bytes.read(element.start, element.length);
  }

  private heading(): Element {
    const element = this.next();
    if (element.length > LONGEST_HEADING)
      throw damaged(`an array has ${element.length} bytes of names or sizes`);
    return element;
  }
}

/** A name ends at its first zero. Writers other than MATLAB may use any letters. */
export function nameIn(bytes: Buffer): string {
  if (bytes.length === 0) return "";
  const own = bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
  return own.toString(isUtf8(own) ? "utf8" : "latin1");
}
