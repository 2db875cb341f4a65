// The pickle instructions that read one plain value. Bytes stay in the file until wanted.
import { isUtf8 } from "node:buffer";
import type { ByteReader } from "../io/byte-reader.ts";
import { longLine, unescaped, unescapedBytes } from "../pickle/lines.ts";
import { numberIfSafe } from "../plain-values.ts";
import { Bytes, OldString, float } from "./pickle-model.ts";

// Pickles hold text as UTF-8 in which a lone surrogate is allowed. Python makes those of a path that is not UTF-8.
const ENCODED_SURROGATE = /(\xed[\xa0-\xbf][\x80-\xbf])/;
const LONE_SURROGATE = /(\p{Surrogate})/u;

function decodeText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const parts = bytes.toString("latin1").split(ENCODED_SURROGATE);
  return parts
    .map((part) => Buffer.from(part, "latin1"))
    .map((part, index) =>
      index % 2 === 0
        ? part.toString()
        : String.fromCharCode(0xd000 | ((part[1] & 63) << 6) | (part[2] & 63)),
    )
    .join("");
}

export function encodeText(text: string): Buffer {
  if (!LONE_SURROGATE.test(text)) return Buffer.from(text);
  return Buffer.concat(
    text.split(LONE_SURROGATE).map((part, index) => {
      const code = part.charCodeAt(0);
      return Buffer.from(index % 2 === 0 ? part : [0xed, 0x80 | ((code >> 6) & 63), 0x80 | (code & 63)]);
    }),
  );
}

const LONGEST_LINE = 1 << 20;
export const LONGEST_INTEGER = 1 << 16;

export function line(reader: ByteReader): string {
  return reader.until((byte) => byte === 0x0a, LONGEST_LINE);
}

function integer(reader: ByteReader, length: number): number | bigint {
  if (length > LONGEST_INTEGER)
    throw new Error(`its pickle has an integer of ${length} bytes, over the limit of 64 KiB`);
  const digits = Buffer.from(reader.bytes(length)).reverse().toString("hex");
  return numberIfSafe(BigInt.asIntN(length * 8, BigInt(`0x0${digits}`)));
}

function decimal(text: string): number | bigint | boolean {
  if (text === "00" || text === "01") return text === "01";
  if (!/^-?\d{1,5000}L?$/.test(text)) throw new Error("its pickle has a damaged integer");
  return numberIfSafe(BigInt(text.replace("L", "")));
}

const text = (reader: ByteReader, length: number): string => decodeText(reader.bytes(length));

/** A longer `str` of Python 2 is taken for bytes, such as an array's, and stays in the file. */
const LONGEST_OLD_TEXT = 1 << 20;

/** A copy, since the reader's buffer is much larger. */
const oldString = (reader: ByteReader, length: number): OldString | Bytes =>
  length > LONGEST_OLD_TEXT
    ? new Bytes(reader.skip(length))
    : new OldString(Buffer.from(reader.bytes(length)));

/** By the instructions' own characters, with their names in Python's pickletools. */
export const ATOMS: Readonly<Record<string, ((reader: ByteReader) => unknown) | undefined>> = {
  N: () => null, // NONE
  "\x88": () => true, // NEWTRUE
  "\x89": () => false, // NEWFALSE
  K: (reader) => reader.unsigned(1), // BININT1
  M: (reader) => reader.unsigned(2), // BININT2
  J: (reader) => reader.int32(), // BININT
  "\x8a": (reader) => integer(reader, reader.unsigned(1)), // LONG1
  "\x8b": (reader) => integer(reader, reader.int32()), // LONG4
  I: (reader) => decimal(line(reader)), // INT
  L: (reader) => decimal(line(reader)), // LONG
  G: (reader) => float(reader.bytes(8).readDoubleBE()), // BINFLOAT
  F: (reader) => float(Number(line(reader).replace("inf", "Infinity"))), // FLOAT
  "\x8c": (reader) => text(reader, reader.unsigned(1)), // SHORT_BINUNICODE
  X: (reader) => text(reader, reader.unsigned(4)), // BINUNICODE
  "\x8d": (reader) => text(reader, reader.int64()), // BINUNICODE8
  V: (reader) => unescaped(longLine(reader).toString("latin1")), // UNICODE
  U: (reader) => oldString(reader, reader.unsigned(1)), // SHORT_BINSTRING
  T: (reader) => oldString(reader, reader.int32()), // BINSTRING
  S: (reader) => new OldString(unescapedBytes(longLine(reader).subarray(1, -1))), // STRING
  C: (reader) => new Bytes(reader.skip(reader.unsigned(1))), // SHORT_BINBYTES
  B: (reader) => new Bytes(reader.skip(reader.unsigned(4))), // BINBYTES
  "\x8e": (reader) => new Bytes(reader.skip(reader.int64())), // BINBYTES8
  "\x96": (reader) => new Bytes(reader.skip(reader.int64()), true), // BYTEARRAY8
};
