// Packs the edited chunks of HDF5 datasets again. One that has outgrown its place goes to the end of the file.
import { deflateSync } from "node:zlib";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyInto, copyOf } from "../../torch/elements/copy.ts";
import { fromArray, toArray } from "../../torch/elements/typed-arrays.ts";
import { contiguousStrides } from "../../torch/layout/shape.ts";
import { equal } from "../../torch/operations/logic.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { asBytes } from "../hdf5/elements.ts";
import { type Dataset, Hdf5File } from "../hdf5/file.ts";
import { filterName } from "../hdf5/filters.ts";
import { eachOldRecord } from "../hdf5/headers/b-tree.ts";
import { checksumOf } from "../hdf5/headers/checksum.ts";
import type { Chunked, Filter } from "../hdf5/headers/dataset.ts";
import { StoredElements } from "../hdf5/storage.ts";
import { advance } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import type { Splice } from "./splices.ts";

export interface EditedDataset {
  readonly dataset: Dataset;
  readonly superblock: number;
  /** Its elements in row-major order, and in the file's byte order. */
  readonly contents: Tensor;
}

/** `entry` is the chunk's record in its index, which lies at `address`. */
type VisitEdited = (plain: Tensor, entry: Buffer, address: number) => void;

function eachEditedChunk(file: Hdf5File, { dataset, contents }: EditedDataset, visit: VisitEdited): void {
  const { sizes, address: root } = dataset.storage as Chunked;
  const elements = new StoredElements(file, dataset);
  const [before, fill] = [asBytes(elements), elements.fillBytes()];
  const after = new Tensor(contents.memory, "uint8", 0, before.sizes, before.strides);
  const keyBytes = 8 + 8 * sizes.length;
  eachOldRecord(file.space, root, keyBytes, (fields, address) => {
    advance(0);
    const entry = Buffer.from(fields.bytes(keyBytes + 8));
    const starts = sizes.map((_, dim) => Number(entry.readBigUInt64LE(8 + 8 * dim)));
    const box = sizes.map((size, dim) => Math.min(size, before.sizes[dim] - starts[dim]));
    if (box.some((size) => size <= 0)) return;
    const offset = starts.reduce((sum, start, dim) => sum + start * before.strides[dim], 0);
    const [old, now] = [before, after].map((whole) => viewOf(whole, box, whole.strides, offset));
    if (equal(old, now)) return;
    // What lies beyond the dataset's end comes to light if that grows.
    const plain = fromArray(Buffer.alloc(elementCount(sizes), fill.length > 0 ? fill : 0), "uint8", sizes);
    copyInto(viewOf(plain, box, contiguousStrides(sizes), 0), now);
    visit(plain, entry, address);
  });
}

/** A chunk may skip any filter, which its mask then says. So only the two usual ones need an encoder. */
function packed(plain: Tensor, filters: readonly Filter[]): [bytes: Uint8Array, mask: number] {
  const [count, width] = [plain.numel() / plain.sizes.at(-1)!, plain.sizes.at(-1)!];
  const isShuffled =
    filters.length > 0 && filterName(filters[0]) === "shuffle" && filters[0].values[0] === width;
  const ordered = isShuffled ? copyOf(viewOf(plain, [width, count], [1, width], 0)) : plain;
  let [bytes, mask] = [toArray(ordered) as Uint8Array, 0];
  for (const [place, filter] of filters.entries()) {
    if (filterName(filter) === "gzip") bytes = deflateSync(bytes, { level: filter.values.at(0) });
    else if (place > 0 || !isShuffled) mask += 2 ** place;
  }
  return [bytes, mask];
}

/** Its addresses have 8 bytes. The third is that of the file's end, and the first is what that counts from. */
function lengthened(original: Source, superblock: number, size: number): Splice {
  const contents = original.readBytes(superblock, 56, "the superblock");
  const version = contents[8];
  const first = version < 2 ? 24 + 4 * version : 12;
  contents.writeBigUInt64LE(contents.readBigUInt64LE(first) + BigInt(size - superblock), first + 16);
  if (version >= 2) contents.writeUInt32LE(checksumOf(contents.subarray(0, 44)), 44);
  const length = version < 2 ? first + 24 : 48;
  return { position: superblock, length, contents: contents.subarray(0, length) };
}

/** For all the edited datasets of one file. */
export function chunkSplices(original: Source, edited: readonly EditedDataset[]): Splice[] {
  const [{ superblock }] = edited;
  const file = new Hdf5File(original, superblock);
  const splices: Splice[] = [];
  let size = original.size;
  for (const each of edited) {
    eachEditedChunk(file, each, (plain, entry, address) => {
      const [contents, mask] = packed(plain, each.dataset.filters);
      const pointer = entry.length - 8;
      if (contents.length <= entry.readUInt32LE()) {
        const position = superblock + Number(entry.readBigUInt64LE(pointer));
        splices.push({ position, length: contents.length, contents });
      } else {
        splices.push({ position: original.size, length: 0, contents });
        entry.writeBigUInt64LE(BigInt(size - superblock), pointer);
        size += contents.length;
      }
      entry.writeUInt32LE(contents.length);
      entry.writeUInt32LE(mask, 4);
      splices.push({ position: superblock + address, length: entry.length, contents: entry });
    });
  }
  return size > original.size ? [...splices, lengthened(original, superblock, size)] : splices;
}
