// PyTorch's quantised tensors, which stand for (integer - zero point) * scale. The steps have the types that they have in
// its `dequantize`, so the numbers are the same to the last bit.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { asContiguous } from "../../torch/elements/copy.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { checkSizes, contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { mul, sub } from "../../torch/operations/arithmetic.ts";
import { to } from "../../torch/operations/conversion.ts";
import type { Storage } from "../../torch/storage.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { fromCodes } from "../encoded/blocks.ts";
import { computed } from "../encoded/lazy.ts";
import { isNumbers } from "../members.ts";
import { loadedView } from "../storage-plan.ts";
import { withStoredAs } from "../stored-as.ts";
import { type Instance, Persistent, listOf, pathOf, sizesIn } from "./pickle-model.ts";
import { StoredCall, unreadCall } from "./stored-call.ts";

/** The bits of an integer, for the types that pack several in a byte. */
const PACKED_BITS = new Map([
  ["quint4x2", 4],
  ["quint2x4", 2],
]);

interface Quantizer {
  readonly scheme: string;
  /** With no `axis`, both are 0-d. */
  readonly scale: Tensor;
  readonly zeroPoint: Tensor;
  readonly axis?: number;
}

function quantizerIn(given: unknown, sizes: Sizes): Quantizer {
  const [path, scales, zeroPoints, axis] = listOf(given);
  const scheme = typeof path === "string" ? path.slice(path.lastIndexOf(".") + 1) : "";
  if (scheme === "per_tensor_affine" && typeof scales === "number" && Number.isSafeInteger(zeroPoints))
    return { scheme, scale: fromNested(scales, "float64"), zeroPoint: fromNested(zeroPoints, "int64") };
  const fault = new Error("a quantised tensor in it has no valid scale and zero point");
  if (!/^per_channel_affine(_float_qparams)?$/.test(scheme) || typeof axis !== "number") throw fault;
  const vector = (part: unknown, dtype: DType): Tensor => {
    // Early versions of PyTorch saved lists.
    const tensor = isNumbers(part)
      ? fromNested(part, scheme === "per_channel_affine" ? dtype : "float32")
      : part;
    if (tensor instanceof Tensor && tensor.ndim === 1 && tensor.numel() === sizes[axis]) return tensor;
    throw fault;
  };
  return { scheme, scale: vector(scales, "float64"), zeroPoint: vector(zeroPoints, "int64"), axis };
}

function dequantized(integers: Tensor, { scale, zeroPoint, axis }: Quantizer): Tensor {
  const { sizes } = integers;
  // A file's scheme does not say whether the zero points are floats, but their type does.
  const working = axis === undefined || zeroPoint.dtype === "float32" ? "float32" : "float64";
  const shape = sizes.map((size, dim) => (dim === axis ? size : 1));
  const along = (part: Tensor, dtype: DType): Tensor =>
    viewOf(asContiguous(part, dtype), shape, contiguousStrides(shape));
  const [factor, shift] = [along(scale, working), along(zeroPoint, "float32")];
  return computed(() => to(mul(to(sub(to(integers, "float32"), shift), working), factor), "float32"));
}

/** The integers follow each other with no gap between rows, from the low bits of each byte. */
function unpacked(bytes: Tensor, sizes: Sizes, bits: number): Tensor {
  const table = Uint8Array.from({ length: 2 ** bits }, (_, code) => code);
  const row = viewOf(bytes, [1, bytes.numel()], [bytes.numel(), 1]);
  return fromCodes(row, sizes, fromArray(table, "uint8", [table.length]));
}

/** For `_rebuild_qtensor(storage, offset, shape, strides, quantizer, ...)`, with the first and the last as data. */
export function loadQuantized(call: Instance, storage: Storage, given: unknown): object {
  const [node, offset] = call.args;
  const storageClass = pathOf(node instanceof Persistent && listOf(node.id)[1]) ?? "";
  const type = /\.(Q\w+)Storage$/.exec(storageClass)?.[1].toLowerCase();
  if (type === undefined || typeof offset !== "number")
    throw new Error("a quantised tensor in it has no valid storage or offset");
  const [sizes, strides] = [sizesIn(call.args[2]), sizesIn(call.args[3])];
  checkSizes(sizes);
  const quantizer = quantizerIn(given, sizes);
  const { scheme, scale, zeroPoint, axis } = quantizer;
  const storedAs = (first: Tensor | Storage, integers: Tensor, layout?: object): StoredCall => {
    const parts = { int_repr: integers, scale, zero_point: zeroPoint };
    const all = axis === undefined ? parts : { ...parts, axis: fromNested(axis, "int64") };
    return new StoredCall(type, call, [first, offset, sizes, strides, given], all, {
      qscheme: scheme,
      ...layout,
    });
  };
  const bits = PACKED_BITS.get(type);
  if (bits === undefined) {
    const integers = loadedView(storage, offset, sizes, strides);
    return withStoredAs(dequantized(integers, quantizer), storedAs(integers, integers));
  }
  const inOrder = contiguousStrides(sizes);
  if (offset !== 0 || sizes.some((size, dim) => size > 1 && strides[dim] !== inOrder[dim])) {
    const reason = `it is a view of a ${type} tensor, which PyTorch does not unpack rightly either; save the whole tensor`;
    return unreadCall(reason, sizes, storedAs(storage, storage.elements(), { offset, strides }));
  }
  const bytes = storage.view(0, [Math.ceil((elementCount(sizes) * bits) / 8)], null);
  return withStoredAs(dequantized(unpacked(bytes, sizes, bits), quantizer), storedAs(storage, bytes));
}
