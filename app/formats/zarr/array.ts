// An array as a tensor whose chunks are read when they are wanted.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { atLeastVector, encodedTensor } from "../../torch/encoded.ts";
import { positions, shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { entry } from "../../torch/native/entry.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { checkChunkSizes, codecWords, type Codec } from "../encoded/chunks.ts";
import { lazyTensor, nameArgument } from "../encoded/lazy.ts";
import { withStoredAs } from "../stored-as.ts";
import type { ArrayLayout } from "./metadata.ts";
import type { ChunkFiles } from "./store.ts";

const zarrRoutine = entry(
  "encodeZarr",
  `int target, int[] shape, ScalarType dtype, int[] chunkShape, int[] codecs, Tensor fill, int[] shards,
  int[] keyOrder, Tensor texts, uint64 loadedAt, Tensor? archive, Tensor? table`,
);

export interface StoredArray {
  /** For errors. */
  readonly name: string;
  readonly layout: ArrayLayout;
  readonly files: ChunkFiles;
  /** Whether its chunks are so few that it may be decoded as the store loads. */
  readonly mayBeEager: boolean;
}

/** How its chunks are seen. */
interface Elements {
  readonly dtype: DType;
  readonly sizes: Sizes;
  readonly chunkSizes: Sizes;
  /** The size of a further dimension, which no chunk cuts. */
  readonly bytesEach?: number;
  readonly codecs: readonly Codec[];
  /** One element, or a vector of `bytesEach`. */
  readonly fill: Tensor;
}

export function chunkCounts({ shape, chunkSizes }: ArrayLayout): Sizes {
  return shape.map((size, dim) => Math.ceil(size / (chunkSizes[dim] || 1)));
}

/** A contiguous tensor, with its dimensions in the chunks' order. */
export function inFileOrder({ name, layout, files, mayBeEager }: StoredArray, elements: Elements): Tensor {
  const { order, shards, keyPrefix, separator } = layout;
  const { dtype, bytesEach, codecs, fill } = elements;
  const arranged = (list: Sizes, last = bytesEach): Sizes => [
    ...order.map((dim) => list[dim]),
    ...(bytesEach && last ? [last] : []),
  ];
  const [sizes, chunkSizes] = [arranged(elements.sizes), arranged(elements.chunkSizes)];
  const shardWords = shards.flatMap(({ isIndexFirst, hasChecksum, isBigEndian, counts, strides }) => {
    const [along, apart] = [counts, strides].map((list) => atLeastVector(arranged(list, 1)));
    const flags = [isIndexFirst, hasChecksum, isBigEndian].map(Number);
    return [...flags, ...along.flatMap((count, dim) => [count, apart[dim]])];
  });
  const { paths = [], loadedAt = 0n, archive, table } = files;
  return (mayBeEager ? lazyTensor : encodedTensor)(sizes, dtype, (target) => {
    checkChunkSizes({ name, sizes, dtype, chunkSizes, codecs });
    zarrRoutine(
      target,
      atLeastVector(sizes),
      dtype,
      atLeastVector(chunkSizes),
      codecWords(codecs),
      fill,
      shardWords,
      positions(order.length).map((dim) => order.indexOf(dim)),
      nameArgument([name.replaceAll("\0", ""), keyPrefix, separator, ...paths, ""].join("\0")),
      loadedAt,
      archive,
      table,
    );
  });
}

export function inArrayOrder(tensor: Tensor, { order }: ArrayLayout): Tensor {
  const places = positions(tensor.ndim).map((dim) => (dim < order.length ? order.indexOf(dim) : dim));
  const [sizes, strides] = [tensor.sizes, tensor.strides].map((list) => places.map((place) => list[place]));
  return viewOf(tensor, sizes, strides);
}

export function readNumbers(array: StoredArray, dtype: DType, fillBytes: Uint8Array): Tensor {
  const { layout } = array;
  const { shape: sizes, chunkSizes, keySizes, codecs, names, shards } = layout;
  const fill = fromArray(fillBytes, dtype, []);
  const tensor = inArrayOrder(inFileOrder(array, { dtype, sizes, chunkSizes, codecs, fill }), layout);
  if (names.length === 0 || elementCount(sizes) === 0) return tensor;
  const within = shards.length > 0 ? ` and shards of ${shapeText(keySizes)}` : "";
  return withStoredAs(tensor, {
    type: `${names.join(", ")}, in chunks of ${shapeText(chunkSizes)}${within}`,
  });
}
