// The numbers of a MATLAB 5 array, full or sparse.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { filled } from "../../torch/elements/copy.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import { eq } from "../../torch/operations/comparison.ts";
import { to } from "../../torch/operations/conversion.ts";
import { view } from "../../torch/operations/reshaping.ts";
import { where } from "../../torch/operations/ternary.ts";
import { narrow } from "../../torch/operations/views.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { computed } from "../encoded/lazy.ts";
import type { Unread } from "../members.ts";
import { damaged } from "../format.ts";
import { complexOf } from "./complex.ts";
import type { Compressed } from "./compressed.ts";
import { HELD_TYPES, TAG_BYTES, UTF8, contentsOf, type Elements } from "./elements.ts";
import type { Heading } from "./heading.ts";
import { sparseMatrix } from "./sparse.ts";

/** With fewer numbers, inflating a real part to reach the tag after it takes a few milliseconds. */
const FEWEST_PASSED_OVER = 1 << 16;

/** The next element, which has `count` numbers, as a vector of their class's type. */
export function vectorIn(parts: Elements, count: number, dtype: DType): Tensor {
  const element = parts.next();
  const [held, found] = contentsOf(element);
  if (found !== count) throw damaged(`an array has ${found} numbers, where its shape needs ${count}`);
  return parts.bytes.numbers(element.start, count, held, dtype);
}

/**
 * Likewise, for an imaginary part. In a compressed variable, its tag cannot be read without inflating the real part. But
 * the bytes that remain give the width of its numbers, and the tag can choose among the types of that width when they are
 * read. A second opening lets the two parts be inflated side by side.
 */
export function imaginaryIn(parts: Elements, count: number, dtype: DType, compressed?: Compressed): Tensor {
  const length = parts.remaining - TAG_BYTES;
  const width = Math.floor(length / count);
  const choices = [...HELD_TYPES].filter(([type, held]) => type < UTF8 && ELEMENT_BYTES[held] === width);
  const mayWait = compressed && parts.bytes.source.isMapped && count >= FEWEST_PASSED_OVER;
  if (!mayWait || choices.length === 0 || length - count * width >= 8) return vectorIn(parts, count, dtype);
  const { source, isBigEndian } = compressed.open();
  // The type is the least byte of the tag's first word.
  const typeByte = source.part(parts.position + (isBigEndian ? 3 : 0), 1, "a tag").packedBytes();
  const types = viewOf(typeByte, [count], [0]);
  const stored = source.readTensor(
    parts.position + TAG_BYTES,
    [count],
    choices[0][1],
    "its data",
    isBigEndian,
  );
  const readings = choices.map(([type, held]) => [type, view(stored, held)] as const);
  return computed(() =>
    readings
      .slice(1)
      .reduce(
        (other, [type, numbers]) => where(eq(types, type), to(numbers, dtype), other),
        to(stored, dtype),
      ),
  );
}

/** Octave gives a logical sparse matrix the class of a full one, whose only part would be its elements. */
export function isSparse({ kind, isLogical, isComplex }: Heading, parts: Elements): boolean {
  if (kind !== "uint8" || !isLogical || isComplex) return kind === "sparse";
  const ahead = parts.copy();
  return HELD_TYPES.get(ahead.next().type) === "int32" && ahead.remaining >= TAG_BYTES;
}

export function sparseIn(parts: Elements, { shape, isLogical, isComplex }: Heading): Tensor | Unread {
  const { bytes } = parts;
  const [ir, jc] = [parts.next(), parts.next()].map((element) => {
    const [held, count] = contentsOf(element);
    return bytes.numbers(element.start, count, held);
  });
  if (shape.length !== 2 || jc.numel() <= shape[1])
    throw damaged("a sparse matrix lacks some of its columns");
  const dtype = isLogical ? "bool" : "float64";
  const count = Number(onlyElement(narrow(jc, 0, shape[1], 1)));
  const entries = (): Tensor => {
    // A logical matrix's entries may be left out, or be bytes under the tag of doubles.
    if (isLogical && parts.remaining <= 0) return filled([ir.numel()], true, dtype);
    const element = parts.next();
    const isBytes =
      isLogical && element.length < count * ELEMENT_BYTES[HELD_TYPES.get(element.type) ?? "uint8"];
    const [held, found] = contentsOf(isBytes ? { ...element, type: UTF8 } : element);
    return bytes.numbers(element.start, found, held, dtype);
  };
  const real = entries();
  const imag = isComplex ? entries() : undefined;
  if (imag && imag.numel() !== real.numel()) throw damaged("its real and imaginary parts differ in length");
  return sparseMatrix(shape, imag ? complexOf(real, imag)! : real, ir, narrow(jc, 0, 0, shape[1] + 1));
}
