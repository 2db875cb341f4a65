// Views that show the same elements, in the same order, in another shape.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { viewed } from "../autograd/views.ts";
import { FUNCTION_AND_METHOD, METHOD, operation, overloaded } from "../declaration/operation.ts";
import { INPUT, elementType, optional, tensor, variadic, whole, wholes } from "../declaration/parameters.ts";
import { copyOf } from "../elements/copy.ts";
import {
  checkRank,
  checkSizes,
  contiguousStrides,
  resolveDim,
  resolveDims,
  shapeText,
  type Sizes,
} from "../layout/shape.ts";
import { stridesForShape } from "../layout/strides.ts";
import { Tensor, describe, viewOf } from "../tensor.ts";

/** Works out the one size that may be given as -1. */
function completed(shape: Sizes, count: number): Sizes {
  const unknown = shape.indexOf(-1);
  if (unknown !== shape.lastIndexOf(-1))
    throw new RangeError(`only one size may be -1, but got ${shapeText(shape)}`);
  const known = unknown < 0 ? shape : shape.with(unknown, 1);
  checkSizes(known);
  const missing = count / elementCount(known);
  if (unknown < 0 ? elementCount(known) !== count : !Number.isInteger(missing)) {
    throw new RangeError(`the shape ${shapeText(shape)} does not suit ${count} elements`);
  }
  return unknown < 0 ? shape : shape.with(unknown, missing);
}

function reshaped(input: Tensor, shape: Sizes): Tensor {
  const sizes = completed(shape, input.numel());
  const strides = stridesForShape(input, sizes);
  return strides ? viewOf(input, sizes, strides) : viewOf(copyOf(input), sizes, contiguousStrides(sizes));
}

/**
 * The same elements in another shape, of which one size may be -1. A view where possible, and otherwise a
 * copy.
 * @example torch.arange(4).reshape(-1, 2) // [[0, 1], [2, 3]]
 */
export const reshape = operation("reshape", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, variadic(wholes("shape"))],
  derivative: "view",
  run: reshaped,
});

/**
 * `reshape` to the shape of another tensor.
 * @example torch.arange(2).reshapeAs(torch.zeros(2, 1)) // [[0], [1]]
 */
export const reshapeAs = operation("reshapeAs", {
  forms: METHOD,
  parameters: [INPUT, tensor("other")],
  derivative: "view",
  run: (input, other): Tensor => reshaped(input, other.sizes),
});

function reinterpreted(input: Tensor, dtype: DType): Tensor {
  const { memory, offset, sizes, strides, ndim } = input;
  const ratio = input.elementSize() / ELEMENT_BYTES[dtype];
  if (ratio === 1) return new Tensor(memory, dtype, offset, sizes, strides);
  const [start, length, ...steps] = [offset, sizes[ndim - 1], ...strides.slice(0, -1)].map(
    (count) => count * ratio,
  );
  if (strides[ndim - 1] === 1 && [start, length, ...steps].every(Number.isInteger)) {
    return new Tensor(memory, dtype, start, sizes.with(-1, length), [...steps, 1]);
  }
  throw new RangeError(`the last dimension of ${describe(input)} is not a run of whole ${dtype} elements`);
}

/**
 * Like `reshape`, but always a view: an error where the strides do not allow one. Given an element type, it
 * reads the same bytes as that type.
 * @example torch.arange(4).view(2, -1) // [[0, 1], [2, 3]]
 * @example torch.FloatTensor([1]).view(torch.int32) // [0x3f800000]
 */
export const view = overloaded(
  operation("view", {
    forms: METHOD,
    parameters: [INPUT, variadic(wholes("size"))],
    derivative: "view",
    run(input, size): Tensor {
      const sizes = completed(size, input.numel());
      const strides = stridesForShape(input, sizes);
      if (strides) return viewOf(input, sizes, strides);
      throw new RangeError(
        `${describe(input)} with strides ${shapeText(input.strides)} has no view of shape ${shapeText(sizes)}; use reshape()`,
      );
    },
  }),
  operation("view", {
    forms: METHOD,
    parameters: [INPUT, elementType("dtype")],
    run: (input, dtype): Tensor =>
      dtype === input.dtype
        ? viewed("view", input, (tensor) => viewOf(tensor, tensor.sizes, tensor.strides))
        : reinterpreted(input, dtype),
  }),
);

/**
 * A view with the shape of another tensor.
 * @example torch.arange(2).viewAs(torch.zeros(1, 2)) // [[0, 1]]
 */
export const viewAs = operation("viewAs", {
  forms: METHOD,
  parameters: [INPUT, tensor("other")],
  derivative: "view",
  run: (input, other): Tensor => view(input, other.sizes),
});

/**
 * Joins the dimensions from `startDim` to `endDim` into one.
 * @example torch.zeros(2, 3, 4).flatten(1).shape // [2, 12]
 */
export const flatten = operation("flatten", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(whole("startDim"), 0), optional(whole("endDim"), -1)],
  derivative: "view",
  run(input, startDim, endDim): Tensor {
    const [start, end] = [resolveDim(startDim, input.ndim), resolveDim(endDim, input.ndim) + 1];
    if (start >= end) throw new RangeError(`startDim ${startDim} comes after endDim ${endDim}`);
    return reshaped(
      input,
      input.sizes.toSpliced(start, end - start, elementCount(input.sizes.slice(start, end))),
    );
  },
});

/**
 * Splits one dimension into several, of which one size may be -1.
 * @example torch.zeros(2, 12).unflatten(1, [3, -1]).shape // [2, 3, 4]
 */
export const unflatten = operation("unflatten", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim"), wholes("sizes")],
  derivative: "view",
  run(input, dim, sizes): Tensor {
    if (input.ndim === 0 || sizes.length === 0)
      throw new RangeError("expected a dimension, and sizes to split it into");
    const position = resolveDim(dim, input.ndim);
    return reshaped(input, input.sizes.toSpliced(position, 1, ...completed(sizes, input.sizes[position])));
  },
});

/**
 * A view without the dimensions of size 1: all of them, or those among `dim`.
 * @example torch.zeros(1, 3, 1).squeeze().shape // [3]
 */
export const squeeze = operation("squeeze", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(wholes("dim"))],
  derivative: "view",
  run(input, dim): Tensor {
    const chosen = dim && resolveDims(dim, input.ndim);
    const stays = (_: number, position: number): boolean =>
      input.sizes[position] !== 1 || chosen?.includes(position) === false;
    return viewOf(input, input.sizes.filter(stays), input.strides.filter(stays));
  },
});

/**
 * A view with a new dimension of size 1.
 * @example torch.zeros(3).unsqueeze(-1).shape // [3, 1]
 */
export const unsqueeze = operation("unsqueeze", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, whole("dim")],
  derivative: "view",
  run(input, dim): Tensor {
    const { sizes, strides, ndim } = input;
    checkRank(ndim + 1);
    const position = resolveDim(dim, ndim + 1);
    const stride = position < ndim ? strides[position] * sizes[position] : 1;
    return viewOf(input, sizes.toSpliced(position, 0, 1), strides.toSpliced(position, 0, stride));
  },
});
