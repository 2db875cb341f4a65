import { REFUSED, readWhole } from "../declaration/parameters.ts";
import { checkRank, resolveIndex } from "../layout/shape.ts";
import { describe, viewOf, type Tensor } from "../tensor.ts";
import { Slice, ellipsis } from "./items.ts";

/** The position in storage of the element that the indices name, if they are one plain number for each dimension. */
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

/** The view that numbers, slices, `...` and null select. */
export function selectView(tensor: Tensor, indices: readonly unknown[]): Tensor {
  const consumed = indices.filter((index) => index !== null && index !== ellipsis).length;
  if (consumed > tensor.ndim)
    throw new RangeError(`too many indices for ${describe(tensor)}: got ${consumed}`);
  if (indices.indexOf(ellipsis) !== indices.lastIndexOf(ellipsis))
    throw new RangeError("an index can have only one ...");

  const sizes: number[] = [];
  const strides: number[] = [];
  let { offset } = tensor;
  let dim = 0;
  const keepWhole = (count: number): void => {
    for (const end = dim + count; dim < end; dim++) {
      sizes.push(tensor.sizes[dim]);
      strides.push(tensor.strides[dim]);
    }
  };
  for (const index of indices) {
    if (index === null) {
      sizes.push(1);
      strides.push(dim < tensor.ndim ? tensor.sizes[dim] * tensor.strides[dim] : 1);
    } else if (index === ellipsis) {
      keepWhole(tensor.ndim - consumed);
    } else if (index instanceof Slice) {
      const [first, count] = index.within(tensor.sizes[dim]);
      if (count > 0) offset += first * tensor.strides[dim];
      sizes.push(count);
      strides.push(tensor.strides[dim++] * (count > 1 ? index.step : 1));
    } else {
      const position = readWhole(index);
      if (position === REFUSED)
        throw new TypeError(`expected a whole number or a slice, but got ${describe(index)}`);
      offset += resolveIndex(position, tensor.sizes[dim], dim) * tensor.strides[dim++];
    }
  }
  keepWhole(tensor.ndim - dim);
  checkRank(sizes.length);
  return viewOf(tensor, sizes, strides, offset);
}
