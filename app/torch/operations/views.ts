// Views that reorder, repeat or pick out elements.
import { FUNCTION_AND_METHOD, METHOD, operation } from "../declaration/operation.ts";
import { INPUT, SIZE, tensor, variadic, whole, wholes } from "../declaration/parameters.ts";
import {
  broadcastsTo,
  checkSizes,
  existingDim,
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

/**
 * A view with the dimensions in another order.
 * @example torch.zeros(2, 3, 4).permute(2, 0, 1).shape // [4, 2, 3]
 */
export const permute = operation("permute", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, variadic(wholes("dims"))],
  derivative: "view",
  run(input, dims): Tensor {
    if (dims.length !== input.ndim) {
      throw new RangeError(
        `expected an order for the ${input.ndim} dimensions of ${describe(input)}, but got ${shapeText(dims)}`,
      );
    }
    return permuted(input, resolveDims(dims, input.ndim));
  },
});

/**
 * A view with two dimensions swapped.
 * @example torch.zeros(2, 3, 4).transpose(0, 2).shape // [4, 3, 2]
 */
export const transpose = operation("transpose", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim0"), whole("dim1")],
  derivative: "view",
  run(input, dim0, dim1): Tensor {
    const [a, b] = [resolveDim(dim0, input.ndim), resolveDim(dim1, input.ndim)];
    return permuted(
      input,
      positions(input.ndim).map((dim) => (dim === a ? b : dim === b ? a : dim)),
    );
  },
});

/**
 * The transpose of a matrix, as a view. A vector stays as it is.
 * @example torch.tensor([[1, 2]]).t() // [[1], [2]]
 */
export const t = operation("t", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  derivative: "view",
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

/**
 * A view that repeats dimensions of size 1, and takes no memory. A size of -1 keeps the dimension as it is.
 * @example torch.tensor([[1], [2]]).expand(-1, 2) // [[1, 1], [2, 2]]
 */
export const expand = operation("expand", {
  forms: METHOD,
  parameters: [INPUT, SIZE],
  derivative: "view",
  run: expanded,
});

/**
 * A view expanded to the shape of another tensor.
 * @example torch.tensor([7]).expandAs(torch.zeros(2)) // [7, 7]
 */
export const expandAs = operation("expandAs", {
  forms: METHOD,
  parameters: [INPUT, tensor("other")],
  derivative: "view",
  run: (input, other): Tensor => expanded(input, other.sizes),
});

/**
 * A view expanded to a shape.
 * @example torch.tensor([1, 2]).broadcastTo([2, 2]) // [[1, 2], [1, 2]]
 */
export const broadcastTo = operation("broadcastTo", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, SIZE],
  derivative: "view",
  run: expanded,
});

/**
 * A view of one position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).select(1, 0) // [1, 3]
 */
export const select = operation("select", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim"), whole("index")],
  derivative: "view",
  run(input, dim, index): Tensor {
    const { sizes, strides, offset } = input;
    const along = existingDim(dim, input.ndim);
    const start = offset + resolveIndex(index, sizes[along], along) * strides[along];
    return viewOf(input, sizes.toSpliced(along, 1), strides.toSpliced(along, 1), start);
  },
});

/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
export const narrow = operation("narrow", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim"), whole("start"), whole("length")],
  derivative: "view",
  run(input, dim, start, length): Tensor {
    const { sizes, strides, offset } = input;
    const along = existingDim(dim, input.ndim);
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
      length === 0 && strides[along] < 0 ? offset : offset + first * strides[along],
    );
  },
});

/**
 * A view with some dimensions moved to new places, and the others in their order.
 * @example torch.zeros(2, 3, 4).movedim(0, -1).shape // [3, 4, 2]
 */
export const movedim = operation("movedim", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, wholes("source"), wholes("destination")],
  derivative: "view",
  run(input, source, destination): Tensor {
    if (source.length !== destination.length) {
      throw new RangeError(
        `expected a destination for each of ${shapeText(source)}, but got ${shapeText(destination)}`,
      );
    }
    const [from, to] = [source, destination].map((dims) => resolveDims(dims, input.ndim));
    const others = positions(input.ndim).filter((dim) => !from.includes(dim));
    let next = 0;
    return permuted(
      input,
      positions(input.ndim).map((dim) => from[to.indexOf(dim)] ?? others[next++]),
    );
  },
});

/**
 * A view of the windows of `size` elements, `step` apart, along a dimension. Each window is in a new last
 * dimension.
 * @example torch.arange(5).unfold(0, 3, 2) // [[0, 1, 2], [2, 3, 4]]
 */
export const unfold = operation("unfold", {
  forms: METHOD,
  parameters: [INPUT, whole("dimension"), whole("size"), whole("step")],
  derivative: "view",
  run(input, dimension, size, step): Tensor {
    const along = resolveDim(dimension, input.ndim);
    const [length, stride] = [input.sizes[along] ?? 1, input.strides[along] ?? 1];
    if (size < 0 || size > length || step < 1) {
      throw new RangeError(
        `expected a size from 0 to ${length} and a step of at least 1, but got ${size} and ${step}`,
      );
    }
    if (input.ndim === 0) return viewOf(input, [size], [1]);
    const sizes = [...input.sizes.with(along, Math.floor((length - size) / step) + 1), size];
    checkSizes(sizes);
    return viewOf(input, sizes, [...input.strides.with(along, stride * Math.min(step, length)), stride]);
  },
});
