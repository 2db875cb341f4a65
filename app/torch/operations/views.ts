// Views that reorder, repeat or pick out elements.
import { FUNCTION_AND_METHOD, METHOD, operation } from "../declaration/operation.ts";
import { INPUT, SIZE, tensor, variadic, whole, wholes } from "../declaration/parameters.ts";
import {
  broadcastsTo,
  checkSizes,
  positions,
  resolveDim,
  resolveDims,
  resolveIndex,
  shapeText,
  type Sizes,
} from "../layout/shape.ts";
import { describe, viewOf, type Tensor } from "../tensor.ts";

function permuted(input: Tensor, order: Sizes): Tensor {
  return viewOf(
    input,
    order.map((dim) => input.sizes[dim]),
    order.map((dim) => input.strides[dim]),
  );
}

function existingDim(input: Tensor, dim: number): number {
  if (input.ndim === 0) throw new RangeError("expected a tensor with dimensions, but got a 0-d one");
  return resolveDim(dim, input.ndim);
}

/** A view with the dimensions in another order. */
export const permute = operation("permute", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, variadic(wholes("dims"))],
  run(input, dims): Tensor {
    if (dims.length !== input.ndim) {
      throw new RangeError(
        `expected an order for the ${input.ndim} dimensions of ${describe(input)}, but got ${shapeText(dims)}`,
      );
    }
    return permuted(input, resolveDims(dims, input.ndim));
  },
});

/** A view with two dimensions swapped. */
export const transpose = operation("transpose", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim0"), whole("dim1")],
  run(input, dim0, dim1): Tensor {
    const [a, b] = [resolveDim(dim0, input.ndim), resolveDim(dim1, input.ndim)];
    return permuted(
      input,
      positions(input.ndim).map((dim) => (dim === a ? b : dim === b ? a : dim)),
    );
  },
});

/** The transpose of a matrix, as a view. A vector stays as it is. */
export const t = operation("t", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  run(input): Tensor {
    if (input.ndim > 2)
      throw new RangeError(`expected at most 2 dimensions, but got ${describe(input)}; use transpose()`);
    return viewOf(input, input.sizes.toReversed(), input.strides.toReversed());
  },
});

function expanded(input: Tensor, size: Sizes): Tensor {
  const extra = size.length - input.ndim;
  const sizes = size.map((length, dim) =>
    length === -1 && dim >= extra ? input.sizes[dim - extra] : length,
  );
  checkSizes(sizes);
  if (!broadcastsTo(input.sizes, sizes)) {
    throw new RangeError(
      `cannot expand ${describe(input)} to ${shapeText(size)}: only a dimension of size 1 can grow`,
    );
  }
  const strides = sizes.map((length, dim) =>
    input.sizes[dim - extra] === length ? input.strides[dim - extra] : 0,
  );
  return viewOf(input, sizes, strides);
}

/** A view that repeats dimensions of size 1, and takes no memory. A size of -1 keeps the dimension as it is. */
export const expand = operation("expand", { forms: METHOD, parameters: [INPUT, SIZE], run: expanded });

/** A view expanded to the shape of another tensor. */
export const expandAs = operation("expandAs", {
  forms: METHOD,
  parameters: [INPUT, tensor("other")],
  run: (input, other): Tensor => expanded(input, other.sizes),
});

/** A view expanded to a shape. */
export const broadcastTo = operation("broadcastTo", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, SIZE],
  run: expanded,
});

/** A view of one position along a dimension, without that dimension. */
export const select = operation("select", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim"), whole("index")],
  run(input, dim, index): Tensor {
    const { sizes, strides, offset } = input;
    const along = existingDim(input, dim);
    const start = offset + resolveIndex(index, sizes[along], along) * strides[along];
    return viewOf(input, sizes.toSpliced(along, 1), strides.toSpliced(along, 1), start);
  },
});

/** A view of `length` positions along a dimension, from `start`. */
export const narrow = operation("narrow", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim"), whole("start"), whole("length")],
  run(input, dim, start, length): Tensor {
    const { sizes, strides, offset } = input;
    const along = existingDim(input, dim);
    const first = start < 0 ? start + sizes[along] : start;
    if (first < 0 || length < 0 || first + length > sizes[along]) {
      throw new RangeError(
        `start ${start} and length ${length} are out of range for dimension ${along} of ${describe(input)}`,
      );
    }
    return viewOf(
      input,
      sizes.with(along, length),
      strides,
      length === 0 ? offset : offset + first * strides[along],
    );
  },
});
