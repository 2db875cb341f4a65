import type { Device } from "../../protocol/device.ts";
import type { DType } from "../../protocol/dtype.ts";
import { suits } from "../declaration/delivery.ts";
import { asType, copyOf } from "../elements/copy.ts";
import { broadcast } from "../layout/shape.ts";
import { mayOverlap } from "../layout/strides.ts";
import { entry } from "../native/entry.ts";
import { allocate, checkSameDevice, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { CATEGORY, FLOATING, computeType } from "../types/promotion.ts";

const matmulRoutine = entry("matmul", "Tensor! output, Tensor left, Tensor right");
const LARGEST_LEADING_DIMENSION = 2 ** 31 - 1;

/** Whether a product can read the matrices where they lie, with dimension `fast` as the one without gaps. */
function isPacked({ sizes, strides }: Tensor, fast: number, slow: number): boolean {
  const spaced = strides[slow] >= sizes[fast] && strides[slow] <= LARGEST_LEADING_DIMENSION;
  return (sizes[fast] === 1 || strides[fast] === 1) && (sizes[slow] === 1 || spaced);
}

/** The matrices as a product that works in this type can read them. The CPU widens a half type as it goes. */
export function asFactor(matrices: Tensor, working: DType): Tensor {
  const rows = matrices.ndim - 2;
  const dtype =
    deviceOf(matrices) === "cpu" && computeType(matrices.dtype) === working ? matrices.dtype : working;
  if (
    matrices.dtype === dtype &&
    (isPacked(matrices, rows + 1, rows) || isPacked(matrices, rows, rows + 1))
  ) {
    return matrices;
  }
  return packed(matrices, dtype);
}

/** A matrix that a batch repeats is copied once. */
function packed(matrices: Tensor, dtype: DType): Tensor {
  const { sizes, strides, ndim } = matrices;
  const distinct = sizes.map((size, dim) => (dim < ndim - 2 && strides[dim] === 0 ? 1 : size));
  return copyOf(viewOf(matrices, distinct, strides), dtype);
}

/** The type that sums of products are worked in. Integers wrap, so int64 cut down gives any narrower type's answer. */
export function productType(dtype: DType): DType {
  return CATEGORY[dtype] === FLOATING ? computeType(dtype) : "int64";
}

/** A GPU multiplies half types as they lie, and sums in float32. */
export function multipliesAsItIs(dtype: DType, device: Device): boolean {
  return device !== "cpu" && (dtype === "float16" || dtype === "bfloat16");
}

/** Multiplies the last two dimensions, whose inner sizes agree, and broadcasts over the others. */
export function multiplyMatrices(left: Tensor, right: Tensor, dtype: DType, target?: Tensor): Tensor {
  checkSameDevice(left, right);
  const rows = left.sizes[left.ndim - 2];
  const inner = left.sizes[left.ndim - 1];
  const columns = right.sizes[right.ndim - 1];
  const sizes =
    left.ndim + right.ndim === 4
      ? [rows, columns]
      : [...broadcast(left.sizes.slice(0, -2), right.sizes.slice(0, -2)), rows, columns];
  if (inner === 0 || sizes.includes(0)) return allocate(sizes, dtype, deviceOf(left), true);

  const working = multipliesAsItIs(dtype, deviceOf(left)) ? dtype : productType(dtype);
  const a = asFactor(left, working);
  const b = asFactor(right, working);
  const direct =
    suits(target, sizes, dtype) &&
    target.dtype === dtype &&
    dtype === working &&
    target.isContiguous() &&
    !mayOverlap(target, a) &&
    !mayOverlap(target, b);
  const output = direct ? target : allocate(sizes, working, deviceOf(left));
  matmulRoutine(output, a, b);
  return asType(output, dtype);
}
