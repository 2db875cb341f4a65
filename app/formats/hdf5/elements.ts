// The elements of a dataset, an attribute or a field, before they are given a meaning.
import { ELEMENT_BYTES, isComplex, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromArray, toArray } from "../../torch/elements/typed-arrays.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import type { StoredAs } from "../stored-as.ts";
import { damaged } from "../format.ts";
import { leftEncodedIf } from "./allowance.ts";
import type { Datatype, Member } from "./headers/datatype.ts";

/** One element's bytes as an array of numbers. */
export interface Form {
  readonly dtype: DType;
  readonly inner: Sizes;
  readonly isBigEndian?: boolean;
}

export interface Elements {
  /** Such as `the attribute "a" of "/b"`. */
  readonly name: string;
  readonly type: Datatype;
  readonly shape: Sizes;
  /** A contiguous tensor, with the form's dimensions after the shape's. */
  as(form: Form): Tensor;
  /** All of them, if they are at hand. */
  readonly bytes?: Buffer;
  /** It is known once `as` has been called. */
  readonly storedAs?: StoredAs | undefined;
}

/** With one more dimension, for an element's bytes. */
export const asBytes = (elements: Elements): Tensor =>
  elements.as({ dtype: "uint8", inner: [elements.type.size] });

export function bufferOf(elements: Elements): Buffer {
  return elements.bytes ?? Buffer.from(toArray(asBytes(elements)).buffer);
}

/** Turns big-endian numbers into little-endian ones, in place. */
export function reverseEach(bytes: Buffer, width: number): Buffer {
  if (width === 2) return bytes.swap16();
  if (width === 4) return bytes.swap32();
  if (width === 8) return bytes.swap64();
  for (let start = 0; width > 1 && start < bytes.length; start += width)
    bytes.subarray(start, start + width).reverse();
  return bytes;
}

export function tensorIn(bytes: Buffer, shape: Sizes, { dtype, inner, isBigEndian }: Form): Tensor {
  // The copy is aligned.
  const copy = Buffer.from(bytes);
  if (isBigEndian) reverseEach(copy, ELEMENT_BYTES[dtype] / (isComplex(dtype) ? 2 : 1));
  return fromArray(copy, dtype, [...shape, ...inner]);
}

/** `padded` may go on after the elements. */
export function elementsIn(padded: Buffer, name: string, type: Datatype, shape: Sizes): Elements {
  const length = elementCount(shape) * type.size;
  if (!(length <= padded.length)) throw damaged(`${name} is shorter than its shape needs`);
  const bytes = padded.subarray(0, length);
  return { name, type, shape, bytes, as: (form) => tensorIn(bytes, shape, form) };
}

/** Of an array type, whose dimensions then follow the shape's. */
export function itemsOf(arrays: Elements, type: Datatype, sizes: Sizes): Elements {
  return {
    name: arrays.name,
    type,
    shape: [...arrays.shape, ...sizes],
    as: (form) => arrays.as({ ...form, inner: [...sizes, ...form.inner] }),
    get storedAs() {
      return arrays.storedAs;
    },
  };
}

/** `bytes` are those of the records, which all their fields share. */
export function fieldOf({ name, type, shape, storedAs }: Elements, bytes: Tensor, member: Member): Elements {
  const rows = viewOf(
    bytes,
    [elementCount(shape), member.size],
    [type.size, 1],
    bytes.offset + member.offset,
  );
  return {
    name: `the field "${member.name}" of ${name}`,
    type: member,
    shape,
    as: ({ dtype, inner, isBigEndian }) =>
      leftEncodedIf(bytes.memory.isEncoded, () => fromBytes(rows, [...shape, ...inner], dtype, isBigEndian)),
    storedAs: storedAs && { type: `a field of records, ${storedAs.type}` },
  };
}
