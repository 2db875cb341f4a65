// Where a dataset's chunks are, by each of the six kinds of index.
import { elementCount } from "../../../protocol/view-geometry.ts";
import { contiguousStrides, type Sizes } from "../../../torch/layout/shape.ts";
import { damaged } from "../../format.ts";
import { eachOldRecord, eachRecord } from "./b-tree.ts";
import { eachInExtensibleArray, eachInFixedArray, type Visit } from "./chunk-arrays.ts";
import { UNLIMITED, type Chunked } from "./dataset.ts";
import { type AddressSpace, type Fields } from "./fields.ts";

/** The mask of a chunk that skips all filters. */
export const UNFILTERED = 2 ** 32 - 1;

/** Chunks are numbered in row-major order. Bit n of `mask` is set if the nth filter was skipped. */
export type VisitChunk = (chunk: number, position: number, length: number, mask: number) => void;

/** Leaves out chunks that lie beyond the shape, as those do that were written after it. */
export function eachChunk(
  space: AddressSpace,
  { sizes, index, address, hasPlainEdges, only }: Chunked,
  shape: Sizes,
  maxshape: Sizes,
  visit: VisitChunk,
): void {
  if (address === undefined) return;
  const rank = shape.length;
  const counts = shape.map((size, dim) => Math.ceil(size / sizes[dim]));
  const plainBytes = elementCount(sizes);
  /** The present chunk's index along each dimension. */
  const along = new Float64Array(rank);
  const add = (position: number | undefined, length = plainBytes, mask = 0): void => {
    let [chunk, isEdge] = [0, false];
    for (let dim = 0; dim < rank; dim++) {
      if (along[dim] >= counts[dim]) return;
      chunk = chunk * counts[dim] + along[dim];
      isEdge ||= (along[dim] + 1) * sizes[dim] > shape[dim];
    }
    if (position !== undefined) visit(chunk, position, length, hasPlainEdges && isEdge ? UNFILTERED : mask);
  };

  // An array counts in row-major order over the largest shape, with an unlimited dimension first.
  const slowest = Math.max(0, maxshape.indexOf(UNLIMITED));
  const order = [...shape.keys()].sort((a, b) => Number(b === slowest) - Number(a === slowest));
  const strides = contiguousStrides(order.map((dim) => Math.ceil(maxshape[dim] / sizes[dim])));
  const moveTo = (number: number): void => {
    for (let place = 0; place < rank; place++) {
      along[order[place]] = Math.floor(number / strides[place]);
      number -= along[order[place]] * strides[place];
    }
  };
  /** An address, followed by a length and a mask if there is room. Then come `trailing` indices. */
  const addEntry = (entry: Fields, entryBytes: number, trailing: number): void => {
    const position = entry.address();
    const lengthBytes = entryBytes - space.addressBytes - 8 * trailing - 4;
    const length = lengthBytes > 0 ? entry.unsigned(lengthBytes) : plainBytes;
    const mask = lengthBytes > 0 ? entry.unsigned(4) : 0;
    for (let dim = 0; dim < trailing; dim++) along[dim] = entry.unsigned(8);
    add(position, length, mask);
  };
  const addNumbered: Visit = (number, entry, entryBytes) => {
    moveTo(number);
    addEntry(entry, entryBytes, 0);
  };

  switch (index) {
    case "single":
      return add(address, only?.length, only?.mask);
    case "implicit": {
      const count = counts[0] * strides[0];
      space.reaching(address + count * plainBytes).checkHas(address, count * plainBytes, "a dataset");
      for (let number = 0; number < count; number++) {
        moveTo(number);
        add(address + number * plainBytes);
      }
      return;
    }
    case "fixed array":
      return eachInFixedArray(space, address, addNumbered);
    case "extensible array":
      return eachInExtensibleArray(space, address, addNumbered);
    case "tree":
      return eachRecord(space, address, (record, recordBytes) => addEntry(record, recordBytes, rank));
    case "old tree": {
      // It has no checksums, so its order is all that shows a key to be damaged.
      let isFirst = true;
      return eachOldRecord(space, address, 16 + 8 * rank, (key) => {
        const [length, mask] = [key.unsigned(4), key.unsigned(4)];
        let isLater = isFirst;
        for (let dim = 0; dim < rank; dim++) {
          const next = key.unsigned(8) / sizes[dim];
          if (!Number.isInteger(next) || (!isLater && next < along[dim]))
            throw damaged("a chunk is out of place");
          isLater ||= next > along[dim];
          along[dim] = next;
        }
        if (!isLater) throw damaged("a chunk is listed twice");
        isFirst = false;
        add(key.skip(8).address() ?? Infinity, length, mask);
      });
    }
  }
}
