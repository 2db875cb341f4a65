// Joining tensors, and cutting one into views.
import type { Backward } from "../autograd/graph.ts";
import { constantOf, differentiable } from "../autograd/recording.ts";
import { FUNCTION_AND_METHOD, operation, overloaded } from "../declaration/operation.ts";
import { INPUT, optional, tensors, whole, wholes } from "../declaration/parameters.ts";
import { copyRoutine } from "../elements/copy.ts";
import { areEqual, existingDim, positions, resolveDim, shapeText, type Sizes } from "../layout/shape.ts";
import { allocate, describe, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { promoteTypes } from "../types/promotion.ts";
import { reshape, unsqueeze } from "./reshaping.ts";
import { narrow, select } from "./views.ts";

const TENSORS = tensors("tensors");
const DIM = optional(whole("dim"), 0);

/** More views than this would fill the JavaScript heap. */
const MOST_PIECES = 2 ** 22;

/** A tensor of shape [0] joins anything, so that a loop can start from one. */
function isBlank({ sizes }: Tensor): boolean {
  return sizes.length === 1 && sizes[0] === 0;
}

function mismatch(expected: string, first: Tensor, other: Tensor, position: number): RangeError {
  return new RangeError(
    `expected ${expected}, but got ${describe(first)}, and ${describe(other)} at position ${position}`,
  );
}

/**
 * Joins tensors along a dimension that they have. Their other sizes must agree, and their types are promoted.
 * @example torch.cat([torch.tensor([1, 2]), torch.tensor([3])]) // [1, 2, 3]
 */
export const cat = operation("cat", {
  parameters: [TENSORS, DIM],
  run(all, dim): Tensor {
    if (all.length === 0) throw new RangeError("expected at least one tensor");
    const dtype = all.map((item) => item.dtype).reduce((a, b) => (a === b ? a : promoteTypes(a, b)));
    const parts = all.filter((item) => !isBlank(item));
    if (parts.length === 0) return constantOf(all, allocate([0], dtype, deviceOf(all[0])));
    const [first] = parts;
    if (first.ndim === 0) throw new RangeError("a 0-d tensor has no dimension to join along; use stack()");
    const along = resolveDim(dim, first.ndim);
    const odd = parts.find(
      ({ sizes }) =>
        sizes.length !== first.ndim ||
        sizes.some((size, each) => each !== along && size !== first.sizes[each]),
    );
    if (odd) throw mismatch(`shapes that differ only in dimension ${along}`, first, odd, all.indexOf(odd));

    const lengths = parts.map(({ sizes }) => sizes[along]);
    const join = (): Tensor => {
      const sizes = first.sizes.slice();
      sizes[along] = lengths.reduce((a, b) => a + b);
      const result = allocate(sizes, dtype, deviceOf(first));
      let offset = 0;
      for (const part of parts) {
        copyRoutine(viewOf(result, part.sizes, result.strides, offset), part);
        offset += part.sizes[along] * result.strides[along];
      }
      return result;
    };
    const blanks = all.filter(isBlank);
    return constantOf(
      blanks,
      differentiable("cat", parts, join, () => cutBackward(along, lengths)),
    );
  },
});

/**
 * Joins tensors of one shape along a new dimension.
 * @example torch.stack([torch.tensor([1, 2]), torch.tensor([3, 4])], 1) // [[1, 3], [2, 4]]
 */
export const stack = operation("stack", {
  parameters: [TENSORS, DIM],
  run(all, dim): Tensor {
    const odd = all.find(({ sizes }) => !areEqual(sizes, all[0].sizes));
    if (odd) throw mismatch("tensors of one shape", all[0], odd, all.indexOf(odd));
    return cat(
      all.map((item) => unsqueeze(item, dim)),
      dim,
    );
  },
});

/**
 * Joins tensors side by side: along dimension 1, or along the only one.
 * @example torch.hstack([torch.ones(2, 1), torch.zeros(2, 1)]) // [[1, 0], [1, 0]]
 */
export const hstack = operation("hstack", {
  parameters: [TENSORS],
  run: (all): Tensor =>
    cat(
      all.map((item) => (item.ndim === 0 ? reshape(item, 1) : item)),
      all[0]?.ndim > 1 ? 1 : 0,
    ),
});

/**
 * Joins tensors one below another. A vector is a row.
 * @example torch.vstack([torch.tensor([1, 2]), torch.tensor([3, 4])]) // [[1, 2], [3, 4]]
 */
export const vstack = operation("vstack", {
  parameters: [TENSORS],
  run: (all): Tensor => cat(all.map((item) => (item.ndim < 2 ? reshape(item, 1, item.numel()) : item))),
});

function cut(input: Tensor, dim: number, lengths: Sizes): Tensor[] {
  let end = 0;
  return lengths.map((length) => narrow(input, dim, (end += length) - length, length));
}

function cutBackward(dim: number, lengths: Sizes): Backward {
  return (gradient) => cut(gradient as Tensor, dim, lengths);
}

function pieces(count: number): number[] {
  if (count > MOST_PIECES) throw new RangeError(`${count} pieces are over the limit of 2^22`);
  return positions(count);
}

function cutEvenly(input: Tensor, dim: number, length: number): Tensor[] {
  const size = input.sizes[dim];
  if (length < 0 || (length === 0 && size > 0))
    throw new RangeError(`expected a size above 0, but got ${length}`);
  const lengths = pieces(size === 0 ? 1 : Math.ceil(size / length)).map((piece) =>
    Math.min(length, size - piece * length),
  );
  return cut(input, dim, lengths);
}

/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
export const split = overloaded(
  operation("split", {
    forms: FUNCTION_AND_METHOD,
    parameters: [INPUT, whole("splitSize"), DIM],
    run: (input, length, dim): Tensor[] => cutEvenly(input, existingDim(dim, input.ndim), length),
  }),
  operation("split", {
    forms: FUNCTION_AND_METHOD,
    parameters: [INPUT, wholes("splitSize"), DIM],
    run(input, lengths, dim): Tensor[] {
      const along = existingDim(dim, input.ndim);
      if (lengths.reduce((a, b) => a + b, 0) === input.sizes[along]) return cut(input, along, lengths);
      throw new RangeError(
        `the sizes ${shapeText(lengths)} do not add up to dimension ${along} of ${describe(input)}`,
      );
    },
  }),
);

/**
 * At most `chunks` views along a dimension, of one size but for the last.
 * @example torch.arange(5).chunk(2) // [[0, 1, 2], [3, 4]]
 */
export const chunk = operation("chunk", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("chunks"), DIM],
  run(input, chunks, dim): Tensor[] {
    const along = existingDim(dim, input.ndim);
    if (chunks < 1) throw new RangeError(`expected at least 1 chunk, but got ${chunks}`);
    if (input.sizes[along] === 0) return pieces(chunks).map(() => narrow(input, along, 0, 0));
    return cutEvenly(input, along, Math.ceil(input.sizes[along] / chunks));
  },
});

/**
 * A view of each position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).unbind(1) // [[1, 3], [2, 4]]
 */
export const unbind = operation("unbind", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, DIM],
  run: (input, dim): Tensor[] =>
    pieces(input.sizes[existingDim(dim, input.ndim)]).map((index) => select(input, dim, index)),
});
