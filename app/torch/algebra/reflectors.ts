// The QR decomposition as LAPACK keeps it, with Q as a product of Householder reflectors.
import { constantOf, isTracked } from "../autograd/recording.ts";
import type { Results } from "../declaration/delivery.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, flag, optional, tensor } from "../declaration/parameters.ts";
import { computeAs } from "../drivers/precision.ts";
import { asContiguous } from "../elements/copy.ts";
import { areEqual, positions } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { add, sub } from "../operations/arithmetic.ts";
import { clone, to } from "../operations/conversion.ts";
import { eye } from "../operations/creation.ts";
import { tril } from "../operations/diagonals.ts";
import { narrow } from "../operations/views.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { matmul } from "./products.ts";
import { scaledColumns } from "./support/derivatives.ts";
import { lapack, workingCopy } from "./support/lapack.ts";
import {
  batchOf,
  floatingTypesOf,
  resultsAs,
  sidesOf,
  transposed,
  reflectorCount,
} from "./support/matrices.ts";

const findRoutine = lapack(entry("findReflectors", "Tensor! reflectors, Tensor! scales"));
const applyRoutine = lapack(
  entry("applyReflectors", "Tensor! products, Tensor! reflectors, Tensor scales, bool left, bool transpose"),
);

/**
 * `[a, tau]`: the QR decomposition with R in the upper triangle of `a`, and Q as reflectors below it that `tau`
 * scales. `ormqr` and `linalg.householderProduct` take the two.
 * @example torch.geqrf(torch.tensor([[3], [4]])).a // [[-5], [0.5]]
 */
export const geqrf = operation("geqrf", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT],
  run(input): Results<["a", "tau"]> {
    const { dtype, working } = floatingTypesOf(input);
    const reflectors = workingCopy(input, working);
    const tau = allocate([...batchOf(input), Math.min(...sidesOf(input))], working, deviceOf(input));
    findRoutine(reflectors, tau);
    return resultsAs(dtype, ["a", "tau"], [reflectors, tau]);
  },
});

/** `Q @ other` from one reflector at a time, which is slower than LAPACK but can be recorded. */
function reflected(reflectors: Tensor, tau: Tensor, other: Tensor, transpose: boolean): Tensor {
  const vectors = add(tril(reflectors, -1), eye(reflectors.size(-2), reflectors.size(-1), reflectors.dtype));
  const order = positions(tau.size(-1));
  return (transpose ? order : order.reverse()).reduce(
    (product, column) => {
      const vector = narrow(vectors, -1, column, 1);
      const scaled = scaledColumns(vector, narrow(tau, -1, column, 1));
      return sub(product, matmul(scaled, matmul(transposed(vector), product)));
    },
    constantOf([reflectors, tau], clone(other)),
  );
}

/**
 * `Q @ other`, or `other @ Q` unless `left`, without forming the Q that the results of `geqrf` stand for.
 * `transpose` transposes Q.
 * @example torch.ormqr(...torch.geqrf(torch.tensor([[3], [4]])), torch.eye(2)) // [[-0.6, -0.8], [-0.8, 0.6]]
 */
export const ormqr = operation("ormqr", {
  forms: FUNCTION_AND_METHOD,
  parameters: [
    INPUT,
    tensor("tau"),
    tensor("other"),
    optional(flag("left"), true),
    optional(flag("transpose"), false),
  ],
  run(input, tau, other, left, transpose): Tensor {
    const count = reflectorCount(input, tau);
    const [order] = sidesOf(input);
    if (sidesOf(other)[left ? 0 : 1] !== order || !areEqual(batchOf(other), batchOf(input))) {
      throw new RangeError(
        `expected other to have ${order} ${left ? "rows" : "columns"} and the batch of ${describe(input)}, ` +
          `but got ${describe(other)}`,
      );
    }
    const { dtype, working } = floatingTypesOf(input, tau, other);
    if ([input, tau, other].some(isTracked)) {
      return computeAs(dtype, [input, tau, other], (vectors, scales, matrices) =>
        left
          ? reflected(vectors, scales, matrices, transpose)
          : transposed(reflected(vectors, scales, transposed(matrices), !transpose)),
      );
    }
    const product = workingCopy(other, working);
    const reflectors = workingCopy(narrow(input, -1, 0, count), working);
    applyRoutine(product, reflectors, asContiguous(tau, working), left, transpose);
    return to(product, dtype);
  },
});
