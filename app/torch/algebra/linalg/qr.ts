import type { Backward } from "../../autograd/graph.ts";
import { differentiable, isTracked, save } from "../../autograd/recording.ts";
import type { Results } from "../../declaration/delivery.ts";
import { operation } from "../../declaration/operation.ts";
import { choice, optional, tensor } from "../../declaration/parameters.ts";
import { asContiguous, copyInto } from "../../elements/copy.ts";
import { entry } from "../../native/entry.ts";
import { add, sub } from "../../operations/arithmetic.ts";
import { to } from "../../operations/conversion.ts";
import { eye, zerosLike } from "../../operations/creation.ts";
import { triu } from "../../operations/diagonals.ts";
import { cat, split } from "../../operations/joining.ts";
import { expand, narrow } from "../../operations/views.ts";
import { allocate, describe, deviceOf, type Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { geqrf, ormqr } from "../reflectors.ts";
import { chain, mirrored } from "../support/derivatives.ts";
import { allocateMatrices, lapack } from "../support/lapack.ts";
import {
  A,
  batchOf,
  floatingTypesOf,
  resultsAs,
  sidesOf,
  transposed,
  reflectorCount,
} from "../support/matrices.ts";
import { solveTriangular } from "./solving.ts";

const multiplyRoutine = lapack(entry("multiplyReflectors", "Tensor! reflectors, Tensor scales"));

/** The first columns of Q, which are at least as many as the reflectors. */
function firstColumns(reflectors: Tensor, tau: Tensor, columns: number): Tensor {
  const count = reflectorCount(reflectors, tau);
  const { dtype, working } = floatingTypesOf(reflectors, tau);
  const product = allocateMatrices(
    batchOf(reflectors),
    [sidesOf(reflectors)[0], columns],
    working,
    deviceOf(reflectors),
  );
  // LAPACK fills in the other columns itself.
  copyInto(narrow(product, -1, 0, count), narrow(reflectors, -1, 0, count));
  multiplyRoutine(product, asContiguous(tau, working));
  return to(product, dtype);
}

/**
 * The first columns of the orthogonal matrix Q that the results of `geqrf` stand for, in the shape of `A`.
 * @example torch.linalg.householderProduct(...torch.geqrf(torch.tensor([[3], [4]]))) // [[-0.6], [-0.8]]
 */
export const householderProduct = operation("linalg.householderProduct", {
  parameters: [A, tensor("tau")],
  run(reflectors, tau): Tensor {
    const [rows, columns] = sidesOf(reflectors);
    if (rows < columns)
      throw new RangeError(`expected no more columns than rows, but got ${describe(reflectors)}`);
    if (!isTracked(reflectors) && !isTracked(tau)) return firstColumns(reflectors, tau, columns);
    return ormqr(reflectors, tau, expand(eye(rows, columns, "int8"), reflectors.sizes));
  },
});

/** A wide matrix is treated as its square part, which gives Q, plus extra columns of R. */
function qrBackward(orthogonal: Tensor, upper: Tensor): Backward {
  return (forOrthogonal = zerosLike(orthogonal), forUpper = zerosLike(upper)) => {
    const [count, columns] = sidesOf(upper);
    if (orthogonal.ndim < 2 || count > columns)
      throw new RangeError('only the mode "reduced" has a derivative for these matrices');
    const [[square, rest], [forSquare, forRest]] = [upper, triu(forUpper)].map((matrices) =>
      split(matrices, [count, columns - count], -1),
    );
    const forVectors = add(forOrthogonal, chain(orthogonal, rest, transposed(forRest)));
    const inner = sub(matmul(square, transposed(forSquare)), matmul(transposed(forVectors), orthogonal));
    const sides = add(forVectors, matmul(orthogonal, mirrored(inner)));
    return [cat([solveTriangular(transposed(square), sides, false, false), matmul(orthogonal, forRest)], -1)];
  };
}

/**
 * `[Q, R]`, whose product is `A`: orthonormal columns, and an upper triangle. Q is square in the mode `"complete"`,
 * and empty in the mode `"r"`.
 * @example torch.linalg.qr(torch.tensor([[3, 1], [4, 3]])).R // [[-5, -3], [0, 1]]
 */
export const qr = operation("linalg.qr", {
  parameters: [A, optional(choice("mode", ["reduced", "complete", "r"]), "reduced")],
  run(matrices, mode): Results<["Q", "R"]> {
    const [rows, columns] = sidesOf(matrices);
    const inner = mode === "complete" ? rows : Math.min(rows, columns);
    const { dtype, working } = floatingTypesOf(matrices);
    const compute = (): Results<["Q", "R"]> => {
      const [reflectors, tau] = geqrf(to(matrices, working));
      const orthogonal =
        mode === "r" ? allocate([0], dtype, deviceOf(reflectors)) : firstColumns(reflectors, tau, inner);
      return resultsAs(dtype, ["Q", "R"], [orthogonal, triu(narrow(reflectors, -2, 0, inner))]);
    };
    return differentiable("linalg.qr", [matrices], compute, ({ Q, R }) => qrBackward(save(Q), save(R)));
  },
});
