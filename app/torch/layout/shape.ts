import { broadcastShapes, elementCount } from "../../protocol/view-geometry.ts";
import { MAX_RANK } from "../../protocol/view.ts";

/** Sizes or strides. Tensors share these arrays, so one is never changed once it is in use. */
export type Sizes = readonly number[];

export const NO_DIMENSIONS: Sizes = [];

export function shapeText(sizes: Sizes): string {
  return `[${sizes.join(", ")}]`;
}

export function areEqual(a: Sizes, b: Sizes): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let dim = 0; dim < a.length; dim++) if (a[dim] !== b[dim]) return false;
  return true;
}

export function contiguousStrides(sizes: Sizes): Sizes {
  const strides = sizes.slice();
  let stride = 1;
  for (let dim = sizes.length - 1; dim >= 0; dim--) {
    strides[dim] = stride;
    stride *= sizes[dim] || 1;
  }
  return strides;
}

export function isContiguous(sizes: Sizes, strides: Sizes): boolean {
  let expected = 1;
  for (let dim = sizes.length - 1; dim >= 0; dim--) {
    if (sizes[dim] !== 1 && strides[dim] !== expected) return elementCount(sizes) === 0;
    expected *= sizes[dim];
  }
  return true;
}

export function checkRank(rank: number): void {
  if (rank > MAX_RANK)
    throw new RangeError(`a tensor has at most ${MAX_RANK} dimensions, but this needs ${rank}`);
}

/** Refuses sizes that no tensor can have. Below the limit here, every offset in bytes is an exact number. */
export function checkSizes(sizes: Sizes): void {
  checkRank(sizes.length);
  let count = 1;
  for (let dim = 0; dim < sizes.length; dim++) {
    if (sizes[dim] < 0) throw new RangeError(`a size cannot be negative, but got ${shapeText(sizes)}`);
    count *= sizes[dim] || 1;
  }
  if (count > 2 ** 48)
    throw new RangeError(`the size ${shapeText(sizes)} overflows the limit of 2^48 elements`);
}

/** Turns a dimension that may count from the end into its position. A 0-d tensor answers to 0 and -1. */
export function resolveDim(dim: number, rank: number): number {
  const count = rank || 1;
  if (dim < -count || dim >= count) {
    throw new RangeError(`dimension ${dim} is out of range: expected ${-count} to ${count - 1}`);
  }
  return dim < 0 ? dim + count : dim;
}

/** The same, for operations that a 0-d tensor cannot do. */
export function existingDim(dim: number, rank: number): number {
  if (rank === 0) throw new RangeError("expected a tensor with dimensions, but got a 0-d one");
  return resolveDim(dim, rank);
}

export function resolveDims(dims: Sizes, rank: number): number[] {
  const resolved = dims.map((dim) => resolveDim(dim, rank));
  const repeated = resolved.find((dim, index) => resolved.indexOf(dim) !== index);
  if (repeated !== undefined)
    throw new RangeError(`dimension ${repeated} appears twice in ${shapeText(dims)}`);
  return resolved;
}

/** Turns an index that may count from the end into its position. */
export function resolveIndex(index: number, size: number, dim: number): number {
  if (index < -size || index >= size) {
    throw new RangeError(`index ${index} is out of range for dimension ${dim}, which has size ${size}`);
  }
  return index < 0 ? index + size : index;
}

/** The index of the element at a row-major position. */
export function indexAt(position: number, sizes: Sizes): number[] {
  return contiguousStrides(sizes).map((stride, dim) => Math.floor(position / stride) % sizes[dim]);
}

/** 0, 1, ..., count - 1. */
export function positions(count: number): number[] {
  const all = [];
  for (let position = 0; position < count; position++) all.push(position);
  return all;
}

export function broadcastsTo(sizes: Sizes, target: Sizes): boolean {
  const extra = target.length - sizes.length;
  if (extra < 0) return false;
  for (let dim = 0; dim < sizes.length; dim++) {
    if (sizes[dim] !== 1 && sizes[dim] !== target[dim + extra]) return false;
  }
  return true;
}

export function broadcast(a: Sizes, b: Sizes): Sizes {
  const sizes = broadcastsTo(b, a) ? a : broadcastsTo(a, b) ? b : broadcastShapes(a, b);
  if (sizes) return sizes;
  const rank = Math.min(a.length, b.length);
  const dims = positions(rank).map((dim) => dim - rank);
  const dim = dims.find((each) => !broadcastShapes([a.at(each)!], [b.at(each)!]))!;
  throw new RangeError(
    `the shapes ${shapeText(a)} and ${shapeText(b)} do not broadcast: ${a.at(dim)} and ${b.at(dim)} differ at dimension ${dim}`,
  );
}
