// What a dataset or an attribute loads as, and the limits on them.
import type { Metadata } from "h5wasm";
import type { Nested } from "../../torch/elements/read.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { contiguousStrides, countOf, shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { unread } from "../members.ts";
import type { Hdf5File, Selection } from "./file.ts";
import { locate, readInBoxes, selectionOf, type Dataset } from "./numbers.ts";
import { Refusal } from "./thread.ts";
import { dtypeOf, isText, whyNoTensor } from "./types.ts";

/** Deflate, shuffle, Fletcher-32, szip, n-bit and scale-offset. */
const LAST_BUILT_IN_FILTER = 6;
/** The library has 2 GiB, and holds a chunk several times over while it unpacks it. */
const LARGEST_CHUNK = 2 ** 29;
/** More text than this would crowd the JavaScript heap, and an attribute can only be read whole. */
const LARGEST_WHOLE = 2 ** 27;
/** Chunks that were never written take no room, so even a tiny file may hold this much. */
const LEAST_ALLOWANCE = 2 ** 30;
const MOST_ALLOWANCE = 64 * 2 ** 30;
/** A little over deflate's best. */
const BEST_RATIO = 1100;
const MOST_UNWRITTEN_CHUNKS = 2 ** 20;

function nest(texts: string[], shape: Sizes): Nested<string> {
  const strides = contiguousStrides(shape);
  const build = (dim: number, position: number): Nested<string> =>
    dim === shape.length
      ? texts[position]
      : Array.from({ length: shape[dim] }, (_, index) => build(dim + 1, position + index * strides[dim]));
  return build(0, 0);
}

export class ValueReader {
  /** How many more bytes this file may unpack into memory. */
  private allowance: number;

  constructor(private readonly file: Hdf5File) {
    this.allowance = Math.min(Math.max(file.source.size * BEST_RATIO, LEAST_ALLOWANCE), MOST_ALLOWANCE);
  }

  attribute(path: string, name: string): unknown {
    const metadata = this.file.call("get_attribute_metadata", path, name);
    return this.whole(["get_attribute_data", path, name], metadata);
  }

  dataset(path: string): unknown {
    const metadata = this.file.call("get_dataset_metadata", path);
    if (!metadata.shape) return null;
    const dataset = { ...metadata, path, shape: metadata.shape };
    const obstacle = this.obstacleIn(dataset);
    if (obstacle) return unread(obstacle);
    try {
      return this.elements(dataset);
    } catch (error) {
      if (error instanceof Refusal && error.causes.some((cause) => cause.includes("external raw data")))
        return unread("its elements are kept in another file");
      throw error;
    }
  }

  private obstacleIn({ path, shape, size, chunks, virtual_sources }: Dataset): string | undefined {
    if (virtual_sources) return "it is a virtual dataset, whose elements are kept in other datasets";
    if (!chunks) return undefined;
    const filter = this.file.call("get_dataset_filters", path).find(({ id }) => id > LAST_BUILT_IN_FILTER);
    if (filter)
      return `it needs the filter "${filter.name.split(/[;:]/)[0] || filter.id}"; write it with gzip instead`;
    if (countOf(chunks) * size > LARGEST_CHUNK) return "its chunks are over the limit of 512 MiB";
    const chunkCount = countOf(shape.map((length, dim) => Math.ceil(length / chunks[dim])));
    return chunkCount <= this.file.source.size + MOST_UNWRITTEN_CHUNKS
      ? undefined
      : `its shape ${shapeText(shape)} needs far more chunks than the file holds`;
  }

  private elements(dataset: Dataset): unknown {
    const { path, shape, size, littleEndian } = dataset;
    const dtype = dtypeOf(dataset);
    if (!dtype) return this.whole(selectionOf(path), dataset);
    const position = locate(this.file, dataset);
    const { source } = this.file;
    // Even plain datasets count unless they are mapped, since any number of them may claim the same bytes.
    const isMapped = position !== undefined && source.isMapped && littleEndian;
    const refusal = this.refusalOf(shape, isMapped ? 0 : countOf(shape) * size);
    if (refusal) return refusal;
    return position === undefined
      ? readInBoxes(this.file, dataset, dtype)
      : source.readTensor(position, shape, dtype, "the dataset", !littleEndian);
  }

  private whole(selection: Selection, metadata: Metadata): unknown {
    const { shape, size } = metadata;
    if (!shape) return null;
    const dtype = dtypeOf(metadata);
    if (!dtype && !isText(metadata)) return unread(whyNoTensor(metadata));
    const room = countOf(shape.map((length) => length || 1)) * (dtype ? size : Math.max(size, 16));
    if (room > LARGEST_WHOLE) return unread("it is over the limit of 128 MiB for text and attributes");
    const refusal = this.refusalOf(shape, room);
    if (refusal) return refusal;
    if (dtype) return fromArray(this.file.bytes(selection, countOf(shape) * size), dtype, shape);
    return nest(this.texts(selection, metadata, countOf(shape)), shape);
  }

  private texts(selection: Selection, { vlen, size }: Metadata, count: number): string[] {
    if (vlen) return this.file.strings(selection, count);
    const bytes = this.file.bytes(selection, count * size);
    return Array.from({ length: count }, (_, index) => {
      const padded = bytes.subarray(index * size, (index + 1) * size);
      const end = padded.indexOf(0);
      return padded.toString("utf8", 0, end < 0 ? size : end);
    });
  }

  /** Takes the bytes from the allowance if they fit. */
  private refusalOf(shape: Sizes, bytes: number): object | undefined {
    if (bytes > this.allowance)
      return unread(
        `its shape ${shapeText(shape)} is over the limit on what a file of this size may unpack to`,
      );
    this.allowance -= bytes;
    return undefined;
  }
}
