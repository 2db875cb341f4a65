// MATLAB's sparse matrices: compressed columns, as the datasets `data`, `ir` (rows) and `jc` (where columns start).
import { ELEMENT_BYTES, isComplex, type DType } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { fromArray, toArray } from "../../torch/elements/typed-arrays.ts";
import { shapeText } from "../../torch/layout/shape.ts";
import { indexCopy } from "../../torch/operations/scattering.ts";
import { Tensor, allocate, viewOf } from "../../torch/tensor.ts";
import { Unread, unread } from "../members.ts";
import type { Hdf5Object } from "./objects.ts";
import type { ValueReader } from "./values.ts";

const LARGEST_DENSE = 2 ** 28;
const MALFORMED = "it is a sparse matrix whose parts do not fit together";

/** Each stored element's position in the dense matrix, or nothing if an index is out of order or of range. */
function positionsOf(rows: number, jc: Tensor, ir: Tensor): Tensor | undefined {
  const [starts, positions] = [jc, ir].map((indices) => toArray(asType(indices, "float64")) as Float64Array);
  const columns = starts.length - 1;
  if (starts[0] !== 0 || !starts.every((start, column) => start <= (starts[column + 1] ?? positions.length)))
    return undefined;
  for (let column = 0; column < columns; column++) {
    for (let index = starts[column]; index < starts[column + 1]; index++) {
      if (!(positions[index] >= 0 && positions[index] < rows)) return undefined;
      positions[index] = positions[index] * columns + column;
    }
  }
  return fromArray(positions.subarray(0, starts[columns]), "float64", [starts[columns]], "int64");
}

/** As a dense tensor. One that would be too large is unread, and has its three parts. */
export function sparseMatrix(
  { links }: Hdf5Object,
  rows: number,
  classType: DType | undefined,
  values: ValueReader,
): Tensor | Unread {
  const parts = ["data", "ir", "jc"].map((name) => {
    const link = links.get(name);
    // A matrix of zeros has only `jc`.
    if (!link) return allocate([0], "float64", "cpu");
    return link instanceof Unread || link.kind !== "dataset"
      ? link
      : values.dataset(link, values.metadata(link));
  });
  if (!parts.every((part) => part instanceof Tensor))
    return parts.find((part) => part instanceof Unread) ?? unread(MALFORMED);
  const [data, ir, jc] = parts;
  if (!(Number.isSafeInteger(rows) && rows >= 0 && jc.numel() > 0)) return unread(MALFORMED);
  const shape = [rows, jc.numel() - 1];
  const dtype = isComplex(data.dtype) ? data.dtype : (classType ?? data.dtype);
  const bytes = rows * shape[1] * ELEMENT_BYTES[dtype];
  if (bytes > LARGEST_DENSE || values.refusalOf(shape, bytes))
    return unread(`it is a sparse ${shapeText(shape)} matrix, too large to make dense`, {
      shape,
      data,
      ir,
      jc,
    });
  const positions = positionsOf(rows, jc, ir);
  if (!positions || positions.numel() > data.numel()) return unread(MALFORMED);
  const dense = allocate(shape, dtype, "cpu", true);
  const flat = viewOf(dense, [dense.numel()], [1]);
  indexCopy(flat, 0, positions, asType(viewOf(data, positions.sizes, [1]), dtype), { out: flat });
  return dense;
}
