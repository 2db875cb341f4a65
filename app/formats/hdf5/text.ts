// Strings, as HDF5 pads and encodes them.
import type { Metadata } from "h5wasm";
import { noteExtraBytes } from "../extras.ts";
import { Source } from "../io/source.ts";
import { nameOf, type Hdf5File, type Selection } from "./file.ts";

/** From H5T_str_t. The remaining kind ends at its first zero. */
export const ZERO_PADDED = 1;
const SPACE_PADDED = 2;

export type Decode = (bytes: Buffer) => string;

function unpadded(bytes: Buffer, padding: number | undefined): Buffer {
  if (padding !== ZERO_PADDED && padding !== SPACE_PADDED)
    return bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
  const space = padding === SPACE_PADDED ? 32 : 0;
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== space) + 1);
}

export function readTexts(
  file: Hdf5File,
  selection: Selection,
  { vlen, size, strpad }: Metadata,
  count: number,
  decode: Decode = String,
): string[] {
  const garbled: Buffer[] = [];
  const textOf = (bytes: Buffer): string => {
    const text = decode(bytes);
    if (text.includes("\ufffd")) garbled.push(bytes);
    return text;
  };
  const fixed = vlen ? undefined : file.bytes(selection, count * size);
  const texts = fixed
    ? Array.from({ length: count }, (_, index) =>
        textOf(unpadded(fixed.subarray(index * size, (index + 1) * size), strpad)),
      )
    : file.lists(selection, count, 0, textOf);
  // Different bytes that are no valid text give the same replacement character.
  noteExtraBytes(`invalid text in ${nameOf(selection)}`, Source.ofBuffer(Buffer.concat(garbled)));
  return texts;
}
