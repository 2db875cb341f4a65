// Checks an index tensor against the tensor that it indexes, for the two ways in which it can be laid out.
import { resolveDim } from "../layout/shape.ts";
import { describe, viewOf, type Tensor } from "../tensor.ts";
import { checkedIndices, picksAlong, type Picks } from "./gather.ts";

/** A 0-d tensor can be indexed as a vector of one element. */
export function atLeastVector(tensor: Tensor): Tensor {
  return tensor.ndim === 0 ? viewOf(tensor, [1], [1]) : tensor;
}

/** One index for each element picked, as in `gather`. */
export function elementPicks(input: Tensor, dim: number, index: Tensor): Picks {
  const along = resolveDim(dim, input.ndim);
  const [{ sizes }, wanted] = [atLeastVector(input), atLeastVector(index).sizes];
  const fits =
    wanted.length === sizes.length && wanted.every((size, each) => each === along || size <= sizes[each]);
  if (!fits && index.numel() > 0) {
    throw new RangeError(
      `expected an index with the dimensions of ${describe(input)}, none longer apart from dimension ${along}, but got ${describe(index)}`,
    );
  }
  const check = (): Tensor => checkedIndices(index, sizes[along], along);
  return index.dtype === "int64"
    ? { ...picksAlong(along, index.sizes, index), check, refusesNegative: true }
    : picksAlong(along, index.sizes, check());
}

/** One index for each slice picked, as in `indexSelect`. */
export function slicePicks(input: Tensor, dim: number, index: Tensor, fromEnd = false): Picks {
  if (index.ndim > 1) throw new RangeError(`expected a vector of indices, but got ${describe(index)}`);
  const along = resolveDim(dim, input.ndim);
  const { sizes } = atLeastVector(input);
  const indices = atLeastVector(checkedIndices(index, sizes[along], along, fromEnd ? -sizes[along] : 0));
  const spread = viewOf(
    indices,
    sizes.map(() => 1).with(along, index.numel()),
    sizes.map(() => indices.strides[0]),
  );
  return picksAlong(along, sizes.with(along, index.numel()), spread);
}
