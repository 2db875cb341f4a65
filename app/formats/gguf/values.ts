// The numbers, texts and lists that a GGUF header is made of.
import { isUtf8 } from "node:buffer";
import { Budget } from "../dictionaries.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";
import { numberIfSafe, textOf } from "../plain-values.ts";

const DEEPEST_LIST = 32;
const BATCH_BYTES = 1 << 16;
const FEWEST_IN_BATCH = 64;
/** As wide as a text's length. No end of it is also a start, so it cannot be made by a text that is next to it. */
const SEPARATOR = "\x1e\0\0\0\0\0\0\0";

type Scalar = readonly [
  name: string,
  bytes: number,
  read: (view: DataView, at: number, isLittle: boolean) => unknown,
];

const [STRING, ARRAY] = [8, 9];
const SCALARS: Readonly<Record<number, Scalar | undefined>> = {
  0: ["uint8", 1, (view, at) => view.getUint8(at)],
  1: ["int8", 1, (view, at) => view.getInt8(at)],
  2: ["uint16", 2, (view, at, isLittle) => view.getUint16(at, isLittle)],
  3: ["int16", 2, (view, at, isLittle) => view.getInt16(at, isLittle)],
  4: ["uint32", 4, (view, at, isLittle) => view.getUint32(at, isLittle)],
  5: ["int32", 4, (view, at, isLittle) => view.getInt32(at, isLittle)],
  6: ["float32", 4, (view, at, isLittle) => view.getFloat32(at, isLittle)],
  7: ["bool", 1, (view, at) => view.getUint8(at) !== 0],
  10: ["uint64", 8, (view, at, isLittle) => numberIfSafe(view.getBigUint64(at, isLittle))],
  11: ["int64", 8, (view, at, isLittle) => numberIfSafe(view.getBigInt64(at, isLittle))],
  12: ["float64", 8, (view, at, isLittle) => view.getFloat64(at, isLittle)],
};

export interface Typed {
  readonly value: unknown;
  /** As in "array of uint32". */
  readonly type: string;
}

export class ValueReader {
  readonly #reader: ByteReader;
  readonly #budget = new Budget();

  constructor(
    source: Source,
    private readonly isBigEndian: boolean,
  ) {
    this.#reader = new ByteReader(source, "the header");
  }

  get position(): number {
    return this.#reader.position;
  }

  uint32(): number {
    return this.isBigEndian ? this.#reader.bytes(4).readUInt32BE() : this.#reader.unsigned(4);
  }

  /** Exact for any size or position that a file can have. */
  uint64(): number {
    const first = this.uint32();
    return this.isBigEndian ? first * 2 ** 32 + this.uint32() : first + this.uint32() * 2 ** 32;
  }

  text(): string {
    return textOf(this.#reader.bytes(this.uint64()));
  }

  /** Refuses a count of items that the rest of the file is too short for. */
  expect(count: number, leastBytes: number, what: string): void {
    this.#reader.source.checkHas(this.position, count * leastBytes, `a list of ${count} ${what}`);
    this.#budget.spend(count, 1);
  }

  /** A type's number, and then a value of that type. */
  typed(): Typed {
    const { value, type } = this.#list(this.uint32(), 1, 0);
    return { value: value[0], type };
  }

  #texts(count: number): string[] {
    const texts: string[] = [];
    while (texts.length < count) for (const text of this.#batch(count - texts.length)) texts.push(text);
    return texts;
  }

  /** At least one of the next texts. To decode many at once and split them is what makes a vocabulary quick. */
  #batch(most: number): string[] {
    if (most < FEWEST_IN_BATCH) return [this.text()];
    const { source, position, remaining } = this.#reader;
    const bytes = source.readBytes(position, Math.min(BATCH_BYTES, remaining), "the header");
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const [low, high] = this.isBigEndian ? [4, 0] : [0, 4];
    let [count, end] = [0, 0];
    for (; count < most && end + 8 <= bytes.length; count++) {
      const next = end + 8 + view.getUint32(end + low, !this.isBigEndian);
      if (next > bytes.length || view.getUint32(end + high) !== 0) break;
      view.setUint32(end, SEPARATOR.charCodeAt(0), true);
      view.setUint32(end + 4, 0);
      end = next;
    }
    const joined = bytes.subarray(8, end);
    const texts = isUtf8(joined) ? joined.toString().split(SEPARATOR) : [];
    if (texts.length !== count) return Array.from({ length: Math.max(count, 1) }, () => this.text());
    this.#reader.skip(end);
    return texts;
  }

  #list(code: number, count: number, depth: number): { value: unknown[]; type: string } {
    const scalar = SCALARS[code];
    if (!scalar && code !== STRING && code !== ARRAY)
      throw new Error(`it has a value of the unknown type ${code}`);
    if (depth > DEEPEST_LIST) throw new Error(`it has lists nested deeper than the limit of ${DEEPEST_LIST}`);
    this.expect(count, scalar?.[1] ?? 8, "values");
    const value: unknown[] = [];
    if (scalar) {
      const [type, width, read] = scalar;
      const { buffer, byteOffset, length } = this.#reader.bytes(count * width);
      const view = new DataView(buffer, byteOffset, length);
      for (let at = 0; at < length; at += width) value.push(read(view, at, !this.isBigEndian));
      return { value, type };
    }
    if (code === STRING) {
      return { value: this.#texts(count), type: "string" };
    }
    const types = new Set<string>();
    while (value.length < count) {
      const list = this.#list(this.uint32(), this.uint64(), depth + 1);
      value.push(list.value);
      types.add(list.type);
    }
    return { value, type: `array of ${[...types].join(" and ")}` };
  }
}
