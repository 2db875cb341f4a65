import type { DType } from "../../../protocol/dtype.ts";
import { asContiguous } from "../../elements/copy.ts";
import { broadcast } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { allocate, deviceOf, type Tensor } from "../../tensor.ts";
import { isSingular, lapack, readable, workingCopy } from "./lapack.ts";
import { batchOf, sidesOf, transposed } from "./matrices.ts";

const luFactor = entry("luFactor", "Tensor! factors, Tensor! pivots");
const factorAny = lapack(luFactor);
const factorRegular = lapack(luFactor, isSingular);
const solveRoutine = lapack(
  entry("luSolve", "Tensor! sides, Tensor factors, Tensor pivots, bool transpose"),
  isSingular,
);

export interface Factors {
  /** U, with L below its diagonal. */
  readonly packed: Tensor;
  /** The row, counted from 1, that each row was swapped with in turn. */
  readonly pivots: Tensor;
}

export function factorize(matrices: Tensor, working: DType, { allowSingular = false } = {}): Factors {
  const packed = workingCopy(matrices, working);
  const pivots = allocate(
    [...batchOf(matrices), Math.min(...sidesOf(matrices))],
    "int32",
    deviceOf(matrices),
  );
  (allowSingular ? factorAny : factorRegular)(packed, pivots);
  return { packed, pivots };
}

/** Solves `A @ X = sides`, or unless `left`, `X @ A = sides`. With `adjoint`, A is transposed first. */
export function solveFactored(factors: Factors, sides: Tensor, left = true, adjoint = false): Tensor {
  if (!left) return transposed(solveFactored(factors, transposed(sides), true, !adjoint));
  const { packed, pivots } = factors;
  const solution = workingCopy(sides, packed.dtype, broadcast(batchOf(packed), batchOf(sides)));
  solveRoutine(solution, readable(packed, packed.dtype), asContiguous(pivots, "int32"), adjoint);
  return solution;
}
