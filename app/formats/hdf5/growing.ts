// A file that is still being written. Its writer leaves finished chunks alone, unless it is told to change them. But it
// moves a compressed chunk each time that it adds to it, and outside SWMR mode gives the old place to other data, as it
// does the place of a deleted dataset. So what is small or likely to move is copied, and the rest is watched.
//
// A shape is read before its index, and that before its chunks, so that each is at least as new as what relies on it.
import { statSync } from "node:fs";
import { elementCount } from "../../protocol/view-geometry.ts";
import { elementAt } from "../../torch/elements/read.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { encodedTensor } from "../../torch/encoded.ts";
import { contiguousStrides, indexAt, type Sizes } from "../../torch/layout/shape.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { entry } from "../../torch/native/entry.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { joined } from "../encoded/joined.ts";
import { nameArgument } from "../encoded/lazy.ts";
import { SMALLEST_MAPPED } from "../io/open-file.ts";
import type { Source } from "../io/source.ts";
import type { Dataset, Hdf5File } from "./file.ts";
import type { VisitChunk } from "./headers/chunk-index.ts";
import { UNLIMITED } from "./headers/dataset.ts";

const watchedRoutine = entry(
  "encodeWatched",
  "int target, int[] shape, Tensor bytes, int[] positions, Tensor expected, Tensor name",
);

const WATCHED_BYTES = 32;
const RECENT_MILLISECONDS = 100;
/** Of a large file. A small one is copied whole. */
const [MOST_COPIED_OF_DATASET, MOST_COPIED] = [32 << 20, 128 << 20];

interface Run {
  readonly position: number;
  readonly length: number;
}

interface Chunk extends Run {
  readonly number: number;
  readonly mask: number;
  /** Where it is among the copies. */
  copy?: number;
}

const tensorOf = (bytes: Buffer): Tensor => fromArray(bytes, "uint8", [bytes.length]);

export function appended(bytes: Tensor, more: Buffer): Tensor {
  const parts = [
    { tensor: bytes, start: [0] },
    { tensor: tensorOf(more), start: [bytes.numel()] },
  ];
  return joined([bytes.numel() + more.length], "uint8", parts);
}

/** The source's bytes, which are an error to read once either end of one of these runs has changed. */
function watched(source: Source, runs: readonly Run[], name: string): Tensor {
  const width = Math.min(WATCHED_BYTES, ...runs.map(({ length }) => length));
  const positions = runs.flatMap(({ position, length }) => [position, position + length - width]);
  const found = Buffer.concat(positions.map((position) => source.readBytes(position, width, "a chunk")));
  const [shape, expected] = [[source.size], fromArray(found, "uint8", [positions.length, width])];
  return encodedTensor(shape, "uint8", (target) =>
    watchedRoutine(target, shape, source.packedBytes(), positions, expected, nameArgument(name)),
  );
}

function roomForCopies({ source, copiedBytes }: Hdf5File): number {
  if (!source.isMapped) return 2 * SMALLEST_MAPPED - copiedBytes;
  return Math.min(MOST_COPIED_OF_DATASET, MOST_COPIED - copiedBytes);
}

/** Of a contiguous dataset. */
export function steadyBytes(file: Hdf5File, dataset: Dataset, bytes: Source): Tensor {
  if (bytes.size > roomForCopies(file))
    return watched(bytes, [{ position: 0, length: bytes.size }], file.nameOf(dataset));
  file.copiedBytes += bytes.size;
  return tensorOf(bytes.head(bytes.size));
}

/** Those that lie furthest along the first dimension, or along another that can grow. The last comes first. */
function unfinished(chunks: readonly Chunk[], { shape, maxshape }: Dataset, sizes: Sizes): Chunk[] {
  const counts = shape.map((length, dim) => Math.ceil(length / sizes[dim]));
  const tests = contiguousStrides(counts).flatMap((stride, dim) => {
    if (dim > 0 && (maxshape?.[dim] !== UNLIMITED || shape[dim] % sizes[dim] === 0)) return [];
    const along = ({ number }: Chunk): number => Math.floor(number / stride) % counts[dim];
    const furthest = chunks.reduce((most, chunk) => Math.max(most, along(chunk)), 0);
    return [(chunk: Chunk): boolean => along(chunk) === furthest];
  });
  return chunks.filter((chunk) => tests.some((test) => test(chunk))).reverse();
}

/** Chunks that follow each other in the file are read together. */
function copiesOf(source: Source, chunks: readonly Chunk[]): Buffer {
  const runs: { position: number; length: number }[] = [];
  let total = 0;
  for (const chunk of chunks) {
    const { position, length } = chunk;
    const last = runs.at(-1);
    if (last && last.position + last.length === position) last.length += length;
    else runs.push({ position, length });
    chunk.copy = total;
    total += length;
  }
  return Buffer.concat(runs.map(({ position, length }) => source.readBytes(position, length, "a chunk")));
}

/** Gives `visit` the chunks of `list`, with positions that count in the result. */
export function steadyChunks(
  file: Hdf5File,
  dataset: Dataset,
  sizes: Sizes,
  list: (visit: VisitChunk) => void,
  visit: VisitChunk,
): Tensor {
  const all: Chunk[] = [];
  list((number, position, length, mask) => all.push({ number, position, length, mask, copy: undefined }));
  const source = file.space.reaching(Infinity);
  const isInside = ({ position, length }: Run): boolean => length > 0 && position + length <= source.size;
  const chunks = all.filter(isInside);

  let room = roomForCopies(file);
  const fitsWhole = chunks.reduce((sum, { length }) => sum + length, 0) <= room;
  const chosen = fitsWhole
    ? chunks
    : unfinished(chunks, dataset, sizes).filter(({ length }) => (room -= length) >= 0);
  const copies = copiesOf(source, chosen);
  file.copiedBytes += copies.length;

  const start = fitsWhole ? 0 : source.size;
  for (const chunk of all) {
    const { number, position, length, mask, copy } = chunk;
    visit(number, copy !== undefined ? start + copy : isInside(chunk) ? position : Infinity, length, mask);
  }
  if (fitsWhole) return tensorOf(copies);
  const left = chunks.filter(({ copy }) => copy === undefined);
  return appended(watched(source, [left[0], left[left.length >> 1]], file.nameOf(dataset)), copies);
}

/**
 * Outside SWMR mode, a chunk is replaced before its index says so, and a flush may store a shape before its index.
 * `last` is the number of the last chunk that was written.
 */
export function isHalfChanged(
  { source }: Hdf5File,
  dataset: Dataset,
  chunk: Sizes,
  tensor: Tensor,
  last: number,
): boolean {
  const { shape, maxshape, filters, type } = dataset;
  const counts = shape.map((length, dim) => Math.ceil(length / chunk[dim]));
  if (last < elementCount(counts) - 1 && maxshape?.includes(UNLIMITED)) {
    const changed = statSync(source.path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Math.abs(Date.now() - changed) < RECENT_MILLISECONDS) return true;
  }
  if (last < 0 || filters.length === 0 || elementCount(chunk) * type.size > MOST_COPIED_OF_DATASET)
    return false;
  const offset = indexAt(last, counts).reduce(
    (sum, index, dim) => sum + index * chunk[dim] * tensor.strides[dim],
    0,
  );
  try {
    elementAt(tensor, offset);
    return false;
  } catch (error) {
    if (faultOf(error) === "file") return true;
    throw error;
  }
}
