// Protobuf's wire format, read where it lies. pbf and protobufjs need the whole message in one buffer, and a model's
// is up to 2 GB, nearly all of which is tensors that should stay in the file.
import { Budget } from "../dictionaries.ts";
import type { Source } from "../io/source.ts";
import { textOf } from "../plain-values.ts";

export const [VARINT, FIXED64, DELIMITED, FIXED32] = [0, 1, 2, 5];

const WINDOW_BYTES = 1 << 14;
const LONGEST_VARINT = 10;
const LONGEST_TEXT = 100e6;

/** The bytes are not those of a message. */
export class WireError extends Error {}

/** Positions count from the start of the file. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Its span is its value. Numbers that follow each other under one tag are one field, with their tags between them. */
export interface Field extends Span {
  readonly number: number;
  readonly wireType: number;
  /** Where its first tag is. */
  readonly tagStart: number;
  readonly count: number;
}

export class WireReader {
  #position = 0;
  #window: Buffer = Buffer.alloc(0);
  #windowStart = 0;
  readonly #budget = new Budget();

  constructor(readonly source: Source) {}

  part({ start, end }: Span): Source {
    return this.source.part(start, end - start, "a field");
  }

  bytes({ start, end }: Span): Buffer {
    if (end - start > LONGEST_TEXT) throw new Error("it has a text over the limit of 100 MB");
    this.#cover(start, end - start);
    return this.#window.subarray(start - this.#windowStart, end - this.#windowStart);
  }

  /** The numbers of a field, packed or not. It throws if there are more than `most`. */
  integers({ start, end, wireType }: Field, most: number): bigint[] {
    const values: bigint[] = [];
    for (this.#position = start; this.#position < end;) {
      if (values.length === most) throw new Error(`it has a list of numbers over the limit of ${most}`);
      if (wireType === VARINT && values.length > 0) this.#varint(end);
      const first = this.#position;
      this.#varint(end);
      const digits = this.bytes({ start: first, end: this.#position });
      values.push(
        BigInt.asIntN(
          64,
          digits.reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 127), 0n),
        ),
      );
    }
    return values;
  }

  fields({ start, end }: Span): Field[] {
    const fields: { -readonly [Key in keyof Field]: Field[Key] }[] = [];
    for (this.#position = start; this.#position < end;) {
      const tagStart = this.#position;
      const tag = this.#varint(end);
      const [number, wireType] = [Math.floor(tag / 8), tag % 8];
      if (number === 0 || tag >= 2 ** 32) throw new WireError(`it has no valid field at byte ${tagStart}`);
      const valueStart = this.#passValue(wireType, end);
      const last = fields.at(-1);
      const isRepeat = wireType !== DELIMITED && last?.number === number && last.wireType === wireType;
      if (isRepeat && valueStart - tagStart === last.start - last.tagStart) {
        last.end = this.#position;
        last.count++;
      } else {
        this.#budget.spend(2);
        fields.push({ number, wireType, tagStart, start: valueStart, end: this.#position, count: 1 });
      }
    }
    return fields;
  }

  /** Gives where the value starts. */
  #passValue(wireType: number, end: number): number {
    const before = this.#position;
    if (wireType === VARINT) {
      this.#varint(end);
      return before;
    }
    const length = wireType === DELIMITED ? this.#varint(end) : wireType === FIXED32 ? 4 : 8;
    if (wireType !== DELIMITED && wireType !== FIXED32 && wireType !== FIXED64)
      throw new WireError(`it has no valid field before byte ${before}`);
    const start = this.#position;
    this.#checkReach((this.#position += length), end);
    return start;
  }

  #checkReach(needed: number, end: number): void {
    if (needed <= end) return;
    throw new WireError(
      end === this.source.size
        ? `it is cut short: a field needs ${needed} bytes, but there are ${end}`
        : `it is damaged: a field reaches past byte ${end}, where its message ends`,
    );
  }

  /** Exact for any size or position that a file can have. */
  #varint(end: number): number {
    for (let value = 0, unit = 1, length = 0; length < LONGEST_VARINT; length++, unit *= 128) {
      this.#checkReach(this.#position + 1, end);
      this.#cover(this.#position, 1);
      const byte = this.#window[this.#position++ - this.#windowStart];
      value += (byte & 127) * unit;
      if (byte < 128) return value;
    }
    throw new WireError(`it is damaged: the number before byte ${this.#position} is too long`);
  }

  #cover(start: number, length: number): void {
    if (start >= this.#windowStart && start + length <= this.#windowStart + this.#window.length) return;
    const size = Math.max(length, Math.min(WINDOW_BYTES, this.source.size - start));
    this.#window = this.source.readBytes(start, size, "a field");
    this.#windowStart = start;
  }
}

/** As in protobuf, a message may come in several pieces, and the last value of a single field counts. */
export class Message {
  readonly fields: readonly Field[];

  constructor(
    readonly reader: WireReader,
    readonly pieces: readonly Span[],
  ) {
    this.fields =
      pieces.length === 1 ? reader.fields(pieces[0]) : pieces.flatMap((piece) => reader.fields(piece));
  }

  all(number: number, wireType = DELIMITED): Field[] {
    return this.fields.filter((field) => field.number === number && field.wireType === wireType);
  }

  /** A repeated field of numbers, whether packed or not. */
  numbers(number: number, wireType: number): Field[] {
    return this.fields.filter(
      (field) => field.number === number && (field.wireType === wireType || field.wireType === DELIMITED),
    );
  }

  integer(number: number): bigint | undefined {
    const field = this.all(number, VARINT).at(-1);
    return field && this.reader.integers(field, 1000).at(-1);
  }

  text(number: number): string | undefined {
    const field = this.all(number).at(-1);
    return field && textOf(this.reader.bytes(field));
  }

  message(number: number): Message | undefined {
    const pieces = this.all(number);
    return pieces.length > 0 ? new Message(this.reader, pieces) : undefined;
  }

  messages(number: number): Message[] {
    return this.all(number).map((piece) => new Message(this.reader, [piece]));
  }

  /** A repeated message of a key and a value, both text. */
  entries(number: number): [key: string, value: string][] {
    return this.messages(number).map((entry) => [entry.text(1) ?? "", entry.text(2) ?? ""]);
  }
}
