// The options of a save, and the chunks and shards that they give each tensor.
import { elementCount } from "../../protocol/view-geometry.ts";
import { pieceShapeOf } from "../../torch/encoded.ts";
import { shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { isPlainObject, ownValue } from "../../torch/members.ts";
import { describe, deviceOf, type Tensor } from "../../torch/tensor.ts";
import type { Options } from "../format.ts";
import { isCompressor, type Compressor } from "./compressors.ts";

const USUAL_CHUNK_BYTES = 1 << 21;
const LARGEST_USUAL_CHUNK = 1 << 24;
const LARGEST_CHUNK = 1 << 30;
const USUAL_SHARD_BYTES = 1 << 28;
const MOST_IN_SHARD = 1 << 20;

/** A size for each dimension, or for some by their names. -1 is a whole dimension. */
type Wish = Sizes | Readonly<Record<string, number>>;

export interface Settings {
  readonly version: 2 | 3;
  readonly compressor: Compressor;
  readonly chunks?: Wish;
  readonly shards?: Wish | true;
}

export interface Cut {
  readonly chunkSizes: Sizes;
  /** How many chunks a shard has along each dimension. */
  readonly counts?: Sizes;
}

function wishIn(name: string, value: unknown): Wish | undefined {
  if (value == null) return undefined;
  const sizes: unknown[] = Array.isArray(value) || isPlainObject(value) ? Object.values(value) : [0];
  if (sizes.every((size) => size === -1 || (Number.isSafeInteger(size) && Number(size) > 0)))
    return value as Wish;
  throw new TypeError(
    `${name} must be sizes such as [1, 512, -1] or { time: 1 }, but got ${describe(value)}`,
  );
}

export function settingsIn({
  zarrFormat: version = 3,
  compressor = "zstd",
  chunks,
  shards,
}: Options): Settings {
  if (version !== 2 && version !== 3)
    throw new TypeError(`zarrFormat must be 2 or 3, but got ${describe(version)}`);
  if (!isCompressor(compressor))
    throw new TypeError(
      `compressor must be "zstd", "blosc", "gzip" or null, but got ${describe(compressor)}`,
    );
  if (shards && version === 2)
    throw new TypeError("only Zarr 3 has shards, so leave out zarrFormat or shards");
  const sharding = typeof shards === "boolean" ? shards || undefined : wishIn("shards", shards);
  return { version, compressor, chunks: wishIn("chunks", chunks), shards: sharding };
}

/** Undefined if the wish is for other tensors. A dimension that it does not name is whole. */
export function sizesBy(wish: Wish | undefined, names: readonly string[]): Sizes | undefined {
  if (Array.isArray(wish)) return wish.length === names.length ? (wish as Sizes) : undefined;
  const sizes = names.map((name) => wish && (ownValue(wish, name) as number | undefined));
  return sizes.some(Boolean) ? sizes.map((size) => size ?? -1) : undefined;
}

/** Halves the first sizes until their product is at most `most`. */
export function shrunk(sizes: Sizes, most: number): Sizes {
  const result = [...sizes];
  for (const dim of result.keys())
    while (result[dim] > 1 && elementCount(result) > most) result[dim] = Math.ceil(result[dim] / 2);
  return result;
}

/** A box of about so many bytes that follows the tensor's order in memory, or the chunks of its file. */
export function quickShape(tensor: Tensor, bytes: number): Sizes {
  if (tensor.ndim === 0 || tensor.numel() === 0) return tensor.sizes.map((size) => Math.min(size || 1, 64));
  if (deviceOf(tensor) !== "cpu") return shrunk(tensor.sizes, bytes / tensor.elementSize());
  return pieceShapeOf(tensor, bytes);
}

function usualChunk(tensor: Tensor, width: number): Sizes {
  const sizes = quickShape(tensor, USUAL_CHUNK_BYTES);
  return elementCount(sizes) * width > LARGEST_USUAL_CHUNK ? shrunk(sizes, USUAL_CHUNK_BYTES / width) : sizes;
}

/** `width` is that of an element as it is saved. */
export function cutFor(
  tensor: Tensor,
  width: number,
  names: readonly string[],
  { chunks, shards }: Settings,
): Cut {
  const whole = tensor.sizes.map((size) => size || 1);
  const wanted = shards === true ? undefined : sizesBy(shards, names);
  let sizes = sizesBy(chunks, names)?.map((size, dim) => (size < 0 ? whole[dim] : size));
  sizes ??= usualChunk(tensor, width).map((size, dim) => {
    let divisor = size;
    while (wanted && wanted[dim] > 0 && wanted[dim] % divisor !== 0) divisor--;
    return divisor;
  });
  if (wanted?.some((size, dim) => size > 0 && size % sizes[dim] !== 0))
    throw new RangeError(`shards of ${shapeText(wanted)} do not hold whole chunks of ${shapeText(sizes)}`);
  const chunkSizes = sizes.map((size, dim) => Math.min(size, whole[dim]));
  const chunkBytes = elementCount(chunkSizes) * width;
  if (chunkBytes > LARGEST_CHUNK)
    throw new RangeError(`chunks of ${shapeText(chunkSizes)} are over the limit of 1 GiB each`);
  const all = whole.map((size, dim) => Math.ceil(size / chunkSizes[dim]));
  if (shards === true && elementCount(all) > 1)
    return { chunkSizes, counts: shrunk(all, Math.min(USUAL_SHARD_BYTES / chunkBytes, MOST_IN_SHARD)) };
  if (!wanted?.length) return { chunkSizes };
  const counts = wanted.map((size, dim) => (size < 0 ? all[dim] : Math.min(size / sizes[dim], all[dim])));
  if (elementCount(counts) > MOST_IN_SHARD)
    throw new RangeError(`shards of ${shapeText(wanted)} are over the limit of 2^20 chunks each`);
  return { chunkSizes, counts };
}
