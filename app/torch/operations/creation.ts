import type { DType } from "../../protocol/dtype.ts";
import { factory } from "../declaration/factory.ts";
import { DTYPE, INPUT, SIZE, kind, optional, scalar, whole, wholes } from "../declaration/parameters.ts";
import { copyOf, fillWith, filled, onDevice } from "../elements/copy.ts";
import { fromNested, type TensorData } from "../elements/nested.ts";
import { allocate, viewOf, Tensor } from "../tensor.ts";
import { defaultType } from "../types/default-type.ts";
import type { Scalar } from "../types/scalar.ts";

function typeForFill(value: Scalar): DType {
  return typeof value === "boolean" ? "bool" : typeof value === "bigint" ? "int64" : defaultType();
}

/**
 * A copy of a number, or of nested arrays, typed arrays, tensors or other iterables. Numbers get the default
 * type, booleans bool and big integers int64; typed arrays and tensors keep their own type.
 * @example torch.tensor([[1, 2], [3, 4]], { dtype: "int32" }) // [[1, 2], [3, 4]]
 */
export const tensor = factory("tensor", {
  parameters: [kind<TensorData, unknown>("numbers", (data) => data)("data"), DTYPE],
  run: (data, dtype, device): Tensor =>
    data instanceof Tensor
      ? copyOf(data, dtype ?? data.dtype, device)
      : onDevice(fromNested(data, dtype), device),
});

/**
 * A tensor of zeros.
 * @example torch.zeros(1, 2) // [[0, 0]]
 */
export const zeros = factory("zeros", {
  parameters: [SIZE, DTYPE],
  run: (size, dtype, device): Tensor => allocate(size, dtype ?? defaultType(), device, true),
});

/**
 * A tensor to be filled in. It holds zeros, and a large one takes no memory until it is written.
 * @example torch.empty([2, 3]).shape // [2, 3]
 */
export const empty = factory("empty", {
  parameters: [SIZE, DTYPE],
  run: (size, dtype, device): Tensor => zeros(size, { dtype, device }),
});

/**
 * A tensor of ones.
 * @example torch.ones(2) // [1, 1]
 */
export const ones = factory("ones", {
  parameters: [SIZE, DTYPE],
  run: (size, dtype, device): Tensor => filled(size, 1, dtype ?? defaultType(), device),
});

/**
 * A tensor with one value throughout.
 * @example torch.full([2], 7) // [7, 7]
 */
export const full = factory("full", {
  parameters: [wholes("size"), scalar("fillValue"), DTYPE],
  run: (size, value, dtype, device): Tensor => filled(size, value, dtype ?? typeForFill(value), device),
});

/**
 * Zeros with the shape and type of another tensor.
 * @example torch.zerosLike(torch.tensor([1, 2])) // [0, 0]
 */
export const zerosLike = factory("zerosLike", {
  parameters: [INPUT, DTYPE],
  run: (input, dtype, device): Tensor => zeros(input.sizes, dtype ?? input.dtype, device),
});

/**
 * `empty`, with the shape and type of another tensor.
 * @example torch.emptyLike(torch.ones(2, 3)).shape // [2, 3]
 */
export const emptyLike = factory("emptyLike", {
  parameters: [INPUT, DTYPE],
  run: (input, dtype, device): Tensor => zerosLike(input, dtype, device),
});

/**
 * Ones with the shape and type of another tensor.
 * @example torch.onesLike(torch.tensor([1, 2])) // [1, 1]
 */
export const onesLike = factory("onesLike", {
  parameters: [INPUT, DTYPE],
  run: (input, dtype, device): Tensor => ones(input.sizes, dtype ?? input.dtype, device),
});

/**
 * One value throughout, with the shape and type of another tensor.
 * @example torch.fullLike(torch.tensor([1, 2]), 7) // [7, 7]
 */
export const fullLike = factory("fullLike", {
  parameters: [INPUT, scalar("fillValue"), DTYPE],
  run: (input, value, dtype, device): Tensor => filled(input.sizes, value, dtype ?? input.dtype, device),
});

/**
 * An `n` by `m` matrix with ones on its diagonal. It is square unless `m` is given.
 * @example torch.eye(2, 3) // [[1, 0, 0], [0, 1, 0]]
 */
export const eye = factory("eye", {
  parameters: [whole("n"), optional(whole("m")), DTYPE],
  run(rows, m, dtype, device): Tensor {
    const columns = m ?? rows;
    const result = zeros([rows, columns], dtype, device);
    fillWith(viewOf(result, [Math.min(rows, columns)], [columns + 1]), 1);
    return result;
  },
});
