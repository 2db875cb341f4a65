// MATLAB's sparse matrices, which are compressed columns.
import type { Sizes } from "../../torch/layout/shape.ts";
import { narrow } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { unread, type Unread } from "../members.ts";
import { SparseError, fromCompressed } from "../sparse.ts";
import { storedAsOf, withStoredAs } from "../stored-as.ts";

/** Among a sparse matrix's attributes. */
export const SPARSE_ENCODING = { sparse: true };

/** The matrix that `make` gives from these parts. If they make none, it is unread and has them. */
export function sparseFrom(shape: Sizes, parts: Record<string, Tensor>, make: () => Tensor): Tensor | Unread {
  const bytes = Object.values(parts).reduce(
    (sum, part) => sum + (storedAsOf(part)?.bytes ?? part.numel() * part.elementSize()),
    0,
  );
  try {
    return withStoredAs(make(), { type: "sparse", bytes, parts: () => parts });
  } catch (error) {
    if (error instanceof SparseError) return unread(error.message, { shape, ...parts });
    throw error;
  }
}

/** From vectors: the entries, the row of each, and where each column's start. The first two may have room to spare. */
export function sparseMatrix(shape: Sizes, data: Tensor, ir: Tensor, jc: Tensor): Tensor | Unread {
  const [values, indices] = [data, ir].map((part) => narrow(part, 0, 0, Math.min(data.numel(), ir.numel())));
  return sparseFrom(shape, { data, ir, jc }, () =>
    fromCompressed(shape, { starts: jc, indices, values, byColumn: true }),
  );
}
