// The part of indexing that moves no element.
import { REFUSED, readWhole } from "../declaration/parameters.ts";
import { checkRank, resolveIndex } from "../layout/shape.ts";
import { describe, viewOf, type Tensor } from "../tensor.ts";
import { asSelector, dimsTakenBy, Selector, type PlacedSelector } from "./advanced.ts";
import { Keep, Slice, ellipsis } from "./items.ts";

const ALL = new Slice(null, null, 1);

/**
 * The position in storage of the element that the indices name, if they are one plain number for each
 * dimension.
 */
export function elementOffset(
  { sizes, strides, offset }: Tensor,
  indices: readonly unknown[],
): number | undefined {
  if (indices.length !== sizes.length) return undefined;
  let position = offset;
  for (let dim = 0; dim < sizes.length; dim++) {
    const index = indices[dim];
    if (!Number.isInteger(index)) return undefined;
    position += resolveIndex(index as number, sizes[dim], dim) * strides[dim];
  }
  return position;
}

/** The view, if the indices are slices and whole numbers that leave a dimension. It is quicker than `select`. */
export function plainView(tensor: Tensor, indices: readonly unknown[]): Tensor | undefined {
  const { sizes: whole, strides: steps } = tensor;
  if (indices.length > whole.length) return undefined;
  let rank = whole.length;
  for (const index of indices) {
    if (Number.isInteger(index)) rank--;
    else if (!(index instanceof Slice)) return undefined;
  }
  if (rank === 0) return undefined;
  const [sizes, strides] = [new Array<number>(rank), new Array<number>(rank)];
  let { offset } = tensor;
  for (let dim = 0, kept = 0; dim < whole.length; dim++) {
    const index = dim < indices.length ? (indices[dim] as Slice | number) : ALL;
    if (typeof index === "number") {
      offset += resolveIndex(index, whole[dim], dim) * steps[dim];
      continue;
    }
    const first = index.first(whole[dim]);
    const count = index.count(whole[dim], first);
    if (count === 0) return undefined;
    offset += first * steps[dim];
    sizes[kept] = count;
    strides[kept++] = count > 1 ? steps[dim] * index.step : steps[dim];
  }
  return viewOf(tensor, sizes, strides, offset);
}

export interface Selection {
  /** What numbers, slices, `...`, null and `keep` select. It has the selectors' dimensions whole. */
  readonly view: Tensor;
  readonly selectors: PlacedSelector[];
}

export function select(tensor: Tensor, given: readonly unknown[]): Selection {
  const indices = given.map(asSelector);
  let taken = 0;
  for (const index of indices) taken += dimsTakenBy(index);
  if (taken > tensor.ndim) throw new RangeError(`too many indices for ${describe(tensor)}: got ${taken}`);
  if (indices.indexOf(ellipsis) !== indices.lastIndexOf(ellipsis))
    throw new RangeError("an index can have only one ...");

  const sizes: number[] = [];
  const strides: number[] = [];
  const selectors: PlacedSelector[] = [];
  let { offset } = tensor;
  let dim = 0;
  const keepWhole = (count: number): void => {
    for (const end = dim + count; dim < end; dim++) {
      sizes.push(tensor.sizes[dim]);
      strides.push(tensor.strides[dim]);
    }
  };
  const addDimension = (): void => {
    sizes.push(1);
    strides.push(dim < tensor.ndim ? tensor.sizes[dim] * tensor.strides[dim] : 1);
  };
  for (const index of indices) {
    if (index === null) {
      addDimension();
    } else if (index === ellipsis) {
      keepWhole(tensor.ndim - taken);
    } else if (index instanceof Slice) {
      const first = index.first(tensor.sizes[dim]);
      const count = index.count(tensor.sizes[dim], first);
      // An empty slice keeps its place too, because a resize starts there.
      if (count > 0 || (index.step > 0 && tensor.strides[dim] > 0)) offset += first * tensor.strides[dim];
      sizes.push(count);
      strides.push(tensor.strides[dim++] * (count > 1 ? index.step : 1));
    } else if (index instanceof Keep) {
      offset += resolveIndex(index.position, tensor.sizes[dim], dim) * tensor.strides[dim];
      sizes.push(1);
      strides.push(tensor.strides[dim++]);
    } else if (index instanceof Selector) {
      selectors.push({ values: index.values, viewDim: sizes.length, dim });
      if (index.dims === 0) addDimension();
      keepWhole(index.dims);
    } else {
      const position = readWhole(index);
      if (position === REFUSED) {
        throw new TypeError(
          `expected a whole number, a slice, a mask or a list of indices, but got ${describe(index)}`,
        );
      }
      offset += resolveIndex(position, tensor.sizes[dim], dim) * tensor.strides[dim++];
    }
  }
  keepWhole(tensor.ndim - dim);
  checkRank(sizes.length);
  return { view: viewOf(tensor, sizes, strides, offset), selectors };
}
