import type { Backward } from "../../autograd/graph.ts";
import { differentiable, isTracked, save } from "../../autograd/recording.ts";
import { results, type Results } from "../../declaration/delivery.ts";
import { operation } from "../../declaration/operation.ts";
import { choice, optional } from "../../declaration/parameters.ts";
import { entry } from "../../native/entry.ts";
import { mul } from "../../operations/arithmetic.ts";
import { to } from "../../operations/conversion.ts";
import { diagEmbed } from "../../operations/diagonals.ts";
import { div } from "../../operations/division.ts";
import { allocate, deviceOf, type Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { chain, gaps, skew, total } from "../support/derivatives.ts";
import { allocateMatrices, didNotConverge, lapack, workingCopy } from "../support/lapack.ts";
import { A, batchOf, floatingTypesOf, orderOf, resultsAs, transposed } from "../support/matrices.ts";

const symmetricRoutine = lapack(
  entry("symmetricEigen", "Tensor! matrices, Tensor! values, bool wantsVectors"),
  didNotConverge,
);
const generalRoutine = lapack(
  entry("generalEigen", "Tensor! matrices, Tensor! values, Tensor! vectors"),
  didNotConverge,
);

const FIELDS = ["eigenvalues", "eigenvectors"] as const;
const HALF = optional(choice("uplo", ["L", "U"]), "L");

/** The values and vectors in the working type. */
function symmetric(matrices: Tensor, half: "L" | "U", wantsVectors: boolean): Tensor[] {
  const { working } = floatingTypesOf(matrices);
  const values = allocate([...batchOf(matrices), orderOf(matrices)], working, deviceOf(matrices));
  const vectors = workingCopy(half === "U" ? transposed(matrices) : matrices, working);
  symmetricRoutine(vectors, values, wantsVectors);
  return [values, vectors];
}

function symmetricBackward(values: Tensor, vectors: Tensor): Backward {
  return (forValues, forVectors) => {
    const turning = forVectors && div(skew(matmul(transposed(vectors), forVectors)), mul(gaps(values), 2));
    return [chain(vectors, total(forValues && diagEmbed(forValues), turning), transposed(vectors))];
  };
}

function general(matrices: Tensor, wantsVectors: boolean): Tensor[] {
  const order = orderOf(matrices);
  const { working } = floatingTypesOf(matrices);
  const complex = working === "float32" ? "complex64" : "complex128";
  const values = allocate([...batchOf(matrices), order], complex, deviceOf(matrices));
  const vectors = allocateMatrices(
    batchOf(matrices),
    [order, wantsVectors ? order : 0],
    complex,
    deviceOf(matrices),
  );
  generalRoutine(workingCopy(matrices, working), values, vectors);
  return [values, vectors];
}

/**
 * `[eigenvalues, eigenvectors]` of each symmetric matrix: ascending values, and a unit column for each. Only the
 * lower triangle is read, or with `"U"` the upper.
 * @example torch.linalg.eigh(torch.tensor([[2, 1], [1, 2]])).eigenvalues // [1, 3]
 */
export const eigh = operation("linalg.eigh", {
  parameters: [A, HALF],
  run: (matrices, half): Results<typeof FIELDS> =>
    differentiable(
      "linalg.eigh",
      [matrices],
      () => resultsAs(floatingTypesOf(matrices).dtype, FIELDS, symmetric(matrices, half, true)),
      ([values, vectors]) => symmetricBackward(save(values), save(vectors)),
    ),
});

/**
 * The eigenvalues of each symmetric matrix, ascending. Only the lower triangle is read, or with `"U"` the upper.
 * @example torch.linalg.eigvalsh(torch.tensor([[2, 1], [1, 2]])) // [1, 3]
 */
export const eigvalsh = operation("linalg.eigvalsh", {
  parameters: [A, HALF],
  run: (matrices, half): Tensor =>
    isTracked(matrices)
      ? eigh(matrices, half).eigenvalues
      : to(symmetric(matrices, half, false)[0], floatingTypesOf(matrices).dtype),
});

/**
 * `[eigenvalues, eigenvectors]` of each square matrix: values in no special order, and a unit column for each. Both
 * are complex, so take `.real`, `.imag` or `.abs()` to compute with them.
 * @example torch.linalg.eig(torch.tensor([[2, 1], [0, 3]])).eigenvalues.real // [2, 3]
 */
export const eig = operation("linalg.eig", {
  parameters: [A],
  run: (matrices): Results<typeof FIELDS> => results(FIELDS, general(matrices, true)),
});

/**
 * The complex eigenvalues of each square matrix, in no special order.
 * @example torch.linalg.eigvals(torch.tensor([[0, -1], [1, 0]])).imag // [1, -1]
 */
export const eigvals = operation("linalg.eigvals", {
  parameters: [A],
  run: (matrices): Tensor => general(matrices, false)[0],
});
