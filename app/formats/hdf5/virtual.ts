// A virtual dataset, joined from parts of other datasets.
import { ELEMENT_BYTES, isInteger, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import { areEqual, contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { to } from "../../torch/operations/conversion.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { isScalar } from "../../torch/types/scalar.ts";
import { joined, type Part } from "../encoded/joined.ts";
import { computed } from "../encoded/lazy.ts";
import { Unread, unread } from "../members.ts";
import { damaged } from "../format.ts";
import { Obstacle, TENSOR_BYTES, leftEncodedIf } from "./allowance.ts";
import { elementsIn } from "./elements.ts";
import type { Hdf5File, Place } from "./file.ts";
import type { DatasetHeader } from "./headers/dataset.ts";
import { readMappings, type Blocks, type Mapping, type Selection } from "./headers/selection.ts";
import { readNumbers } from "./numbers.ts";
import { checkAddressable } from "./storage.ts";
import { elementTypeOf } from "./types.ts";

/** Each read looks at every part. */
const MOST_PARTS = 2 ** 17;

/** The value at a path in a file that this one names. */
export type FindMember = (file: string, path: string) => unknown;

/** A stretch of one dimension that is whole in the source and in the virtual dataset. */
interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly length: number;
}

const unjoinable = (cause: string): Obstacle =>
  new Obstacle(`it is a virtual dataset ${cause}; copy it with h5py`);

export function mappingsOf({ space, heap }: Hdf5File, { storage }: DatasetHeader): Mapping[] {
  if (storage.kind !== "virtual" || space.fieldsOf(storage.sources).address() === undefined) return [];
  return readMappings(space.fieldsOf(heap.object(space.fieldsOf(storage.sources))));
}

/** Blocks that touch are one. */
function blocksIn(selection: Selection, shape: Sizes): Blocks[] {
  if (selection === "all") return shape.map((length) => ({ start: 0, stride: 1, count: 1, length }));
  if (typeof selection === "string") throw unjoinable("with an irregular selection");
  if (selection.length !== shape.length)
    throw unjoinable("whose source has other dimensions than it expects");
  return selection.map(({ start, stride, count, length }, dim) => {
    if (count * length === Infinity) throw unjoinable("that grows with its sources");
    if (!(count >= 1 && length >= 1) || (count > 1 && stride < length))
      throw damaged("a selection overlaps itself");
    if (start + (count - 1) * stride + length > shape[dim])
      throw unjoinable("whose source is smaller than it expects");
    return stride === length
      ? { start, stride, count: 1, length: count * length }
      : { start, stride, count, length };
  });
}

const totalOf = ({ count, length }: Blocks): number => count * length;

/** `step` is for a source that takes single elements at that distance, which a view can do by itself. */
function stretchesOf(source: Blocks, target: Blocks): { step: number; stretches: Stretch[] } {
  const step = source.length === 1 ? source.stride : 1;
  const sourceLength = source.length === 1 ? source.count : source.length;
  const placeIn = ({ start, stride, length }: Blocks, index: number): number =>
    start + Math.floor(index / length) * stride + (index % length);
  const stretches: Stretch[] = [];
  for (let index = 0; index < totalOf(target);) {
    const length = Math.min(sourceLength - (index % sourceLength), target.length - (index % target.length));
    if (stretches.push({ from: placeIn(source, index), to: placeIn(target, index), length }) > MOST_PARTS)
      throw unjoinable(`of over ${MOST_PARTS} parts`);
    index += length;
  }
  return { step, stretches };
}

/** The two selections have their elements in the same row-major order. */
function partsOf(whole: Tensor, from: Selection, target: Blocks[], room: number): Part[] {
  const totals = target.map(totalOf);
  let [tensor, source] = [whole, blocksIn(from, whole.sizes)];
  if (elementCount(source.map(totalOf)) !== elementCount(totals))
    throw unjoinable("whose source has another size than it expects");
  // All of a source can take any shape.
  if (whole.numel() === elementCount(totals))
    [tensor, source] = [viewOf(whole, totals, contiguousStrides(totals)), blocksIn("all", totals)];
  const long = [...source.keys()].filter((dim) => totalOf(source[dim]) > 1);
  if (
    !areEqual(
      long.map((dim) => totalOf(source[dim])),
      totals.filter((total) => total > 1),
    )
  )
    throw unjoinable("that reshapes a part of its source");

  const first = source.reduce(
    (sum, { start }, dim) => sum + (long.includes(dim) ? 0 : start * tensor.strides[dim]),
    tensor.offset,
  );
  let boxes = [{ offset: first, start: [] as number[], sizes: [] as number[] }];
  const strides = target.map((blocks, place) => {
    const dim = totals[place] > 1 ? long.shift() : undefined;
    const stride = dim === undefined ? 0 : tensor.strides[dim];
    const { step, stretches } = stretchesOf(dim === undefined ? blocks : source[dim], blocks);
    if (boxes.length * stretches.length > room) throw unjoinable(`of over ${MOST_PARTS} parts`);
    boxes = boxes.flatMap(({ offset, start, sizes }) =>
      stretches.map((each) => ({
        offset: offset + each.from * stride,
        start: [...start, each.to],
        sizes: [...sizes, each.length],
      })),
    );
    return stride * step;
  });
  return boxes.map(({ offset, start, sizes }) => ({ tensor: viewOf(tensor, sizes, strides, offset), start }));
}

/** HDF5 clamps an integer that does not fit, where a tensor's conversion would wrap it. */
function convertsAlike(from: DType, into: DType): boolean {
  if (into === "float32" || into === "float64")
    return isInteger(from) || ELEMENT_BYTES[from] < ELEMENT_BYTES[into];
  const keepsSign = from.startsWith("u") || !into.startsWith("u");
  return isInteger(from) && isInteger(into) && keepsSign && ELEMENT_BYTES[from] < ELEMENT_BYTES[into];
}

/** HDF5 gives the fill value for a source that is missing, which would pass for data. */
function sourceOf({ file, path }: Mapping, fill: Tensor, find: FindMember): Tensor {
  const source = find(file.replaceAll("%%", "%"), path.replaceAll("%%", "%"));
  if (!(source instanceof Tensor)) {
    const cause = source instanceof Unread ? source.__unread__ : "it holds no numbers";
    throw new Obstacle(
      `it is a virtual dataset, and its source "${path}" in "${file}" is not read: ${cause}`,
    );
  }
  if (source.dtype === fill.dtype) return source;
  if (!convertsAlike(source.dtype, fill.dtype))
    throw unjoinable(`of ${fill.dtype} with a source of ${source.dtype}`);
  return leftEncodedIf(true, () => computed(() => to(source, fill.dtype)));
}

/** Undefined for any other dataset, and for one that does not hold numbers. */
export function readVirtual(
  file: Hdf5File,
  { address }: Place,
  header: DatasetHeader,
  find: FindMember,
): Tensor | Unread | undefined {
  const { type, shape, storage } = header;
  const numbers = storage.kind === "virtual" ? elementTypeOf(type) : undefined;
  if (!numbers || !shape) return undefined;
  try {
    checkAddressable(file, shape, type);
    const bytes = file.headers.fillValue(address) ?? Buffer.alloc(type.size);
    const fill = readNumbers(file, elementsIn(bytes, "a fill value", type, []), numbers);
    const parts: Part[] = [];
    for (const mapping of mappingsOf(file, header)) {
      if (mapping.to === "none") continue;
      const target = blocksIn(mapping.to, shape);
      const more = partsOf(sourceOf(mapping, fill, find), mapping.from, target, MOST_PARTS - parts.length);
      // Any number of datasets may share one list of sources.
      file.allowance.take(shape, more.length * TENSOR_BYTES);
      for (const part of more) parts.push(part);
    }
    const zeros = shape.map(() => 0);
    if (parts.length === 0) parts.push({ tensor: viewOf(fill, shape, zeros), start: zeros });
    const scalar = bytes.some(Boolean) ? onlyElement(fill) : 0;
    if (!isScalar(scalar)) throw unjoinable("with a complex fill value");
    const isCostly = parts.some(({ tensor }) => tensor.memory.isEncoded);
    return leftEncodedIf(isCostly, () => joined(shape, fill.dtype, parts, scalar));
  } catch (error) {
    if (error instanceof Obstacle) return unread(error.message);
    throw error;
  }
}
