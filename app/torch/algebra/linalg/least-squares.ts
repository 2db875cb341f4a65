import type { Backward } from "../../autograd/graph.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { results, type Results } from "../../declaration/delivery.ts";
import { operation } from "../../declaration/operation.ts";
import { choice, optional, real } from "../../declaration/parameters.ts";
import { copyInto, copyOf } from "../../elements/copy.ts";
import { onlyElement } from "../../elements/read.ts";
import { broadcast } from "../../layout/shape.ts";
import { enumeration } from "../../native/addon.ts";
import { entry } from "../../native/entry.ts";
import { mul, neg, sub } from "../../operations/arithmetic.ts";
import { isfinite, ne } from "../../operations/comparison.ts";
import { to } from "../../operations/conversion.ts";
import { zerosLike } from "../../operations/creation.ts";
import { squeeze, unsqueeze } from "../../operations/reshaping.ts";
import { countNonzero, sum } from "../../operations/sums.ts";
import { narrow } from "../../operations/views.ts";
import { allocate, deviceOf, type Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import { pseudoinverseBackward, scaledColumns, total } from "../support/derivatives.ts";
import { allocateMatrices, didNotConverge, lapack, workingCopy } from "../support/lapack.ts";
import {
  A,
  B,
  batchOf,
  checkEquation,
  epsilonOf,
  floatingTypesOf,
  holdsVectors,
  sidesOf,
  transposed,
} from "../support/matrices.ts";
import { pinv } from "./rank.ts";
import { svd } from "./singular-values.ts";

const DRIVERS = ["gels", "gelsy", "gelsd", "gelss"] as const;
type Driver = (typeof DRIVERS)[number];
const DRIVER_CODES = enumeration("driver", DRIVERS);

const FIELDS = ["solution", "residuals", "rank", "singularValues"] as const;

const leastSquares = entry(
  "leastSquares",
  "Tensor! matrices, Tensor! sides, Tensor! ranks, Tensor! values, int driver, float cutoff",
);
const fullRankRoutine = lapack(leastSquares, () => 'does not have full rank, which the driver "gels" needs');
const anyRankRoutine = lapack(leastSquares, didNotConverge);

const countOfTrue = (mask: Tensor): number => Number(onlyElement(countNonzero(mask)));

function fit(matrices: Tensor, sides: Tensor, rcond: number | null, driver: Driver): Tensor[] {
  checkEquation(matrices, sides, true);
  const [rows, columns] = sidesOf(matrices);
  const [, count] = sidesOf(sides);
  const height = Math.max(rows, columns);
  const batch = broadcast(batchOf(matrices), batchOf(sides));
  const { dtype, working } = floatingTypesOf(matrices, sides);

  // LAPACK writes the solutions over the right-hand sides, so those are padded to hold either. Some drivers also need
  // at least one right-hand side.
  const padded = allocateMatrices(batch, [height, Math.max(count, 1)], working, deviceOf(matrices), true);
  const rowsOf = (start: number, end: number): Tensor =>
    narrow(narrow(padded, -1, 0, count), -2, start, end - start);
  copyInto(rowsOf(0, rows), sides);
  if (countOfTrue(isfinite(padded)) < padded.numel()) throw new RangeError("B holds NaN or infinity");
  const rank = allocate(batch, "int32", "cpu", true);
  const values = allocate([...batch, Math.min(rows, columns)], working, "cpu");
  (driver === "gels" ? fullRankRoutine : anyRankRoutine)(
    workingCopy(matrices, working, batch),
    padded,
    rank,
    values,
    DRIVER_CODES[driver],
    // A negative cut-off means the type's precision to the SVD drivers, but none at all to "gelsy".
    rcond !== null && rcond < 0 ? epsilonOf(working) : (rcond ?? epsilonOf(working) * height),
  );

  const usesSvd = driver === "gelsd" || driver === "gelss";
  const hasResiduals =
    rows > columns && (driver === "gels" || (usesSvd && countOfTrue(ne(rank, columns)) === 0));
  const rest = rowsOf(columns, height);
  return [
    copyOf(rowsOf(0, columns), dtype),
    hasResiduals ? to(sum(mul(rest, rest), -2), dtype) : allocate([0], dtype, "cpu"),
    driver === "gels" ? allocate([0], "int64", "cpu") : to(rank, "int64"),
    usesSvd ? to(values, dtype) : allocate([0], dtype, "cpu"),
  ];
}

function fitBackward(matrices: Tensor, sides: Tensor, solution: Tensor, rcond: number | null): Backward {
  return (forSolution, forResiduals, _, forValues) => {
    const inverse = pinv(matrices, { rtol: rcond !== null && rcond >= 0 ? rcond : null });
    const misses = sub(matmul(matrices, solution), sides);
    const forMisses = forResiduals?.numel() ? scaledColumns(misses, mul(forResiduals, 2)) : zerosLike(misses);
    const vectors = forValues?.numel() ? svd(matrices, false) : undefined;
    return [
      total(
        matmul(forMisses, transposed(solution)),
        forSolution && pseudoinverseBackward(matmul(forSolution, transposed(sides)), matrices, inverse),
        vectors && matmul(scaledColumns(vectors.U, forValues as Tensor), vectors.Vh),
      ),
      total(neg(forMisses), forSolution && matmul(transposed(inverse), forSolution)),
    ];
  };
}

/**
 * `[solution, residuals, rank, singularValues]` for the `X` that brings `A @ X` nearest to `B`, or the smallest such
 * `X`. Directions weaker than `rcond` times the strongest are ignored. As in PyTorch, the default driver `"gelsy"`
 * leaves the squared residuals and the singular values empty, `"gelsd"` and `"gelss"` compute them, and `"gels"`
 * assumes full rank.
 * @example torch.linalg.lstsq(torch.tensor([[1, 0], [1, 1], [1, 2]]), torch.tensor([1, 3, 5])).solution // [1, 2]
 * @example torch.linalg.lstsq(torch.ones(2, 1), torch.tensor([1, 3]), { driver: "gelsd" }).residuals // [2]
 */
export const lstsq = operation("linalg.lstsq", {
  parameters: [A, B, optional(real("rcond")), optional(choice("driver", DRIVERS), "gelsy")],
  run(matrices, sides, rcond, driver): Results<typeof FIELDS> {
    if (Number.isNaN(rcond)) throw new RangeError("expected rcond to be a number, but got NaN");
    const vectors = holdsVectors(matrices, sides);
    const columns = vectors ? unsqueeze(sides, -1) : sides;
    const [solution, ...others] = differentiable(
      "linalg.lstsq",
      [matrices, columns],
      () => fit(matrices, columns, rcond, driver),
      ([found]) => fitBackward(save(matrices), save(columns), save(found), rcond),
    );
    return results(FIELDS, [vectors ? squeeze(solution, -1) : solution, ...others]);
  },
});
