import { REFUSED, kind } from "../declaration/parameters.ts";
import { asContiguous, asType, filled } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import { NO_DIMENSIONS, type Sizes } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { Tensor, allocate, describe, deviceOf, viewOf } from "../tensor.ts";
import { elementwise } from "./elementwise.ts";
import { picksAlong, readPicks } from "./gather.ts";
import { reduction } from "./reduction.ts";

const positionsRoutine = entry("maskPositions", "Tensor! output, Tensor mask");
const elementsRoutine = entry("maskedElements", "Tensor! output, Tensor mask, Tensor input");
const sumKernel = reduction("sum");
const largestKernel = reduction("amax");
const quotientKernel = elementwise("truncDivide");
const remainderKernel = elementwise("fmod");

/** Each element of the second operand where the first is set, and otherwise of the third. */
export const choose = elementwise("where");

/** A bool tensor, from one or from a uint8 tensor of only 0 and 1. */
export function asMask(mask: Tensor): Tensor {
  if (mask.dtype === "bool") return mask;
  if (mask.dtype !== "uint8") throw new TypeError(`expected a bool mask, but got ${describe(mask)}`);
  const largest = Number(onlyElement(largestKernel(mask, null, false, { common: "uint8" })));
  if (largest <= 1) return asType(mask, "bool");
  throw new RangeError(
    `a uint8 mask may hold only 0 and 1, but this one has ${largest}; convert it with .bool(), or with .long() for indices`,
  );
}

/** Comparing 0-d tensors gives a plain boolean, so that is a mask too. */
export const mask = kind<Tensor | boolean, Tensor>("a bool tensor", (argument) => {
  if (typeof argument === "boolean") return filled(NO_DIMENSIONS, argument, "bool");
  return argument instanceof Tensor ? asMask(argument) : REFUSED;
});

function countSet(flags: Tensor): number {
  return Number(onlyElement(sumKernel(flags, null, false, { common: "bool", result: "int64" })));
}

/** The row-major positions of the elements that are not zero. */
export function positionsOfSet(input: Tensor): Tensor {
  const flags = asContiguous(input, "bool");
  const result = allocate([countSet(flags)], "int64", deviceOf(input));
  positionsRoutine(result, flags);
  return result;
}

/** The elements that a bool tensor of the same shape selects. */
export function elementsWhereSet(input: Tensor, selection: Tensor): Tensor {
  const [flags, elements] = [asContiguous(selection), asContiguous(input)];
  const count = countSet(flags);
  // A few picks from an encoded tensor decode only their own chunks.
  if (256 * count < input.numel() && elements.memory.isEncoded)
    return readPicks(viewOf(elements, [input.numel()], [1]), picksAlong(0, [count], positionsOfSet(flags)));
  const result = allocate([count], input.dtype, deviceOf(input));
  elementsRoutine(result, flags, elements);
  return result;
}

/** Turns row-major positions into an index for each dimension. */
export function coordinatesOf(positions: Tensor, sizes: Sizes): Tensor[] {
  const coordinates = [];
  let rest = positions;
  for (let dim = sizes.length - 1; dim > 0; dim--) {
    coordinates.unshift(remainderKernel([rest, sizes[dim]], "int64"));
    rest = quotientKernel([rest, sizes[dim]], "int64");
  }
  return [rest, ...coordinates];
}
