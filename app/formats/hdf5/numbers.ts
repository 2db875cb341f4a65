// Numeric datasets, as tensors.
import type { Metadata } from "h5wasm";
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyRoutine } from "../../torch/elements/copy.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { allocate, type Tensor, viewOf } from "../../torch/tensor.ts";
import { advance } from "../io/progress.ts";
import { boxSizes, boxesOf, type Box } from "./boxes.ts";
import type { Hdf5File, Selection } from "./file.ts";
import type { ElementType } from "./types.ts";

const BOX_BYTES = 1 << 23;
/** Finding a dataset's place takes two reads, which is more than a small one needs in all. */
const SMALLEST_LOCATED = 1 << 16;

export type Dataset = Metadata & { readonly path: string; readonly shape: Sizes };

export function selectionOf(path: string, box?: Box): Selection {
  if (!box?.sizes.length) return ["get_dataset_data", path, null, null, null];
  return ["get_dataset_data", path, box.sizes.map(BigInt), box.start.map(BigInt), box.sizes.map(() => 1n)];
}

/**
 * Where a dataset starts, if it lies in the file as one plain run. h5wasm has no H5Dget_offset, so this watches
 * where it reads the first and the last element, and believes that only if they are the right distance apart.
 */
export function locate(file: Hdf5File, { path, shape, size, chunks }: Dataset): number | undefined {
  const bytes = elementCount(shape) * size;
  if (chunks || bytes < SMALLEST_LOCATED) return undefined;
  const sizes = shape.map(() => 1);
  const [first, last] = [shape.map(() => 0), shape.map((length) => length - 1)].map((start) =>
    file.positionOf(selectionOf(path, { start, sizes }), size),
  );
  return first !== undefined && last === first + bytes - size ? first : undefined;
}

export function elementsIn(bytes: Buffer, { dtype, decode }: ElementType): [ArrayBufferView, DType] {
  return decode?.(bytes) ?? [bytes, dtype];
}

export function readInBoxes(
  file: Hdf5File,
  { path, shape, size, chunks }: Dataset,
  type: ElementType,
): Tensor {
  const tensor = allocate(shape, type.dtype, "cpu");
  const sizes = boxSizes(shape, chunks, BOX_BYTES / size);
  for (const box of boxesOf(shape, sizes)) {
    const bytes = file.bytes(
      selectionOf(path, box),
      elementCount(box.sizes) * size,
      elementCount(sizes) * size,
    );
    const offset = box.start.reduce((sum, index, dim) => sum + index * tensor.strides[dim], 0);
    const [values, held] = elementsIn(bytes, type);
    copyRoutine(viewOf(tensor, box.sizes, tensor.strides, offset), new HostArray(values, held, box.sizes));
    // Progress is in bytes of the file, which were counted as the library asked for them.
    advance(0);
  }
  return tensor;
}
