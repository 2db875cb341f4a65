// Tensors that are put together from others.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { asContiguous } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { atLeastVector, encodedTensor } from "../../torch/encoded.ts";
import { contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { entry } from "../../torch/native/entry.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import type { Scalar } from "../../torch/types/scalar.ts";
import { lazyTensor } from "./lazy.ts";

const joinedRoutine = entry(
  "encodeJoined",
  "int target, int[] shape, ScalarType dtype, Tensor table, Tensor fill",
);
const sparseRoutine = entry("encodeSparse", "int target, int[] shape, Tensor rows, Tensor values");

export interface Part {
  /** It has the whole's type and number of dimensions. */
  readonly tensor: Tensor;
  /** The index of its first element in the whole. */
  readonly start: Sizes;
}

function join(target: number, sizes: Sizes, dtype: DType, parts: readonly Part[], fill: Scalar): void {
  const rows = parts
    .filter(({ tensor }) => tensor.numel() > 0)
    .map(({ tensor, start }) => {
      if (tensor.dtype !== dtype || tensor.ndim !== sizes.length || start.length !== sizes.length)
        throw new Error("its parts differ in type or in their number of dimensions");
      const { memory, offset, strides } = tensor;
      // The bytes are shared from now on, and so must not be given to another result.
      memory.currentVersion();
      const dimensions = tensor.sizes.flatMap((size, dim) => [start[dim], size, strides[dim]]);
      return [memory.handle, offset, ...(tensor.ndim > 0 ? dimensions : [0, 1, 1])];
    });
  if (rows.length === 0) throw new Error("it has no parts");
  const table = fromArray(BigInt64Array.from(rows.flat(), BigInt), "int64", [rows.length, rows[0].length]);
  joinedRoutine(target, atLeastVector(sizes), dtype, table, fill);
}

/** Where parts overlap, the later one counts. An element that is in none is `fill`. Each read looks at every part. */
export function joined(sizes: Sizes, dtype: DType, parts: readonly Part[], fill: Scalar = 0): Tensor {
  return lazyTensor(sizes, dtype, (target) => join(target, sizes, dtype, parts, fill));
}

/** The same elements in a contiguous tensor of their own, which takes no memory until it is written. */
export function copyOnWrite(tensor: Tensor): Tensor {
  const { sizes, dtype } = tensor;
  return encodedTensor(sizes, dtype, (target) =>
    join(target, sizes, dtype, [{ tensor, start: sizes.map(() => 0) }], 0),
  );
}

/**
 * A tensor that is zero but for some entries. `values` has one for each of `positions`, and any further dimensions of
 * its own are the tensor's last. The positions are int64, count in row-major order over the other dimensions, lie
 * within them, and rise strictly.
 */
export function fromSparse(sizes: Sizes, positions: Tensor, values: Tensor): Tensor {
  return lazyTensor(sizes, values.dtype, (target) => {
    const rows = [values.sizes[0], elementCount(values.sizes.slice(1))];
    const matrix = viewOf(asContiguous(values), rows, contiguousStrides(rows));
    sparseRoutine(target, [elementCount(sizes) / rows[1], rows[1]], asContiguous(positions), matrix);
  });
}
