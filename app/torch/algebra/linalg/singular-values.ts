import type { Results } from "../../declaration/delivery.ts";
import { FUNCTION, operation } from "../../declaration/operation.ts";
import { flag, optional } from "../../declaration/parameters.ts";
import { copyInto } from "../../elements/copy.ts";
import { allocate, type Tensor } from "../../tensor.ts";
import { allocateMatrices, didNotConverge, lapack, workingCopy } from "../support/lapack.ts";
import { A, batchOf, floatingTypesOf, identities, resultsAs, sidesOf } from "../support/matrices.ts";

const svdRoutine = lapack("svd", didNotConverge);

function decompose(matrices: Tensor, vectors: "none" | "some" | "all"): Results<["U", "S", "Vh"]> {
  const [rows, columns] = sidesOf(matrices);
  const count = Math.min(rows, columns);
  const [leftCount, rightCount] = { none: [0, 0], some: [count, count], all: [rows, columns] }[vectors];
  const { dtype, working } = floatingTypesOf(matrices);
  const batch = batchOf(matrices);
  const left = allocateMatrices(batch, [rows, leftCount], working);
  const right = allocateMatrices(batch, [rightCount, columns], working);
  const values = allocate([...batch, count], working);
  svdRoutine([workingCopy(matrices, working), values, left, right]);
  if (count === 0 && vectors === "all") {
    copyInto(left, identities(batch, rows, working));
    copyInto(right, identities(batch, columns, working));
  }
  return resultsAs(dtype, ["U", "S", "Vh"], [left, values, right]);
}

/**
 * `[U, S, Vh]`, the singular value decomposition `A = U * diag(S) * Vh`, with `S` descending. `U` and `Vh` are
 * square, or without `fullMatrices`, have one vector for each value.
 * @example torch.linalg.svd(torch.tensor([[0, 2], [3, 0]])).S // [3, 2]
 * @example torch.linalg.svd(torch.ones(5, 2), { fullMatrices: false }).U.shape // [5, 2]
 */
export const svd = operation("linalg.svd", {
  forms: FUNCTION,
  parameters: [A, optional(flag("fullMatrices"), true)],
  run: (matrices, full): Results<["U", "S", "Vh"]> => decompose(matrices, full ? "all" : "some"),
});

/**
 * The singular values of each matrix, descending.
 * @example torch.linalg.svdvals(torch.tensor([[0, 2], [3, 0]])) // [3, 2]
 */
export const svdvals = operation("linalg.svdvals", {
  forms: FUNCTION,
  parameters: [A],
  run: (matrices): Tensor => decompose(matrices, "none").S,
});
