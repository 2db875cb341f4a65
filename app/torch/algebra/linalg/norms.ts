import { isFloating, type DType } from "../../../protocol/dtype.ts";
import { operation } from "../../declaration/operation.ts";
import { DTYPE, INPUT, KEEPDIM, optional, real, tensor, wholes } from "../../declaration/parameters.ts";
import { computeAs } from "../../drivers/precision.ts";
import { DIMS, checkNotEmpty, reduction } from "../../drivers/reduction.ts";
import { resolveDims, shapeText, type Sizes } from "../../layout/shape.ts";
import { abs, pow } from "../../operations/arithmetic.ts";
import { ne } from "../../operations/comparison.ts";
import { to } from "../../operations/conversion.ts";
import { amax, amin } from "../../operations/extremes.ts";
import { reshape } from "../../operations/reshaping.ts";
import { sum } from "../../operations/sums.ts";
import { movedim } from "../../operations/views.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { exactFloatingType, widened } from "../../types/promotion.ts";
import { normBackward } from "../support/derivatives.ts";
import { A, floatingTypesOf, sidesOf, order, type Order } from "../support/matrices.ts";
import { svdvals } from "./singular-values.ts";

const lengthKernel = reduction("length");

function converted(input: Tensor, dtype: DType | null): Tensor {
  if (dtype === null) return input;
  if (!isFloating(dtype)) throw new TypeError(`expected a floating dtype, but got ${dtype}`);
  // A complex input is refused, where converting it would drop half of each element.
  widened(input.dtype);
  return to(input, dtype);
}

function normOfSizes(sizes: Tensor, power: number, dim: Sizes | null, keepdim: boolean): Tensor {
  if (power === Infinity) return amax(sizes, dim, keepdim);
  if (power === -Infinity) return amin(sizes, dim, keepdim);
  if (power === 0) return sum(ne(sizes, 0), dim, keepdim);
  if (power === 1) return sum(sizes, dim, keepdim);
  return pow(sum(pow(sizes, power), dim, keepdim), 1 / power);
}

/**
 * The norm of order `ord` over some dimensions, or over all. An order of ±Infinity gives the largest or smallest
 * absolute value, and 0 counts the elements that are not zero.
 * @example torch.linalg.vectorNorm(torch.tensor([3, -4])) // 5
 * @example torch.linalg.vectorNorm(torch.tensor([[3, -4], [1, 1]]), 1, { dim: 1 }) // [7, 2]
 */
export const vectorNorm = operation("linalg.vectorNorm", {
  parameters: [tensor("x"), optional(real("ord"), 2), DIMS, KEEPDIM, DTYPE],
  derivative: {
    x:
      ({ x, ord, dim, result }) =>
      (gradient): Tensor =>
        normBackward(gradient, x, result, ord, dim),
  },
  run(given, power, dim, keepdim, asked): Tensor {
    const input = converted(given, asked);
    const { dtype } = floatingTypesOf(input);
    if (power === 2)
      return lengthKernel(input, dim, keepdim, { common: exactFloatingType(input.dtype), result: dtype });
    if (power < 0) checkNotEmpty(input, dim);
    return computeAs(dtype, [input], (values) => normOfSizes(abs(values), power, dim, keepdim));
  },
});

/** The norm of the last two dimensions. */
function normOfMatrices(matrices: Tensor, which: Order): Tensor {
  if (which === "fro") return vectorNorm(matrices, 2, [-2, -1]);
  if (which === "nuc") return sum(svdvals(matrices), -1);
  const power = Math.abs(which);
  if (power !== 1 && power !== 2 && power !== Infinity)
    throw new RangeError(
      `expected a matrix norm of order ±1, ±2, ±Infinity, "fro" or "nuc", but got ${which}`,
    );
  const candidates = power === 2 ? svdvals(matrices) : vectorNorm(matrices, 1, power === 1 ? -2 : -1);
  if (candidates.size(-1) > 0) return (which > 0 ? amax : amin)(candidates, -1);
  if (which > 0) return sum(candidates, -1);
  throw new RangeError(`an empty matrix has no norm of order ${which}, but got ${describe(matrices)}`);
}

/**
 * The norm of each matrix: Frobenius (`"fro"`), the sum of the singular values (`"nuc"`), or the largest column sum
 * (1), singular value (2) or row sum (Infinity). A negative order takes the smallest instead.
 * @example torch.linalg.matrixNorm(torch.tensor([[1, -2], [2, 4]])) // 5
 * @example torch.linalg.matrixNorm(torch.tensor([[1, -2], [2, 4]]), 1) // 6
 */
export const matrixNorm = operation("linalg.matrixNorm", {
  parameters: [A, optional(order("ord"), "fro"), optional(wholes("dim"), [-2, -1]), KEEPDIM, DTYPE],
  run(given, which, dim, keepdim, asked): Tensor {
    sidesOf(given);
    if (dim.length !== 2) throw new RangeError(`expected two dimensions, but got ${shapeText(dim)}`);
    const dims = resolveDims(dim, given.ndim);
    const input = converted(given, asked);
    const norms = computeAs(floatingTypesOf(input).dtype, [input], (matrices) =>
      normOfMatrices(movedim(matrices, dims, [-2, -1]), which),
    );
    return keepdim ? reshape(norms, input.sizes.with(dims[0], 1).with(dims[1], 1)) : norms;
  },
});

/**
 * `vectorNorm` over one dimension, or `matrixNorm` over two. With neither `ord` nor `dim`, the Euclidean norm of all
 * the elements.
 * @example torch.linalg.norm(torch.tensor([[3, 4], [5, 12]]), { dim: 1 }) // [5, 13]
 * @example torch.linalg.norm(torch.tensor([[3, 4], [5, 12]]), Infinity) // 17
 */
export const norm = operation("linalg.norm", {
  parameters: [INPUT, optional(order("ord")), DIMS, KEEPDIM, DTYPE],
  run(input, which, dim, keepdim, dtype): Tensor {
    const count = dim?.length ?? input.ndim;
    if (count !== 1 && count !== 2 && (which !== null || dim !== null)) {
      const got = dim ? `the dimensions ${shapeText(dim)}` : describe(input);
      throw new RangeError(`expected one or two dimensions, but got ${got}; use linalg.vectorNorm`);
    }
    if (typeof which === "string" || (which !== null && count === 2))
      return matrixNorm(input, which, dim, keepdim, dtype);
    return vectorNorm(input, which, dim, keepdim, dtype);
  },
});
