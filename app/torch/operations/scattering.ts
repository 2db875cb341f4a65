// Writing to the elements that indices or a mask pick. Without a final `_`, each works on a copy.
import { placed } from "../autograd/picking.ts";
import { EVERY_FORM, operation, overloaded } from "../declaration/operation.ts";
import { INPUT, choice, element, optional, scalar, tensor, whole } from "../declaration/parameters.ts";
import { picksAlong, writePicks, type Combination, type Picks } from "../drivers/gather.ts";
import { atLeastVector, elementPicks, slicePicks } from "../drivers/index-layout.ts";
import { choose, mask, positionsOfSet } from "../drivers/masks.ts";
import { filled } from "../elements/copy.ts";
import { NO_DIMENSIONS, areEqual, broadcast, shapeText } from "../layout/shape.ts";
import { Tensor, describe } from "../tensor.ts";
import { CATEGORY, type Operand } from "../types/promotion.ts";
import { plainValue } from "../types/scalar.ts";
import { mul } from "./arithmetic.ts";
import { where } from "./ternary.ts";
import { to } from "./conversion.ts";
import { flatten, reshape } from "./reshaping.ts";
import { expand, narrow } from "./views.ts";

const AT_INDEX = [INPUT, whole("dim"), tensor("index")] as const;
const REDUCE = optional(choice("reduce", ["add", "multiply"]));
const VALUE = element("value");

function written(input: Tensor, picks: Picks, values: Tensor, how: Combination, target?: Tensor): Tensor {
  checkStorable(input, values);
  return target === input ? writePicks(input, picks, values, how) : placed(input, picks, values, how);
}

function checkStorable(input: Tensor, values: Tensor): void {
  if (CATEGORY[values.dtype] <= CATEGORY[input.dtype]) return;
  throw new TypeError(`cannot store ${describe(values)} in ${describe(input)}; convert one of them first`);
}

function asElement(input: Tensor, value: Operand): Tensor {
  return value instanceof Tensor ? to(value, input.dtype) : filled(NO_DIMENSIONS, value, input.dtype);
}

/** The corner of `source` that has the shape of the index. */
function cornerFor(index: Tensor, source: Tensor): Tensor {
  const [wanted, { sizes }] = [atLeastVector(index).sizes, atLeastVector(source)];
  if (index.numel() === 0) return source;
  if (wanted.length === sizes.length && wanted.every((size, dim) => size <= sizes[dim])) {
    const corner = wanted.reduce((part, size, dim) => narrow(part, dim, 0, size), reshape(source, sizes));
    return reshape(corner, index.sizes);
  }
  throw new RangeError(
    `expected src to be at least as large as the index ${describe(index)}, but got ${describe(source)}`,
  );
}

/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
export const scatter = overloaded(
  operation("scatter", {
    forms: EVERY_FORM,
    parameters: [...AT_INDEX, tensor("src"), REDUCE],
    run: (input, dim, index, source, reduce, target): Tensor =>
      written(input, elementPicks(input, dim, index), cornerFor(index, source), reduce ?? "replace", target),
  }),
  operation("scatter", {
    forms: EVERY_FORM,
    parameters: [...AT_INDEX, VALUE, REDUCE],
    run: (input, dim, index, value, reduce, target): Tensor =>
      written(input, elementPicks(input, dim, index), asElement(input, value), reduce ?? "replace", target),
  }),
);

/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
export const scatterAdd = operation("scatterAdd", {
  forms: EVERY_FORM,
  parameters: [...AT_INDEX, tensor("src")],
  run: (input, dim, index, source, target): Tensor =>
    written(input, elementPicks(input, dim, index), cornerFor(index, source), "add", target),
});

function slicesFor({ sizes }: Picks, source: Tensor): Tensor {
  if (areEqual(atLeastVector(source).sizes, sizes)) return source;
  throw new RangeError(`expected a source of shape ${shapeText(sizes)}, but got ${describe(source)}`);
}

/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
export const indexAdd = operation("indexAdd", {
  forms: EVERY_FORM,
  parameters: [...AT_INDEX, tensor("source"), optional(scalar("alpha"), 1)],
  run(input, dim, index, source, alpha, target): Tensor {
    const picks = slicePicks(input, dim, index);
    const slices = slicesFor(picks, source);
    checkStorable(input, slices);
    const scale = input.dtype === "bool" ? Boolean(plainValue(alpha)) : plainValue(alpha);
    return written(input, picks, scale === 1 ? slices : mul(to(slices, input.dtype), scale), "add", target);
  },
});

/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
export const indexCopy = operation("indexCopy", {
  forms: EVERY_FORM,
  parameters: [...AT_INDEX, tensor("source")],
  run(input, dim, index, source, target): Tensor {
    const picks = slicePicks(input, dim, index);
    return written(input, picks, slicesFor(picks, source), "replace", target);
  },
});

/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
export const indexFill = operation("indexFill", {
  forms: EVERY_FORM,
  parameters: [...AT_INDEX, VALUE],
  run: (input, dim, index, value, target): Tensor =>
    written(input, slicePicks(input, dim, index, true), asElement(input, value), "replace", target),
});

/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
export const maskedFill = operation("maskedFill", {
  forms: EVERY_FORM,
  parameters: [INPUT, mask("mask"), VALUE],
  derivative: {
    input:
      ({ mask }) =>
      (gradient) =>
        where(mask, 0, gradient),
    value:
      ({ mask }) =>
      (gradient) =>
        where(mask, gradient, 0),
  },
  run: (input, flags, value, target): Tensor =>
    choose([flags, asElement(input, value), input], input.dtype, target),
});

/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
export const maskedScatter = operation("maskedScatter", {
  forms: EVERY_FORM,
  parameters: [INPUT, mask("mask"), tensor("source")],
  run(input, flags, source): Tensor {
    const sizes = broadcast(input.sizes, flags.sizes);
    const places = positionsOfSet(expand(flags, sizes));
    const count = places.numel();
    if (count > source.numel())
      throw new RangeError(`the mask selects ${count} elements, but the source is ${describe(source)}`);
    const flat = flatten(expand(input, sizes));
    const values = narrow(flatten(source), 0, 0, count);
    return reshape(written(flat, picksAlong(0, [count], places), values, "replace"), sizes);
  },
});
