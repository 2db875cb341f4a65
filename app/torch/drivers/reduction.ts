import type { DType } from "../../protocol/dtype.ts";
import { optional, wholes } from "../declaration/parameters.ts";
import { readsEncoded, stepOf } from "../fusion/deferred.ts";
import { deferReduction } from "../fusion/fuse.ts";
import { contiguousStrides, positions, resolveDim, resolveDims, type Sizes } from "../layout/shape.ts";
import { kernel } from "../native/addon.ts";
import { entry } from "../native/entry.ts";
import { allocate, describe, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { computeType } from "../types/promotion.ts";

const reduceRoutine = entry(
  "reduce",
  "int position, ScalarType computeType, float parameter, Tensor! output, Tensor input",
);

/** The dimensions to reduce. None, or an empty list, means all. */
export const DIMS = optional(wholes("dim"));

export function reducedDims(input: { readonly ndim: number }, dims: Sizes | null): number[] {
  if (dims === null || dims.length === 0) return positions(input.ndim);
  const resolved =
    dims.length === 1
      ? [resolveDim(dims[0], input.ndim)]
      : resolveDims(dims, input.ndim).sort((a, b) => a - b);
  return input.ndim === 0 ? [] : resolved;
}

/** For reductions that have no answer for nothing, such as the maximum. */
export function checkNotEmpty(input: Tensor, dims: Sizes | null): void {
  if (input.numel() > 0) return;
  const empty = reducedDims(input, dims).find((dim) => input.sizes[dim] === 0);
  if (empty === undefined) return;
  throw new RangeError(`expected elements to reduce, but dimension ${empty} of ${describe(input)} is empty`);
}

interface Types {
  /** The type in which the kernel sees the elements. */
  readonly common: DType;
  readonly result?: DType;
  /** Handed to the kernel's last step. */
  readonly parameter?: number;
}

export type Reduction = (input: Tensor, dims: Sizes | null, keepdim: boolean, types: Types) => Tensor;

export function reduction(name: string): Reduction {
  const position = kernel("reduction", name);
  return (input, dims, keepdim, { common, result = common, parameter = 0 }) => {
    const reduced = reducedDims(input, dims);
    const { ndim } = input;
    // The kernel takes the dimensions that remain, and then the others.
    const sizes = new Array<number>(ndim);
    const strides = new Array<number>(ndim);
    const shape = input.sizes.slice();
    const keptCount = ndim - reduced.length;
    let bits = 0;
    for (let dim = 0, passed = 0; dim < ndim; dim++) {
      const isReduced = passed < reduced.length && reduced[passed] === dim;
      const place = isReduced ? keptCount + passed++ : dim - passed;
      sizes[place] = input.sizes[dim];
      strides[place] = input.strides[dim];
      if (!isReduced) continue;
      shape[dim] = 1;
      bits += 2 ** dim;
    }
    const keptSizes = sizes.slice(0, keptCount);
    const fold = { kernel: position, computeType: computeType(common), parameter, reduced: bits };
    const areNeighbours =
      reduced.length > 0 && reduced[reduced.length - 1] - reduced[0] === reduced.length - 1;
    // Other dimensions fuse only piece by piece, which rounds differently, and so is kept for what may not fit in memory.
    const fuses = areNeighbours || (stepOf(input) !== undefined && readsEncoded(input));
    let output = fuses ? deferReduction(input, fold, keptSizes, result) : undefined;
    if (!output) {
      output = allocate(keptSizes, result, deviceOf(input));
      reduceRoutine(position, fold.computeType, parameter, output, viewOf(input, sizes, strides));
    }
    return keepdim ? viewOf(output, shape, contiguousStrides(shape)) : output;
  };
}
