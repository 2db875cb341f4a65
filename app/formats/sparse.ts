// Sparse tensors, from the indices that their files hold. Those are checked as the file loads, at a cost that goes by the
// number of entries. The zeros exist only while they are read. Entries at one place are added up, as in PyTorch and SciPy.
import { isComplex, isInteger } from "../protocol/dtype.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { asContiguous, asType, filled } from "../torch/elements/copy.ts";
import { onlyElement } from "../torch/elements/read.ts";
import { areEqual, checkSizes, contiguousStrides, shapeText, type Sizes } from "../torch/layout/shape.ts";
import type { Memory } from "../torch/native/memory.ts";
import { add, mul } from "../torch/operations/arithmetic.ts";
import { le, lt, ne } from "../torch/operations/comparison.ts";
import { imag, real } from "../torch/operations/complex.ts";
import { cumsum } from "../torch/operations/cumulative.ts";
import { unique } from "../torch/operations/distinct.ts";
import { amax, amin } from "../torch/operations/extremes.ts";
import { bincount } from "../torch/operations/histograms.ts";
import { any } from "../torch/operations/logic.ts";
import { reshape } from "../torch/operations/reshaping.ts";
import { indexAdd, indexCopy } from "../torch/operations/scattering.ts";
import { arange } from "../torch/operations/sequences.ts";
import { narrow, permute, select, transpose } from "../torch/operations/views.ts";
import { type Tensor, allocate, describe, viewOf } from "../torch/tensor.ts";
import { widened } from "../torch/types/promotion.ts";
import { copyOnWrite, fromSparse } from "./encoded/joined.ts";

/** The parts of a sparse tensor do not make one. Its message is the cause, so a reader can leave that member unread. */
export class SparseError extends Error {}

/** With the values of their entries, of which no two share a place. */
let sparseMemories: WeakMap<Memory, Tensor> | undefined;

/** Whether one was ever made, which spares most programs the search for one. */
export const isAnySparse = (): boolean => sparseMemories !== undefined;

/** Whether it is a sparse tensor or a view of one, whose zeros have not been made. */
export const isSparse = ({ memory }: Tensor): boolean => !!sparseMemories?.has(memory) && memory.isEncoded;

/** The values of a sparse tensor's entries. Undefined for a part of one, and for any other tensor. */
export function sparseValuesOf(tensor: Tensor): Tensor | undefined {
  const isWhole = isSparse(tensor) && tensor.memory.bytes === tensor.numel() * tensor.elementSize();
  return isWhole ? sparseMemories?.get(tensor.memory) : undefined;
}

function asSparse(tensor: Tensor, sizes: Sizes, values: Tensor): Tensor {
  (sparseMemories ??= new WeakMap()).set(tensor.memory, values);
  return viewOf(tensor, sizes, contiguousStrides(sizes));
}

function checkShape(sizes: Sizes): void {
  try {
    checkSizes(sizes);
  } catch (cause) {
    throw new SparseError(`it is sparse, and ${(cause as Error).message}`, { cause });
  }
}

function misfit(sizes: Sizes, ...parts: Tensor[]): SparseError {
  return new SparseError(
    `its parts, ${parts.map(describe).join(", ")}, do not make a sparse ${shapeText(sizes)}`,
  );
}

/** As int64, once each is known to be below `size`. */
function checked(indices: Tensor, size: number): Tensor {
  if (indices.numel() === 0) return allocate(indices.sizes, "int64", "cpu");
  if (!isInteger(indices.dtype)) throw new SparseError(`its indices are ${indices.dtype}, and not integers`);
  const wide = asType(indices, "int64");
  for (const extreme of [amin(wide), amax(wide)]) {
    const index = onlyElement(extreme) as number | bigint;
    if (index < 0 || index >= size)
      throw new SparseError(`it is sparse, and has the index ${index} for a size of ${size}`);
  }
  return wide;
}

/** Each item along the last dimension but the first, and the one before each. */
function neighbours(items: Tensor): [later: Tensor, earlier: Tensor] {
  const pairs = items.sizes.at(-1)! - 1;
  return [narrow(items, -1, 1, pairs), narrow(items, -1, 0, pairs)];
}

/** Each row of `values` goes to its place among `count` rows. */
function merged(values: Tensor, places: Tensor, count: number, hasRepeats: boolean): Tensor {
  const { dtype } = values;
  const working = !hasRepeats || isComplex(dtype) ? dtype : dtype === "uint64" ? "int64" : widened(dtype);
  const rows = allocate(values.sizes.with(0, count), working, "cpu", true);
  if (!hasRepeats) return indexCopy(rows, 0, places, values, { out: rows });
  for (const part of isComplex(dtype) ? [real, imag] : [(whole: Tensor) => whole])
    indexAdd(part(rows), 0, places, part(asType(values, working)), { out: part(rows) });
  return asType(rows, dtype);
}

/** The positions are known to lie in the tensor. */
function placed(sizes: Sizes, positions: Tensor, values: Tensor): Tensor {
  if (positions.numel() < 2 || values.numel() === 0 || !any(le(...neighbours(positions))))
    return asSparse(fromSparse(sizes, positions, values), sizes, values);
  const [distinct, places] = unique(positions, true, true) as Tensor[];
  const hasRepeats = distinct.numel() < positions.numel();
  const sums = merged(values, places, distinct.numel(), hasRepeats);
  return asSparse(fromSparse(sizes, distinct, sums), sizes, sums);
}

/** `positions` count the elements in row-major order, and `values` is a vector as long. */
export function fromPositions(sizes: Sizes, positions: Tensor, values: Tensor): Tensor {
  checkShape(sizes);
  if (positions.ndim !== 1 || !areEqual(positions.sizes, values.sizes))
    throw misfit(sizes, positions, values);
  return placed(sizes, checked(positions, elementCount(sizes)), values);
}

/**
 * COO. `indices` has a row for each of the tensor's first dimensions, and a column for each entry. `values` has a row for
 * each entry, shaped like the remaining dimensions.
 */
export function fromCoordinates(sizes: Sizes, indices: Tensor, values: Tensor): Tensor {
  checkShape(sizes);
  const [dims, count] = indices.sizes;
  if (indices.ndim !== 2 || dims > sizes.length || !areEqual(values.sizes, [count, ...sizes.slice(dims)]))
    throw misfit(sizes, indices, values);
  const rows = sizes.slice(0, dims).map((size, dim) => checked(select(indices, 0, dim), size));
  const positions =
    dims === 0 ? filled([count], 0, "int64") : rows.reduce((sum, row, dim) => add(mul(sum, sizes[dim]), row));
  return placed(sizes, positions, values);
}

/** Matrices whose entries are listed line by line, where a line is a row, or with `byColumn` a column. */
export interface Compressed {
  /** Where each line's entries start, and then where the last ends. Any dimensions before the last are a batch. */
  readonly starts: Tensor;
  /** Each entry's place in its line. A lone matrix may have spare entries at the end, here and in `values`. */
  readonly indices: Tensor;
  /** Shaped like `indices`, then like a block if there are blocks, and then like the dimensions after the matrix's. */
  readonly values: Tensor;
  readonly byColumn?: boolean;
  /** Whether an entry is a block, in which lines and places are then counted. */
  readonly hasBlocks?: boolean;
}

/** The line that each entry is in, counted through the batch. `starts` has a row for each matrix of `count` entries. */
function linesOf(starts: Tensor, count: number): Tensor {
  const [matrices, length] = starts.sizes;
  const isSound =
    !any(ne(select(starts, 1, 0), 0)) &&
    !any(ne(select(starts, 1, -1), count)) &&
    !any(lt(...neighbours(starts)));
  if (!isSound)
    throw new SparseError(`it is sparse, and its compressed indices do not rise from 0 to ${count}`);
  const firsts = reshape(mul(arange(matrices, { device: "cpu" }), count), [matrices, 1]);
  const ends = reshape(add(narrow(starts, 1, 1, length - 1), firsts), [matrices * (length - 1)]);
  return narrow(cumsum(bincount(ends, null, matrices * count), 0), 0, 0, matrices * count);
}

/** CSR, CSC, BSR and BSC. Without blocks, the result lies as the file has it, so CSC gives a column-major matrix. */
export function fromCompressed(sizes: Sizes, compressed: Compressed): Tensor {
  checkShape(sizes);
  const { starts, indices, values, byColumn = false, hasBlocks = false } = compressed;
  const at = starts.ndim - 1;
  const [batch, dense, room] = [sizes.slice(0, at), sizes.slice(at + 2), indices.sizes[at]];
  const block = hasBlocks ? values.sizes.slice(at + 1, at + 3) : [];
  const grid = [0, 1].map((dim) => sizes[at + dim] / (hasBlocks ? block[dim] : 1));
  const [lines, places] = byColumn ? grid.toReversed() : grid;
  const fits =
    grid.every(Number.isInteger) &&
    isInteger(starts.dtype) &&
    areEqual(starts.sizes, [...batch, lines + 1]) &&
    areEqual(indices.sizes, [...batch, room]) &&
    areEqual(values.sizes, [...batch, room, ...block, ...dense]);
  if (!fits) throw misfit(sizes, starts, indices, values);
  if (elementCount(sizes) === 0) return allocate(sizes, values.dtype, "cpu");

  const matrices = elementCount(batch);
  const rows = reshape(asType(starts, "int64"), [matrices, lines + 1]);
  const last = at === 0 ? Number(onlyElement(select(rows, 1, -1))) : room;
  const count = last >= 0 && last < room ? last : room;
  const used = (part: Tensor, ...rest: Sizes): Tensor =>
    reshape(asContiguous(narrow(part, at, 0, count)), [matrices * count, ...rest]);
  const positions = add(mul(linesOf(rows, count), places), checked(used(indices), places));
  const entry = [...block, elementCount(dense)];
  const stored = placed([matrices, lines, places, ...entry], positions, used(values, ...entry));
  const entries = sparseValuesOf(stored) ?? values;
  if (hasBlocks)
    return asSparse(
      copyOnWrite(permute(stored, byColumn ? [0, 2, 3, 1, 4, 5] : [0, 1, 3, 2, 4, 5])),
      sizes,
      entries,
    );
  const byLine = asSparse(stored, [...batch, lines, places, ...dense], entries);
  return byColumn ? transpose(byLine, at, at + 1) : byLine;
}
