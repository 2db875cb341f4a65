import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { asContiguous } from "../elements/copy.ts";
import { contiguousStrides, type Sizes } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../tensor.ts";
import { computeType, widened } from "../types/promotion.ts";

const orderRoutine = entry("order", "Tensor! output, Tensor input, int first, bool descending");
const searchRoutine = entry("search", "Tensor! output, Tensor sorted, Tensor values, bool right");

/** A type that the sorting kernels take, and that orders as this one does. */
function sortedType(dtype: DType): DType {
  const type = computeType(widened(dtype));
  return ELEMENT_BYTES[type] < 4 ? "int32" : type;
}

function moveToEnd(values: Sizes, dim: number): Sizes {
  return [...values.toSpliced(dim, 1), values[dim]];
}

/** The lines along a dimension, as the rows of a contiguous matrix. */
function asRows(input: Tensor, dim: number, dtype: DType): Tensor {
  const sizes = input.ndim === 0 ? [1] : moveToEnd(input.sizes, dim);
  const lines = asContiguous(
    viewOf(input, sizes, input.ndim === 0 ? [1] : moveToEnd(input.strides, dim)),
    dtype,
  );
  const matrix = [elementCount(sizes.slice(0, -1)), sizes[sizes.length - 1]];
  return viewOf(lines, matrix, contiguousStrides(matrix));
}

/** The indices of the `count` elements that a stable sort along `dim` would put from place `first` on. */
export function order(input: Tensor, dim: number, first: number, count: number, descending: boolean): Tensor {
  const rows = asRows(input, dim, sortedType(input.dtype));
  const result = allocate([rows.sizes[0], count], "int64", deviceOf(input));
  orderRoutine(result, rows, first, descending);
  if (input.ndim === 0) return count === 0 ? viewOf(result, [0], [1]) : viewOf(result, [], []);
  const sizes = input.sizes.with(dim, count);
  const strides = contiguousStrides(moveToEnd(sizes, dim)).slice(0, -1).toSpliced(dim, 0, 1);
  return asContiguous(viewOf(result, sizes, strides));
}

/** Where each value belongs in its own row of `sorted`, or in the only one. */
export function search(sorted: Tensor, values: Tensor, common: DType, right: boolean): Tensor {
  const rows = asRows(sorted, sorted.ndim - 1, sortedType(common));
  const wanted = asContiguous(values, rows.dtype);
  const result = allocate(values.sizes, "int64", deviceOf(sorted));
  if (result.numel() === 0) return result;
  const sizes = [rows.sizes[0], values.numel() / rows.sizes[0]];
  const strides = contiguousStrides(sizes);
  searchRoutine(viewOf(result, sizes, strides), rows, viewOf(wanted, sizes, strides), right);
  return result;
}
