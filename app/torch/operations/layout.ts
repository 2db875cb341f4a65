// A tensor's storage, and changing which part of it the tensor views.
import { ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { isTracked } from "../autograd/recording.ts";
import { becomeOwnView, repoint, resizeTo } from "../autograd/relayout.ts";
import { recordView } from "../autograd/views.ts";
import { FUNCTION_AND_METHOD, METHOD, operation } from "../declaration/operation.ts";
import { INPUT, REFUSED, SIZE, kind, optional, tensor, whole, wholes } from "../declaration/parameters.ts";
import { areEqual } from "../layout/shape.ts";
import { isSameView } from "../layout/strides.ts";
import { boundedView, Storage } from "../storage.ts";
import { Tensor, allocate, checkSameDevice, detached, deviceOf, viewOf } from "../tensor.ts";
import { squeeze, unsqueeze } from "./reshaping.ts";
import { t, transpose } from "./views.ts";

const OTHER = tensor("other");
const STRIDED = [INPUT, wholes("size"), wholes("stride"), optional(whole("storageOffset"))] as const;

/**
 * The storage that the tensor views.
 * @example torch.arange(6)[2:4].storage().size() // 6
 */
export const storage = operation("storage", {
  forms: METHOD,
  parameters: [INPUT],
  run: ({ memory, dtype }): Storage => new Storage(memory, dtype),
});

/**
 * The same storage as bytes.
 * @example torch.FloatTensor(3).untypedStorage().size() // 12
 */
export const untypedStorage = operation("untypedStorage", {
  forms: METHOD,
  parameters: [INPUT],
  run: ({ memory }): Storage => new Storage(memory, "uint8"),
});

/**
 * The address of the first element. It tells whether two views start at the same place.
 * @example const x = torch.zeros(4); x[1:].dataPtr() - x.dataPtr() // 8
 */
export const dataPtr = operation("dataPtr", {
  forms: METHOD,
  parameters: [INPUT],
  run: ({ memory, offset, dtype }): number => memory.address + offset * ELEMENT_BYTES[dtype],
});

/**
 * The number of elements, which is also a method.
 * @example torch.numel(torch.zeros(2, 3)) // 6
 */
export const numel = operation("numel", {
  parameters: [INPUT],
  run: (input): number => input.numel(),
});

/**
 * Whether two tensors have the same shape.
 * @example torch.zeros(2).isSameSize(torch.ones(2)) // true
 */
export const isSameSize = operation("isSameSize", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, OTHER],
  run: (input, other): boolean => areEqual(input.sizes, other.sizes),
});

/**
 * Whether the tensor has this shape.
 * @example torch.zeros(2, 3).isSize([2, 3]) // true
 */
export const isSize = operation("isSize", {
  forms: METHOD,
  parameters: [INPUT, SIZE],
  run: (input, size): boolean => areEqual(input.sizes, size),
});

/**
 * Whether two tensors are the same view of the same storage.
 * @example const x = torch.zeros(2); x.isSetTo(x[:]) // true
 */
export const isSetTo = operation("isSetTo", {
  forms: METHOD,
  parameters: [INPUT, OTHER],
  run: (input, other): boolean => isSameView(input, other),
});

/**
 * Another tensor that is the same view, and is not tracked.
 * @example const x = torch.zeros(2); x.detach().isSetTo(x) // true
 */
export const detach = operation("detach", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  derivative: "none",
  run: (input): Tensor => detached(input),
});

/**
 * Any view of the tensor's storage, checked against its bounds.
 * @example torch.arange(4).asStrided([3, 2], [1, 1]) // [[0, 1], [1, 2], [2, 3]]
 */
export const asStrided = operation("asStrided", {
  forms: FUNCTION_AND_METHOD,
  parameters: STRIDED,
  run(input, size, stride, offset): Tensor {
    const view = boundedView(storage(input).elements(), offset ?? input.offset, size, stride);
    return recordView("asStrided", input, viewOf(input, view.sizes, view.strides, view.offset));
  },
});

const SOURCE = kind<Storage | Tensor, Storage | Tensor>("a storage or a tensor", (argument) =>
  argument instanceof Storage || argument instanceof Tensor ? argument : REFUSED,
)("source");

/**
 * Makes the tensor the same view as another, a view of a storage, or, with no argument, empty. The element
 * type must be its own.
 * @example torch.Tensor().set_(torch.DoubleStorage([1, 2, 3]), 1, [2]) // [2, 3]
 */
export const set_ = operation("set_", {
  forms: METHOD,
  parameters: [
    INPUT,
    optional(SOURCE),
    optional(whole("storageOffset")),
    optional(wholes("size")),
    optional(wholes("stride")),
  ],
  run(input, source, offset, size, stride): Tensor {
    if (source === null) return repoint(input, allocate([0], input.dtype, deviceOf(input)));
    if (isTracked(source))
      throw new Error("a tracked source would lose its gradient; detach() it, or use copy_()");
    if (source.dtype !== input.dtype)
      throw new TypeError(`expected a source of ${input.dtype}, but got one of ${source.dtype}`);
    checkSameDevice(input, source);
    if (source instanceof Storage) return repoint(input, source.view(offset ?? 0, size, stride));
    if (offset === null && size === null && stride === null) return repoint(input, source);
    return repoint(input, storage(source).view(source.offset + (offset ?? 0), size, stride));
  },
});

/**
 * Gives the tensor another shape over the same storage, which grows if need be. Elements keep their places in
 * the storage, and new ones are zero.
 * @example torch.tensor([1, 2, 3]).resize_(2, 2) // [[1, 2], [3, 0]]
 */
export const resize_ = operation("resize_", {
  forms: METHOD,
  parameters: [INPUT, SIZE],
  run: (input, size): Tensor => resizeTo(input, size),
});

/**
 * `resize_` to the shape of another tensor.
 * @example torch.Tensor().resizeAs_(torch.ones(2)) // [0, 0]
 */
export const resizeAs_ = operation("resizeAs_", {
  forms: METHOD,
  parameters: [INPUT, OTHER],
  run: (input, other): Tensor => resizeTo(input, other.sizes),
});

/**
 * Makes the tensor its own `asStrided` view.
 * @example torch.arange(4).asStrided_([2], [2]) // [0, 2]
 */
export const asStrided_ = operation("asStrided_", {
  forms: METHOD,
  parameters: STRIDED,
  run: (input, size, stride, offset): Tensor => repoint(input, asStrided(input, size, stride, offset)),
});

/**
 * Makes the tensor its own `squeeze` view.
 * @example torch.zeros(1, 2).squeeze_().shape // [2]
 */
export const squeeze_ = operation("squeeze_", {
  forms: METHOD,
  parameters: [INPUT, optional(wholes("dim"))],
  run: (input, dim): Tensor => becomeOwnView(input, squeeze(input, dim)),
});

/**
 * Makes the tensor its own `unsqueeze` view.
 * @example torch.zeros(2).unsqueeze_(0).shape // [1, 2]
 */
export const unsqueeze_ = operation("unsqueeze_", {
  forms: METHOD,
  parameters: [INPUT, whole("dim")],
  run: (input, dim): Tensor => becomeOwnView(input, unsqueeze(input, dim)),
});

/**
 * Makes the tensor its own `transpose` view.
 * @example torch.zeros(1, 2, 3).transpose_(0, 2).shape // [3, 2, 1]
 */
export const transpose_ = operation("transpose_", {
  forms: METHOD,
  parameters: [INPUT, whole("dim0"), whole("dim1")],
  run: (input, dim0, dim1): Tensor => becomeOwnView(input, transpose(input, dim0, dim1)),
});

/**
 * Makes the tensor its own `t` view.
 * @example torch.zeros(2, 3).t_().shape // [3, 2]
 */
export const t_ = operation("t_", {
  forms: METHOD,
  parameters: [INPUT],
  run: (input): Tensor => becomeOwnView(input, t(input)),
});
