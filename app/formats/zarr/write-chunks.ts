// Writes a tensor's chunks or shards, a piece at a time, so that it need not fit in memory.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { asType, onDevice } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { contiguousStrides, indexAt, type Sizes } from "../../torch/layout/shape.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { advance } from "../io/progress.ts";
import { ChunkPacker } from "./compressors.ts";
import { quickShape, shrunk, type Cut } from "./write-options.ts";

const USUAL_PIECE_BYTES = 1 << 25;
const LARGEST_PIECE = 1 << 27;
const MOST_IN_PIECE = 4096;

/** Adds to the end of the file of the chunk or the shard with this index. */
type Append = (index: Sizes, bytes: Uint8Array) => void;

const dot = (a: Sizes, b: Sizes): number => a.reduce((sum, item, dim) => sum + item * b[dim], 0);

/** Takes chunks in any order, and ends each shard with its index once it has them all. */
function intoShards(append: Append, counts: Sizes, all: Sizes): Append {
  const open = new Map<string, { entries: BigInt64Array; length: number; left: number }>();
  const [checker, strides] = [new ChunkPacker("crc32c"), contiguousStrides(counts)];
  return (index, bytes) => {
    const outer = index.map((place, dim) => Math.floor(place / counts[dim]));
    const shard = open.get(outer.join()) ?? {
      entries: new BigInt64Array(2 * elementCount(counts)).fill(-1n),
      length: 0,
      left: elementCount(counts.map((count, dim) => Math.min(count, all[dim] - outer[dim] * count))),
    };
    open.set(outer.join(), shard);
    const inner = index.map((place, dim) => place % counts[dim]);
    if (bytes.length > 0)
      shard.entries.set([shard.length, bytes.length].map(BigInt), 2 * dot(inner, strides));
    append(outer, bytes);
    shard.length += bytes.length;
    if (--shard.left > 0) return;
    open.delete(outer.join());
    if (shard.length > 0)
      append(outer, checker.pack(fromArray(shard.entries, "int64", [shard.entries.length]))[0]);
  };
}

interface Job extends Cut {
  readonly dtype: DType;
  readonly packer: ChunkPacker;
  /** Whether a chunk of nothing but zeros is left unwritten. */
  readonly skipsZeros: boolean;
}

export function writeChunks(tensor: Tensor, job: Job, append: Append): void {
  const { dtype, packer, skipsZeros, chunkSizes, counts } = job;
  if (tensor.numel() === 0) return;
  const pack = (piece: Tensor, sizes: Sizes): Buffer[] =>
    packer.pack(asType(onDevice(piece, "cpu"), dtype), sizes, skipsZeros);
  if (tensor.ndim === 0) return append([], pack(viewOf(tensor, [1], [1]), [1])[0]);
  const inChunks = (sizes: Sizes): Sizes => sizes.map((size, dim) => Math.ceil(size / chunkSizes[dim]));
  const add = counts ? intoShards(append, counts, inChunks(tensor.sizes)) : append;
  const most = Math.min(LARGEST_PIECE / (elementCount(chunkSizes) * ELEMENT_BYTES[dtype]), MOST_IN_PIECE);
  const spans = shrunk(inChunks(quickShape(tensor, USUAL_PIECE_BYTES)), most);
  const pieces = inChunks(tensor.sizes).map((count, dim) => Math.ceil(count / spans[dim]));
  for (let number = 0; number < elementCount(pieces); number++) {
    const first = indexAt(number, pieces).map((place, dim) => place * spans[dim]);
    const start = first.map((place, dim) => place * chunkSizes[dim]);
    const sizes = start.map((from, dim) => Math.min(spans[dim] * chunkSizes[dim], tensor.sizes[dim] - from));
    const piece = viewOf(tensor, sizes, tensor.strides, tensor.offset + dot(start, tensor.strides));
    const held = inChunks(sizes);
    for (const [chunk, bytes] of pack(piece, chunkSizes).entries()) {
      add(
        indexAt(chunk, held).map((place, dim) => first[dim] + place),
        bytes,
      );
      advance(0);
    }
    advance(piece.numel() * piece.elementSize());
  }
}
