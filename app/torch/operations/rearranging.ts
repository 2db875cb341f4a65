// Copies with the elements repeated, reversed or rotated.
import { isInteger } from "../../protocol/dtype.ts";
import { FUNCTION_AND_METHOD, METHOD, operation } from "../declaration/operation.ts";
import {
  INPUT,
  choice,
  operand,
  optional,
  tensors,
  variadic,
  whole,
  wholes,
} from "../declaration/parameters.ts";
import { search } from "../drivers/ordering.ts";
import { copyOf, filled } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import { existingDim, resolveDims, shapeText, type Sizes } from "../layout/shape.ts";
import { Tensor, checkSameDevice, describe, deviceOf, viewOf } from "../tensor.ts";
import { lt } from "./comparison.ts";
import { clone } from "./conversion.ts";
import { indexSelect } from "./gathering.ts";
import { cat } from "./joining.ts";
import { any } from "./logic.ts";
import { flatten, reshape, unsqueeze } from "./reshaping.ts";
import { cumsum } from "./cumulative.ts";
import { arange } from "./sequences.ts";
import { sum } from "./sums.ts";
import { expand, narrow } from "./views.ts";

/**
 * A copy in reverse order along some dimensions. For a view, use the slice `::-1`.
 * @example torch.tensor([[1, 2], [3, 4]]).flip(1) // [[2, 1], [4, 3]]
 */
export const flip = operation("flip", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, variadic(wholes("dims"))],
  derivative: {
    input:
      ({ dims }) =>
      (gradient): Tensor =>
        flip(gradient, dims),
  },
  run(input, dims): Tensor {
    const reversed = resolveDims(dims, input.ndim);
    if (input.numel() <= 1) return copyOf(input);
    const offset = reversed.reduce(
      (start, dim) => start + (input.sizes[dim] - 1) * input.strides[dim],
      input.offset,
    );
    const strides = input.strides.map((stride, dim) => (reversed.includes(dim) ? -stride : stride));
    return copyOf(viewOf(input, input.sizes, strides, offset));
  },
});

function rolled(input: Tensor, shift: number, dim: number): Tensor {
  const size = input.sizes[existingDim(dim, input.ndim)];
  const wrapped = size === 0 ? 0 : ((shift % size) + size) % size;
  return cat([narrow(input, dim, size - wrapped, wrapped), narrow(input, dim, 0, size - wrapped)], dim);
}

/**
 * A copy with the elements moved on along some dimensions, or along the flattened tensor. Those that fall off
 * the end come back at the start.
 * @example torch.arange(4).roll(1) // [3, 0, 1, 2]
 */
export const roll = operation("roll", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, wholes("shifts"), optional(wholes("dims"), [])],
  run(input, shifts, dims): Tensor {
    if (shifts.length !== Math.max(dims.length, 1)) {
      throw new RangeError(
        `expected a shift for each dimension in ${shapeText(dims)}, but got ${shapeText(shifts)}`,
      );
    }
    if (dims.length === 0) return reshape(rolled(flatten(input), shifts[0], 0), input.sizes);
    return dims.reduce((result, dim, index) => rolled(result, shifts[index], dim), input);
  },
});

function padded(sizes: Sizes, rank: number): Sizes {
  return [...Array<number>(Math.max(0, rank - sizes.length)).fill(1), ...sizes];
}

function tiled(input: Tensor, repeats: Sizes): Tensor {
  if (repeats.some((count) => count < 0))
    throw new RangeError(`a count cannot be negative, but got ${shapeText(repeats)}`);
  const sizes = padded(input.sizes, repeats.length);
  const paired = (counts: Sizes): Sizes =>
    sizes.flatMap((size, dim) => (repeats[dim] === 1 ? [size] : [counts[dim], size]));
  const copies = expand(reshape(input, paired(padded([], repeats.length))), paired(repeats));
  return reshape(
    clone(copies),
    sizes.map((size, dim) => size * repeats[dim]),
  );
}

/**
 * A copy with the whole tensor repeated along each dimension. More counts than dimensions add leading ones.
 * @example torch.tensor([1, 2]).repeat(2, 2) // [[1, 2, 1, 2], [1, 2, 1, 2]]
 */
export const repeat = operation("repeat", {
  forms: METHOD,
  parameters: [INPUT, variadic(wholes("repeats"))],
  run(input, repeats): Tensor {
    if (repeats.length >= input.ndim) return tiled(input, repeats);
    throw new RangeError(
      `expected a count for each dimension of ${describe(input)}, but got ${shapeText(repeats)}`,
    );
  },
});

/**
 * Like `repeat`, but too few counts apply to the last dimensions.
 * @example torch.tensor([[1], [2]]).tile(2) // [[1, 1], [2, 2]]
 */
export const tile = operation("tile", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, variadic(wholes("dims"))],
  run: (input, dims): Tensor => tiled(input, padded(dims, input.ndim)),
});

/**
 * A copy with each element, or each position along `dim`, repeated in place: by one count, or by a count for
 * each.
 * @example torch.tensor([1, 2]).repeatInterleave(2) // [1, 1, 2, 2]
 * @example torch.tensor([1, 2]).repeatInterleave(torch.LongTensor([3, 1])) // [1, 1, 1, 2]
 */
export const repeatInterleave = operation("repeatInterleave", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, operand("repeats"), optional(whole("dim")), optional(whole("outputSize"))],
  run(input, repeats, dim, outputSize): Tensor {
    const source = dim === null ? flatten(input) : input;
    const along = existingDim(dim ?? 0, source.ndim);
    const size = source.sizes[along];
    const counts =
      Number.isInteger(repeats) && !(repeats instanceof Tensor) ? filled([], repeats, "int64") : repeats;
    if (!(
      counts instanceof Tensor &&
      isInteger(counts.dtype) &&
      counts.ndim <= 1 &&
      [1, size].includes(counts.numel())
    )) {
      throw new TypeError(
        `expected repeats to be a whole number, or ${size} of them, but got ${describe(repeats)}`,
      );
    }
    if (any(lt(counts, 0))) throw new RangeError("a count cannot be negative");
    const each = counts.numel() === 1 ? Number(onlyElement(counts)) : undefined;
    const total = each === undefined ? Number(onlyElement(sum(counts))) : each * size;
    if (total !== (outputSize ?? total))
      throw new RangeError(`outputSize is ${outputSize}, but the counts add up to ${total}`);
    if (each === undefined)
      return indexSelect(
        source,
        along,
        search(cumsum(counts, 0), arange(total, { device: deviceOf(counts) }), "int64", true),
      );
    const copies = expand(unsqueeze(source, along + 1), source.sizes.toSpliced(along + 1, 0, each));
    return reshape(clone(copies), source.sizes.with(along, total));
  },
});

/**
 * For some vectors, a view of each that gives its coordinate at every point of their grid. With `indexing`
 * "xy", the first two dimensions are swapped.
 * @example torch.meshgrid(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[[1, 1], [2, 2]], [[3, 4], [3, 4]]]
 */
export const meshgrid = operation("meshgrid", {
  parameters: [variadic(tensors("tensors")), optional(choice("indexing", ["ij", "xy"]), "ij")],
  run(vectors, indexing): Tensor[] {
    if (vectors.length === 0 || vectors.some(({ ndim }) => ndim > 1))
      throw new RangeError(`expected vectors, but got ${describe(vectors)}`);
    for (const vector of vectors) checkSameDevice(vectors[0], vector);
    const dimOf = (index: number): number =>
      indexing === "xy" && vectors.length > 1 && index < 2 ? 1 - index : index;
    const sizes = vectors.map((_, dim) => vectors[dimOf(dim)].numel());
    return vectors.map((vector, index) =>
      expand(
        reshape(
          vector,
          sizes.map((size, dim) => (dim === dimOf(index) ? size : 1)),
        ),
        sizes,
      ),
    );
  },
});
