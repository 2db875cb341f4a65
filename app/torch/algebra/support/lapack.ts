// Lays matrices out for the routines in native/linalg, and turns their statuses into errors.
import type { Device } from "../../../protocol/device.ts";
import type { DType } from "../../../protocol/dtype.ts";
import { copyInto } from "../../elements/copy.ts";
import { indexAt, shapeText, type Sizes } from "../../layout/shape.ts";
import { constant } from "../../native/addon.ts";
import { reply } from "../../native/call.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../../tensor.ts";
import { batchOf, sidesOf, transposed } from "./matrices.ts";

const MOST_ELEMENTS = 2 ** 31 - 1;
const NOT_FINITE = constant("status.notFinite");

/** Column-major matrices. Unless `zeroed`, they are uninitialised. */
export function allocateMatrices(
  batch: Sizes,
  [rows, columns]: Sizes,
  dtype: DType,
  device: Device,
  zeroed = false,
): Tensor {
  if (Math.max(rows, columns, rows * columns) > MOST_ELEMENTS) {
    throw new RangeError(
      `a ${rows} by ${columns} matrix has more elements than LAPACK's 32-bit integers can count`,
    );
  }
  return transposed(allocate([...batch, columns, rows], dtype, device, zeroed));
}

/** A column-major copy for LAPACK to overwrite, broadcast over `batch`. */
export function workingCopy(matrices: Tensor, dtype: DType, batch = batchOf(matrices)): Tensor {
  return copyInto(allocateMatrices(batch, sidesOf(matrices), dtype, deviceOf(matrices)), matrices);
}

export function isColumnMajor(matrices: Tensor): boolean {
  return viewOf(
    matrices,
    sidesOf(matrices).toReversed(),
    matrices.strides.slice(-2).reverse(),
  ).isContiguous();
}

/** Matrices that LAPACK can read, copied only if need be. */
export function readable(matrices: Tensor, dtype: DType): Tensor {
  return matrices.dtype === dtype && isColumnMajor(matrices) ? matrices : workingCopy(matrices, dtype);
}

function nameOf(index: number, batch: Sizes): string {
  if (batch.length === 0) return "the matrix";
  return `matrix ${shapeText(indexAt(index, batch))} of the batch`;
}

/** Completes a sentence about the first matrix that failed, or gives nothing if that status is no error. */
type Complaint = (status: number) => string | undefined;

export const isSingular: Complaint = (position) =>
  `is singular: element ${position - 1} of its triangular factor's diagonal is zero`;

export const didNotConverge: Complaint = () => "is too ill-conditioned: the iteration did not converge";

/** Wraps an entry that runs over the batch of its first operand. The result gives the first status that is not 0. */
export function lapack<Rest extends unknown[]>(
  routine: (first: Tensor, ...rest: Rest) => void,
  complaint?: Complaint,
): (first: Tensor, ...rest: Rest) => number {
  return (first, ...rest) => {
    routine(first, ...rest);
    const status = reply(0);
    if (status === 0) return status;
    const problem = status === NOT_FINITE ? "holds NaN or infinity" : complaint?.(status);
    if (problem === undefined) return status;
    throw new RangeError(`${nameOf(reply(1), batchOf(first))} ${problem}`);
  };
}
