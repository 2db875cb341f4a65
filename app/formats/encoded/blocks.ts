// Elements that each stand at a known place in some bytes.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { entry } from "../../torch/native/entry.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { packedPlaceOf, withPlace } from "../io/places.ts";
import { lazyTensor } from "./lazy.ts";

const bytesRoutine = entry(
  "encodeBytes",
  "int target, int[] shape, ScalarType dtype, Tensor packed, bool bigEndian",
);
const codesRoutine = entry(
  "encodeCodes",
  "int target, int[] shape, Tensor packed, Tensor table, bool highBitsFirst",
);

/**
 * For an entry that calls `encodeBlocks` in native/encoded/blocks.h: the elements' shape as a matrix, and the rows of
 * bytes. `packed` is a uint8 matrix with any strides, or a contiguous vector, which is cut into one row for each of the
 * tensor's.
 */
export function asRows(packed: Tensor, sizes: Sizes): [shape: Sizes, packed: Tensor] {
  const count = elementCount(sizes);
  const rows = packed.ndim === 2 ? packed.sizes[0] : count / (sizes.at(-1) ?? 1);
  const length = packed.numel() / rows;
  if (!Number.isInteger(length) || count % rows !== 0) throw new Error("its bytes do not make whole rows");
  return [[rows, count / rows], packed.ndim === 2 ? packed : viewOf(packed, [rows, length], [length, 1])];
}

/**
 * Elements that need no alignment, such as big-endian ones or a field of records. `packed` is as for `asRows`, so a field
 * is a matrix with a row for each record.
 */
export function fromBytes(packed: Tensor, sizes: Sizes, dtype: DType, bigEndian = false): Tensor {
  const tensor = lazyTensor(sizes, dtype, (target) => {
    const [shape, rows] = asRows(packed, packed.ndim === 1 ? [elementCount(sizes)] : sizes);
    bytesRoutine(target, shape, dtype, rows, bigEndian);
  });
  return withPlace(tensor, packedPlaceOf(packed), bigEndian);
}

/**
 * Codes of 1, 2, 4 or 8 bits, each of which stands for an element of `table`. That has 2, 4, 16 or 256 elements, of the
 * result's type. `packed` is as for `asRows`, and each row starts on a byte.
 */
export function fromCodes(packed: Tensor, sizes: Sizes, table: Tensor, highBitsFirst = false): Tensor {
  return lazyTensor(sizes, table.dtype, (target) =>
    codesRoutine(target, ...asRows(packed, sizes), table, highBitsFirst),
  );
}
