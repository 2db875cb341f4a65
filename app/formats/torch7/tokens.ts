// The two encodings of Torch7's files. Binary ones are little-endian, with 8-byte longs.
import { ELEMENT_BYTES, isInteger, type DType } from "../../protocol/dtype.ts";
import { copyInto } from "../../torch/elements/copy.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { narrow } from "../../torch/operations/views.ts";
import { allocate, type Tensor } from "../../torch/tensor.ts";
import type { ByteReader } from "../io/byte-reader.ts";

/** The tag before each value. */
export const TAGS = {
  nil: 0,
  number: 1,
  string: 2,
  table: 3,
  object: 4,
  boolean: 5,
  oldFunction: 6,
  olderRecursiveFunction: 7,
  function: 8,
} as const;

export interface Tokens {
  int(): number;
  long(): number;
  double(): number;
  bytes(count: number): Buffer;
  elements(count: number, dtype: DType): Tensor;
}

function rawElements(reader: ByteReader, count: number, dtype: DType): Tensor {
  return reader.skip(count * ELEMENT_BYTES[dtype], "a storage").readTensor(0, [count], dtype, "a storage");
}

export function binaryTokens(reader: ByteReader): Tokens {
  return {
    int: () => reader.int32(),
    long: () => reader.int64(),
    double: () => reader.bytes(8).readDoubleLE(),
    bytes: (count) => reader.bytes(count),
    elements: (count, dtype) => rawElements(reader, count, dtype),
  };
}

const NEWLINE = 0x0a;
const PIECE = 1 << 16;
const LONGEST_WORD = 400;

export function asciiTokens(reader: ByteReader): Tokens {
  let atLineStart = true;
  const endsWord = (byte: number): boolean => {
    atLineStart = byte === NEWLINE;
    return byte <= 0x20;
  };
  /** Bytes start on the line after their count, however an editor has ended that line. */
  const toLineStart = (): void => {
    if (!atLineStart && reader.remaining > 0) reader.until((byte) => byte === NEWLINE, LONGEST_WORD);
    atLineStart = true;
  };
  const word = (pattern: RegExp): string => {
    let text = "";
    while (text === "") text = reader.until(endsWord, LONGEST_WORD);
    if (pattern.test(text)) return text;
    throw new Error(
      `it has ${JSON.stringify(text.slice(0, 20))} where a number belongs, before byte ${reader.position}`,
    );
  };
  const whole = (): bigint => BigInt(word(/^-?\d+$/));
  const double = (): number => Number(word(/^[-+]?(inf|nan|[\d.]+(e[-+]?\d+)?)$/).replace("inf", "Infinity"));
  const elements = (count: number, dtype: DType): Tensor => {
    // Bytes are written as they are, even here.
    if (ELEMENT_BYTES[dtype] === 1) {
      toLineStart();
      return rawElements(reader, count, dtype);
    }
    reader.source.checkHas(reader.position, Math.max(0, count * 2 - 1), "a storage");
    const result = allocate([count], dtype, "cpu");
    for (let start = 0; start < count; start += PIECE) {
      const values = Array.from({ length: Math.min(PIECE, count - start) }, () =>
        isInteger(dtype) ? whole() : double(),
      );
      copyInto(narrow(result, 0, start, values.length), fromNested(values, dtype));
    }
    return result;
  };
  return {
    int: () => Number(whole()),
    long: () => Number(whole()),
    double,
    bytes(count) {
      toLineStart();
      return reader.bytes(count);
    },
    elements,
  };
}
