// Datasets whose filters only the HDF5 library has: szip, and n-bit on records. They are read whole.
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyRoutine } from "../../torch/elements/copy.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { allocate, type Tensor, viewOf } from "../../torch/tensor.ts";
import { advance } from "../io/progress.ts";
import { Obstacle, overLimit } from "./allowance.ts";
import type { Form } from "./elements.ts";
import type { Dataset, Hdf5File } from "./file.ts";
import { filterName } from "./filters.ts";
import { withThread } from "./thread.ts";
import { isSelfContained } from "./types.ts";

/** HDF5 keeps a few kilobytes for each chunk that one read touches. */
const MOST_CHUNKS = 2048;
const BOX_BYTES = 1 << 23;
/** The library has 2 GiB, and holds a chunk several times over while it unpacks it. */
const LARGEST_CHUNK = 2 ** 29;
const MOST_UNWRITTEN_CHUNKS = 2 ** 20;

interface Box {
  readonly start: Sizes;
  readonly sizes: Sizes;
}

/**
 * A dataset is read in boxes that fit the library's memory. A box is whole chunks, so that none is unpacked twice: at
 * least one, and otherwise at most `most` elements.
 */
export function boxSizes(shape: Sizes, chunk: Sizes | null, most: number): Sizes {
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

export function readByLibrary(file: Hdf5File, dataset: Dataset, chunk: Sizes, form: Form): Tensor {
  const { path, shape, type, filters } = dataset;
  const names = filters.map(filterName).join(" + ");
  // The library makes numbers little-endian, and turns what points elsewhere into its own pointers.
  if (!isSelfContained(type) || !(type.littleEndian || (form.isBigEndian && !type.enum_type)))
    throw new Obstacle(`${names} is not read with its type; copy it with h5py, using gzip`);
  if (elementCount(chunk) * type.size > LARGEST_CHUNK)
    throw new Obstacle(`its chunks are over the limit of 512 MiB for ${names}`);
  const chunkCount = elementCount(shape.map((length, dim) => Math.ceil(length / chunk[dim])));
  if (chunkCount > file.source.size + MOST_UNWRITTEN_CHUNKS) throw new Obstacle(overLimit(shape));
  file.allowance.take(shape, elementCount(shape) * type.size);

  const tensor = allocate([...shape, ...form.inner], form.dtype, "cpu");
  const most = boxSizes(shape, chunk, BOX_BYTES / type.size);
  return withThread((thread) => {
    try {
      thread.open(file.source);
    } catch (cause) {
      if (!file.space.isBeingWritten || faultOf(cause) === "stopped") throw cause;
      const advice = 'if its writer has ended, run "h5clear -s" on it';
      throw new Obstacle(`${names} is read only once the file is closed; ${advice}`, { cause });
    }
    for (const { start, sizes } of boxesOf(shape, most)) {
      const request = { kind: "read", path, start, sizes, length: elementCount(sizes) * type.size } as const;
      const bytes = new Uint8Array(thread.ask(request, file.source, elementCount(most) * type.size));
      const offset = start.reduce((sum, index, dim) => sum + index * tensor.strides[dim], 0);
      const box = [...sizes, ...form.inner];
      copyRoutine(viewOf(tensor, box, tensor.strides, offset), new HostArray(bytes, form.dtype, box));
      // Progress is in bytes of the file, which were counted as the library asked for them.
      advance(0);
    }
    return tensor;
  });
}
