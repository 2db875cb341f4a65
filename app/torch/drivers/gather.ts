// Reads and writes through a tensor of indices, in the form that native/kernels/indexing.cc describes.
import { isInteger } from "../../protocol/dtype.ts";
import { apartFrom, asType, copyInto, copyOf, onDevice } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import type { Sizes } from "../layout/shape.ts";
import { checkWritable } from "../layout/strides.ts";
import { faultOf, enumeration } from "../native/addon.ts";
import { entry } from "../native/entry.ts";
import { allocate, describe, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { computeType, widened } from "../types/promotion.ts";
import { reduction } from "./reduction.ts";

const gatherRoutine = entry("gather", "Tensor! values, Tensor lines, Tensor indices, bool fromEnd");
const scatterRoutine = entry("scatter", "Tensor values, Tensor! lines, Tensor indices, int combination");
const extremes = [reduction("amin"), reduction("amax")];

/** The indices as int64, once each is known to be at least `lowest` and below `size`. */
export function checkedIndices(indices: Tensor, size: number, dim: number, lowest = 0): Tensor {
  if (indices.numel() === 0) return asType(indices, "int64");
  if (!isInteger(indices.dtype)) {
    throw new TypeError(`expected integer indices, but got ${describe(indices)}; convert them with .long()`);
  }
  const common = indices.dtype === "uint64" ? "float64" : widened(indices.dtype);
  for (const extreme of extremes) {
    const index = onlyElement(extreme(indices, null, false, { common })) as number | bigint;
    if (index < lowest || index >= size) {
      throw new RangeError(`index ${index} is out of range for dimension ${dim}, which has size ${size}`);
    }
  }
  return asType(indices, "int64");
}

/** Some elements of a tensor: the one at position p is `lines(tensor)[p, indices[p]]`. */
export interface Picks {
  readonly sizes: Sizes;
  /** Able to broadcast to `sizes`. */
  readonly indices: Tensor;
  /** Present if the indices are not yet checked. A read finds a bad one as it goes. */
  readonly check?: () => unknown;
  /** Whether a negative index is a bad one, and does not count from the end. */
  readonly refusesNegative?: boolean;
  readonly lines: (tensor: Tensor) => Tensor;
}

/** Picks along one dimension. Along the others, a position is its own index. */
export function picksAlong(dim: number, sizes: Sizes, indices: Tensor): Picks {
  const lines = (tensor: Tensor): Tensor =>
    tensor.ndim === 0
      ? viewOf(tensor, [...sizes, 1], [...sizes.map(() => 0), 0])
      : viewOf(
          tensor,
          [...sizes, tensor.sizes[dim]],
          [...(sizes.length === 0 ? [] : tensor.strides.with(dim, 0)), tensor.strides[dim]],
        );
  return { sizes, indices, lines };
}

/** A 0-d tensor on the CPU stands for a number, and so goes to any device. */
function beside(tensor: Tensor, operand: Tensor): Tensor {
  return operand.ndim === 0 && deviceOf(operand) === "cpu" ? onDevice(operand, deviceOf(tensor)) : operand;
}

export function readPicks(
  source: Tensor,
  { sizes, indices: given, lines, check, refusesNegative }: Picks,
): Tensor {
  const indices = beside(source, given);
  const result = allocate(sizes, source.dtype, deviceOf(source));
  try {
    if (result.numel() > 0) gatherRoutine(result, lines(source), indices, !refusesNegative);
    else check?.();
  } catch (error) {
    // This names the index.
    if (faultOf(error) === "range") check?.();
    throw error;
  }
  return result;
}

const COMBINATIONS = enumeration("combination", ["replace", "add", "multiply"]);
export type Combination = keyof typeof COMBINATIONS;

/** The values are broadcast and converted. An element that is picked twice takes them in row-major order. */
export function writePicks(
  target: Tensor,
  picks: Picks,
  values: Tensor,
  combination: Combination = "replace",
): Tensor {
  picks.check?.();
  checkWritable(target);
  if (picks.sizes.includes(0)) return target;
  const { dtype } = target;
  const working =
    combination === "replace" ? dtype : dtype === "bool" ? "int64" : computeType(widened(dtype));
  if (working !== dtype) {
    return copyInto(target, writePicks(copyOf(target, working), picks, asType(values, dtype), combination));
  }
  const [source, indices] = [asType(values, dtype), picks.indices].map((operand) =>
    apartFrom(target, beside(target, operand)),
  );
  const extra = picks.sizes.length - source.ndim;
  const strides = picks.sizes.map((size, dim) =>
    source.sizes[dim - extra] === size ? source.strides[dim - extra] : 0,
  );
  scatterRoutine(
    viewOf(source, picks.sizes, strides),
    picks.lines(target),
    indices,
    COMBINATIONS[combination],
  );
  return target;
}
