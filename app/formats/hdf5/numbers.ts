// Numeric datasets, as tensors.
import type { Metadata } from "h5wasm";
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyRoutine } from "../../torch/elements/copy.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { allocate, type Tensor, viewOf } from "../../torch/tensor.ts";
import { advance } from "../io/progress.ts";
import type { Hdf5File, Selection } from "./file.ts";
import type { ElementType } from "./types.ts";

/** HDF5 keeps a few kilobytes for each chunk that one read touches. */
const MOST_CHUNKS = 2048;

interface Box {
  readonly start: Sizes;
  readonly sizes: Sizes;
}

/**
 * A dataset is read in boxes that fit the library's memory. A box is whole chunks, so that none is unpacked twice: at
 * least one, and otherwise at most `most` elements.
 */
function boxSizes(shape: Sizes, chunk: Sizes | null, most: number): Sizes {
  const sizes = chunk ? [...chunk] : shape.map(() => 1);
  let remaining = Math.min(most / elementCount(sizes), chunk ? MOST_CHUNKS : Infinity);
  for (let dim = shape.length - 1; dim >= 0; dim--) {
    const repeats = Math.max(1, Math.min(Math.floor(remaining), Math.ceil(shape[dim] / sizes[dim])));
    sizes[dim] *= repeats;
    remaining /= repeats;
  }
  return sizes;
}

/** Boxes of these sizes, or smaller at the edges, that cover the shape. */
function* boxesOf(shape: Sizes, sizes: Sizes, start: Sizes = []): Generator<Box, void, void> {
  const dim = start.length;
  if (dim === shape.length)
    return yield { start, sizes: sizes.map((size, each) => Math.min(size, shape[each] - start[each])) };
  for (let index = 0; index < shape[dim]; index += sizes[dim])
    yield* boxesOf(shape, sizes, [...start, index]);
}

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
