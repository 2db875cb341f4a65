// The characters of a MATLAB 4 or 5 array. Writers differ in what its shape counts: MATLAB's counts UTF-16 code units,
// SciPy's code points, and Octave's may count the bytes of UTF-8.
import { isUtf8 } from "node:buffer";
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { noteExtraBytes } from "../extras.ts";
import { damaged } from "../format.ts";
import type { Bytes } from "./bytes.ts";
import { UTF8, contentsOf, type Element } from "./elements.ts";
import { fromCodes, rowsOf, textOf, type Codes } from "./values.ts";

const SPACE = 32;

const asBuffer = ({ buffer, byteOffset, byteLength }: Codes): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);
const unitsIn = ({ buffer, byteOffset, length }: Buffer): Uint16Array =>
  new Uint16Array(buffer, byteOffset, length / 2);

/** Bytes of no stated encoding are UTF-8 if they can be, and otherwise Latin-1. */
export function fromBytesOfText(codes: Codes): string {
  const isBytes = codes.every((code) => code < 256);
  const bytes = isBytes ? Buffer.from(codes) : undefined;
  return bytes && isUtf8(bytes) ? bytes.toString() : fromCodes(codes);
}

export function codesAt(bytes: Bytes, position: number, count: number, held: DType): Codes {
  if (ELEMENT_BYTES[held] === 1) return bytes.read(position, count);
  if (ELEMENT_BYTES[held] === 2) return unitsIn(bytes.host(position, count, 2));
  return toArray(bytes.numbers(position, count, held, "uint32")) as Uint32Array;
}

export function textIn(bytes: Bytes, element: Element, path: string, shape: Sizes): unknown {
  const count = elementCount(shape);
  const [held, found] = contentsOf(element);
  // Old releases stored nothing for blanks.
  if (found === 0) return textOf(path, shape, new Uint8Array(count).fill(SPACE));
  const codes = codesAt(bytes, element.start, found, held);
  const isRow = rowsOf(shape)[0].length === 0;
  if (element.type !== UTF8) {
    const decode = ELEMENT_BYTES[held] === 1 ? fromBytesOfText : fromCodes;
    if (found === count || isRow) return textOf(path, shape, codes, decode);
    return fitted(decode(codes), path, shape);
  }
  let isGarbled = false;
  const decode = (row: Codes): string => {
    isGarbled ||= !isUtf8(row);
    return asBuffer(row).toString();
  };
  const text =
    found === count || isRow ? textOf(path, shape, codes, decode) : fitted(decode(codes), path, shape);
  // Different bytes that are no valid text give the same replacement character.
  if (isGarbled)
    noteExtraBytes(`invalid text in "${path}"`, bytes.source.part(element.start, found, "its text"));
  return text;
}

/** The rows of a text that was encoded whole, in MATLAB's order. */
function fitted(text: string, path: string, shape: Sizes): unknown {
  const count = elementCount(shape);
  const codes =
    text.length === count
      ? unitsIn(Buffer.from(text, "utf16le"))
      : Uint32Array.from(text, (character) => character.codePointAt(0)!);
  if (codes.length !== count)
    throw damaged(`a text has ${codes.length} characters, where its shape needs ${count}`);
  return textOf(path, shape, codes);
}
