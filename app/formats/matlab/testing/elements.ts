// Makes what only MATLAB itself writes, such as big-endian files and objects, with none of the code that reads them.
import { deflateSync } from "node:zlib";

const TYPES = {
  Int8: 1,
  Uint8: 2,
  Int16: 3,
  Uint16: 4,
  Int32: 5,
  Uint32: 6,
  Float32: 7,
  Float64: 9,
  BigInt64: 12,
};
const CLASSES = {
  cell: 1,
  struct: 2,
  object: 3,
  char: 4,
  sparse: 5,
  double: 6,
  single: 7,
  int16: 10,
  int64: 14,
  function: 16,
  opaque: 17,
};
export const [LOGICAL, COMPLEX] = [0x200, 0x800];

export function writerOf(isBigEndian = false) {
  const bytesOf = (array) => {
    const bytes = Buffer.from(array.slice().buffer);
    const bits = 8 * array.BYTES_PER_ELEMENT;
    return isBigEndian && bits > 8 ? bytes[`swap${bits}`]() : bytes;
  };
  const tagged = (type, bytes) => {
    const isSmall = bytes.length > 0 && bytes.length <= 4;
    const tag = bytesOf(
      isSmall ? Uint32Array.of((bytes.length << 16) | type) : Uint32Array.of(type, bytes.length),
    );
    return Buffer.concat([tag, bytes], Math.ceil((tag.length + bytes.length) / 8) * 8);
  };
  const numbers = (array, type = TYPES[array.constructor.name.slice(0, -5)]) => tagged(type, bytesOf(array));
  const letters = (text) => tagged(1, Buffer.from(text));
  /** A part is an element, or a typed array. */
  const array = (name, kind, shape, parts, flags = 0) =>
    tagged(
      14,
      Buffer.concat([
        numbers(Uint32Array.of(CLASSES[kind] | flags, 0)),
        ...(shape ? [numbers(Int32Array.from(shape))] : []),
        letters(name),
        ...parts.map((part) => (Buffer.isBuffer(part) ? part : numbers(part))),
      ]),
    );
  const struct = (name, fields) => {
    const names = letters(fields.map(([field]) => field.padEnd(8, "\0")).join(""));
    return array(name, "struct", [1, 1], [Int32Array.of(8), names, ...fields.map(([, value]) => value)]);
  };
  const compressed = (element) => {
    const packed = deflateSync(element, { level: 1 });
    return Buffer.concat([bytesOf(Uint32Array.of(15, packed.length)), packed]);
  };
  const file = (variables, subsystem = Buffer.alloc(0)) => {
    const body = Buffer.concat(variables);
    const place = bytesOf(BigUint64Array.of(BigInt(subsystem.length && 128 + body.length)));
    const version = bytesOf(Uint16Array.of(0x100, 0x4d49));
    return Buffer.concat([Buffer.from("MATLAB 5.0 MAT-file".padEnd(116)), place, version, body, subsystem]);
  };
  return { tagged, numbers, letters, array, struct, compressed, file };
}
