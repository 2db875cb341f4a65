// Strings, as HDF5 pads and encodes them.
import { elementCount } from "../../protocol/view-geometry.ts";
import { nest } from "../../torch/elements/read.ts";
import { noteExtraBytes, noteStoredForm } from "../extras.ts";
import { Source } from "../io/source.ts";
import { Obstacle } from "./allowance.ts";
import { bufferOf, type Elements } from "./elements.ts";
import type { Hdf5File } from "./file.ts";
import { nestedBytes } from "./text-limit.ts";

/** From H5T_str_t. The remaining kind ends at its first zero. */
export const ZERO_PADDED = 1;
const SPACE_PADDED = 2;
const MOST_LISTED_BYTES = 2 ** 29;

export type Decode = (bytes: Buffer) => string;

function unpadded(bytes: Buffer, padding: number | undefined): Buffer {
  if (padding !== ZERO_PADDED && padding !== SPACE_PADDED)
    return bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
  const space = padding === SPACE_PADDED ? 32 : 0;
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== space) + 1);
}

/** What `take` makes of the bytes of each ragged list, or each string of variable length. */
export function listsIn<Item>(file: Hdf5File, elements: Elements, take: (bytes: Buffer) => Item): Item[] {
  const { type, shape } = elements;
  const fields = file.space.fieldsOf(bufferOf(elements));
  let total = 0;
  const items: Item[] = [];
  for (let index = 0, count = elementCount(shape); index < count; index++) {
    fields.position = index * type.size;
    const bytes = file.heap.list(fields, type.listItem?.size ?? 1);
    // Any number of them may name the same bytes.
    file.allowance.take(shape, bytes.length);
    if ((total += bytes.length) > MOST_LISTED_BYTES)
      throw new Obstacle("its text is over the limit of 512 MiB");
    items.push(take(bytes));
  }
  return items;
}

/** A string, or nested arrays of them. */
export function readTexts(file: Hdf5File, elements: Elements, decode: Decode = String): unknown {
  const { name, shape } = elements;
  const { vlen, size, padding } = elements.type;
  const refusal = file.allowance.refusalOfWhole(shape, nestedBytes(shape, size));
  if (refusal) return refusal;
  // Nested arrays end at the first dimension of length 0.
  if (shape.includes(0)) noteStoredForm(`shape of ${name}`, () => shape);
  const garbled: Buffer[] = [];
  const textOf = (padded: Buffer): string => {
    const bytes = unpadded(padded, padding);
    const text = decode(bytes);
    if (text.includes("\ufffd")) garbled.push(bytes);
    return text;
  };
  const fixed = vlen ? undefined : bufferOf(elements);
  const texts = fixed ? [] : listsIn(file, elements, textOf);
  const value = nest(shape, (index) =>
    fixed ? textOf(fixed.subarray(index * size, (index + 1) * size)) : texts[index],
  );
  // Different bytes that are no valid text give the same replacement character.
  if (garbled.length > 0) noteExtraBytes(`invalid text in ${name}`, Source.ofBuffer(Buffer.concat(garbled)));
  return value;
}
