// Copies of the elements that indices or a mask pick.
import { picked } from "../autograd/picking.ts";
import { isTracked } from "../autograd/recording.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, flag, optional, tensor, whole } from "../declaration/parameters.ts";
import { checkedIndices, picksAlong } from "../drivers/gather.ts";
import { elementPicks, slicePicks } from "../drivers/index-layout.ts";
import { coordinatesOf, elementsWhereSet, mask, positionsOfSet } from "../drivers/masks.ts";
import { broadcast, existingDim } from "../layout/shape.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { stack } from "./joining.ts";
import { flatten, reshape } from "./reshaping.ts";
import { expand } from "./views.ts";

const DIM = whole("dim");
const INDEX = tensor("index");

/**
 * For each element of `index`, the element of `input` at the same place but for `dim`, where it is at that
 * index.
 * @example torch.tensor([[1, 2], [3, 4]]).gather(1, torch.LongTensor([[1], [0]])) // [[2], [3]]
 */
export const gather = operation("gather", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIM, INDEX],
  run: (input, dim, index): Tensor => picked(input, elementPicks(input, dim, index)),
});

/**
 * The slices at some indices along a dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).indexSelect(0, torch.LongTensor([1, 1])) // [[3, 4], [3, 4]]
 */
export const indexSelect = operation("indexSelect", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIM, INDEX],
  run(input, dim, index): Tensor {
    const result = picked(input, slicePicks(input, dim, index));
    return input.ndim === 0 ? reshape(result, []) : result;
  },
});

/**
 * The elements at some positions of the flattened tensor, in the shape of `index`.
 * @example torch.tensor([[1, 2], [3, 4]]).take(torch.LongTensor([0, -1])) // [1, 4]
 */
export const take = operation("take", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, INDEX],
  run: (input, index): Tensor => reshape(takeAlongDim(input, index), index.sizes),
});

/**
 * Like `gather`, but the two broadcast and an index may count from the end. Without `dim`, both are
 * flattened.
 * @example const x = torch.tensor([[3, 1], [2, 4]]); x.takeAlongDim(x.argsort(1), 1) // [[1, 3], [2, 4]]
 */
export const takeAlongDim = operation("takeAlongDim", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("indices"), optional(DIM)],
  run(input, indices, dim): Tensor {
    const [source, index] = dim === null ? [flatten(input), flatten(indices)] : [input, indices];
    if (source.ndim !== index.ndim) {
      throw new RangeError(
        `expected indices with the dimensions of ${describe(input)}, but got ${describe(indices)}`,
      );
    }
    const along = existingDim(dim ?? 0, source.ndim);
    const size = source.sizes[along];
    const sizes = broadcast(source.sizes.with(along, 1), index.sizes);
    const picks = picksAlong(along, sizes, checkedIndices(index, size, along, -size));
    return picked(expand(source, sizes.with(along, size)), picks);
  },
});

/**
 * The elements where a mask is true, as a vector. The two broadcast.
 * @example const x = torch.tensor([1, 5, 7]); x.maskedSelect(x > 3) // [5, 7]
 */
export const maskedSelect = operation("maskedSelect", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, mask("mask")],
  run(input, flags): Tensor {
    const sizes = broadcast(input.sizes, flags.sizes);
    const [source, chosen] = [expand(input, sizes), expand(flags, sizes)];
    return isTracked(input) ? take(source, positionsOfSet(chosen)) : elementsWhereSet(source, chosen);
  },
});

/**
 * The indices of the elements that are not zero: a row for each, or with `asTuple` a vector for each
 * dimension.
 * @example torch.tensor([[0, 5], [7, 0]]).nonzero() // [[0, 1], [1, 0]]
 */
export const nonzero = operation("nonzero", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(flag("asTuple"), false)],
  run(input, asTuple): Tensor | Tensor[] {
    const coordinates = coordinatesOf(positionsOfSet(input), input.sizes);
    if (asTuple) return coordinates;
    return input.ndim === 0
      ? allocate([coordinates[0].numel(), 0], "int64", deviceOf(input))
      : stack(coordinates, 1);
  },
});
