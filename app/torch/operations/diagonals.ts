// Diagonals and triangles. An offset above 0 is above the main diagonal.
import { isTracked } from "../autograd/recording.ts";
import { EVERY_FORM, FUNCTION_AND_METHOD, operation, type Operation } from "../declaration/operation.ts";
import { INPUT, optional, whole } from "../declaration/parameters.ts";
import type { Form } from "../declaration/signatures.ts";
import { choose } from "../drivers/masks.ts";
import { copyInto } from "../elements/copy.ts";
import { existingDim, positions, resolveDims } from "../layout/shape.ts";
import { allocate, describe, deviceOf, viewOf, type Tensor, checkHasMatrices } from "../tensor.ts";
import { where } from "./ternary.ts";
import { ge, le } from "./comparison.ts";
import { clone } from "./conversion.ts";
import { arange } from "./sequences.ts";

const OFFSET = optional(whole("offset"), 0);
const WITH_DIAGONAL = [INPUT, optional(whole("diagonal"), 0)] as const;

/**
 * A view of the diagonals across two dimensions, as the last dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).diagonal() // [1, 4]
 */
export const diagonal = operation("diagonal", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, OFFSET, optional(whole("dim1"), 0), optional(whole("dim2"), 1)],
  derivative: "view",
  run(input, offset, dim1, dim2): Tensor {
    checkHasMatrices(input);
    const { sizes, strides } = input;
    const [rows, columns] = resolveDims([dim1, dim2], input.ndim);
    const [row, column] = [Math.max(-offset, 0), Math.max(offset, 0)];
    const length = Math.max(0, Math.min(sizes[rows] - row, sizes[columns] - column));
    const isOther = (_: number, dim: number): boolean => dim !== rows && dim !== columns;
    return viewOf(
      input,
      [...sizes.filter(isOther), length],
      [...strides.filter(isOther), strides[rows] + strides[columns]],
      input.offset + (length === 0 ? 0 : row * strides[rows] + column * strides[columns]),
    );
  },
});

/**
 * Square matrices across two dimensions, with the last dimension of `input` on their diagonals.
 * @example torch.tensor([[1, 2]]).diagEmbed() // [[[1, 0], [0, 2]]]
 */
export const diagEmbed = operation("diagEmbed", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, OFFSET, optional(whole("dim1"), -2), optional(whole("dim2"), -1)],
  derivative: {
    input:
      ({ offset, dim1, dim2 }) =>
      (gradient) =>
        diagonal(gradient, offset, dim1, dim2),
  },
  run(input, offset, dim1, dim2): Tensor {
    const last = existingDim(-1, input.ndim);
    const across = resolveDims([dim1, dim2], input.ndim + 1);
    const side = input.sizes[last] + Math.abs(offset);
    let next = 0;
    const sizes = positions(input.ndim + 1).map((dim) => (across.includes(dim) ? side : input.sizes[next++]));
    const result = allocate(sizes, input.dtype, deviceOf(input), true);
    copyInto(diagonal(result, offset, dim1, dim2), input);
    return result;
  },
});

/**
 * A matrix with a vector on its diagonal, or a copy of a matrix's diagonal.
 * @example torch.tensor([1, 2]).diag() // [[1, 0], [0, 2]]
 */
export const diag = operation("diag", {
  forms: FUNCTION_AND_METHOD,
  parameters: WITH_DIAGONAL,
  run(input, offset): Tensor {
    if (input.ndim === 1) return diagEmbed(input, offset);
    if (input.ndim === 2) return clone(diagonal(input, offset));
    throw new RangeError(`expected a vector or a matrix, but got ${describe(input)}`);
  },
});

function triangle(
  name: string,
  keeps: (diagonals: Tensor, offset: number) => Tensor,
): Operation<typeof WITH_DIAGONAL, Tensor, Form> {
  return operation(name, {
    forms: EVERY_FORM,
    parameters: WITH_DIAGONAL,
    run(input, offset, target): Tensor {
      checkHasMatrices(input);
      if (input.numel() === 0) return clone(input);
      // The mask depends on column - row alone, so it is a view of one flag for each diagonal.
      const [rows, columns] = input.sizes.slice(-2);
      const flags = keeps(arange(1 - rows, columns, { device: deviceOf(input) }), offset);
      const kept = viewOf(flags, [rows, columns], [-1, 1], rows - 1);
      return isTracked(input) ? where(kept, input, 0) : choose([kept, input, 0], input.dtype, target);
    },
  });
}

/**
 * Each matrix with zeros above a diagonal.
 * @example torch.ones(2, 2).tril() // [[1, 0], [1, 1]]
 */
export const tril = triangle("tril", (diagonals, offset) => le(diagonals, offset));

/**
 * Each matrix with zeros below a diagonal.
 * @example torch.ones(2, 2).triu(1) // [[0, 1], [0, 0]]
 */
export const triu = triangle("triu", (diagonals, offset) => ge(diagonals, offset));
