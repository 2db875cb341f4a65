import { elementCount } from "../../protocol/view-geometry.ts";
import { differentiable, save } from "../autograd/recording.ts";
import { EVERY_FORM, FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, KEEPDIM, choice, optional, real, tensor, whole } from "../declaration/parameters.ts";
import { computeAs } from "../drivers/precision.ts";
import { DIMS } from "../drivers/reduction.ts";
import { asContiguous } from "../elements/copy.ts";
import { broadcast, positions, resolveDim } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { add, mul, neg, relu, sqrt, sub } from "../operations/arithmetic.ts";
import { where } from "../operations/ternary.ts";
import { gt } from "../operations/comparison.ts";
import { onesLike } from "../operations/creation.ts";
import { div } from "../operations/division.ts";
import { cat } from "../operations/joining.ts";
import { reshape, unsqueeze } from "../operations/reshaping.ts";
import { sum } from "../operations/sums.ts";
import { expand } from "../operations/views.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { floatingType, resultType } from "../types/promotion.ts";
import { matrixNorm, vectorNorm } from "./linalg/norms.ts";
import { matmul } from "./products.ts";
import { normBackward } from "./support/derivatives.ts";
import { batchOf, floatingTypesOf, sidesOf, transposed, order } from "./support/matrices.ts";

const distancesRoutine = entry("distances", "Tensor! output, Tensor first, Tensor second, float p");

const POWER = optional(real("p"), 2);

/**
 * The norm of order `p` of all the elements, or along some dimensions; Euclidean by default. `"nuc"` is the sum of a
 * matrix's singular values.
 * @example torch.tensor([[1, -2], [2, 4]]).norm() // 5
 * @example torch.tensor([[1, -2], [2, 4]]).norm(1, 0) // [3, 6]
 */
export const norm = operation("norm", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(order("p"), "fro"), DIMS, KEEPDIM, DTYPE],
  run: (input, which, dim, keepdim, dtype): Tensor =>
    which === "nuc"
      ? matrixNorm(input, which, dim ?? positions(input.ndim), keepdim, dtype)
      : vectorNorm(input, which === "fro" ? 2 : which, dim, keepdim, dtype),
});

/**
 * The norm of order `p` of `input - other`.
 * @example torch.dist(torch.tensor([1, 1]), torch.tensor([4, 5])) // 5
 */
export const dist = operation("dist", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, tensor("other"), POWER],
  run(input, other, power): Tensor {
    const dtype = floatingType(resultType([input, other]));
    return computeAs(dtype, [input, other], (a, b) => vectorNorm(sub(a, b), power));
  },
});

/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
export const renorm = operation("renorm", {
  forms: EVERY_FORM,
  parameters: [INPUT, real("p"), whole("dim"), real("maxnorm")],
  run(input, power, dim, maxnorm): Tensor {
    if (!(power > 0)) throw new RangeError(`expected p to be positive, but got ${power}`);
    if (!(maxnorm >= 0)) throw new RangeError(`expected maxnorm to be at least 0, but got ${maxnorm}`);
    if (input.ndim < 2) throw new RangeError(`expected at least 2 dimensions, but got ${describe(input)}`);

    const others = positions(input.ndim).toSpliced(resolveDim(dim, input.ndim), 1);
    return computeAs(floatingTypesOf(input).dtype, [input], (slices) => {
      const norms = vectorNorm(slices, power, others, true);
      // PyTorch's margin, which keeps the result just under the limit.
      return mul(slices, where(gt(norms, maxnorm), div(maxnorm, add(norms, 1e-7)), 1));
    });
  },
});

/** |a|² - 2 a·b + |b|² as one matrix product, which is quick but loses digits between points that are close. */
function distancesByProduct(first: Tensor, second: Tensor): Tensor {
  const [a, b] = [first, second].map((points) => sum(mul(points, points), -1, true));
  const left = cat([mul(first, -2), a, onesLike(a)], -1);
  return sqrt(relu(matmul(left, transposed(cat([second, onesLike(b), b], -1)))));
}

function distancesByDifference(first: Tensor, second: Tensor, power: number): Tensor {
  const batch = broadcast(batchOf(first), batchOf(second));
  const [a, b] = [first, second].map((points) =>
    asContiguous(
      reshape(expand(points, [...batch, ...sidesOf(points)]), [elementCount(batch), ...sidesOf(points)]),
    ),
  );
  const sides = [a.sizes[1], b.sizes[1]];
  const output = allocate([elementCount(batch), ...sides], first.dtype, deviceOf(first));
  distancesRoutine(output, a, b, power);
  return reshape(output, [...batch, ...sides]);
}

function recordedDistances(first: Tensor, second: Tensor, power: number): Tensor {
  return differentiable(
    "cdist",
    [first, second],
    () => distancesByDifference(first, second, power),
    (found) => {
      const [a, b, distances] = [first, second, found].map(save);
      return (gradient) => {
        const differences = sub(unsqueeze(a, -2), unsqueeze(b, -3));
        const each = normBackward(gradient as Tensor, differences, distances, power, [-1]);
        return [sum(each, -2), neg(sum(each, -3))];
      };
    },
  );
}

const MODES = [
  "use_mm_for_euclid_dist_if_necessary",
  "use_mm_for_euclid_dist",
  "donot_use_mm_for_euclid_dist",
] as const;
const MOST_POINTS_WITHOUT_PRODUCT = 25;

/**
 * The distance of order `p` from each row of `x1` to each row of `x2`. As in PyTorch, Euclidean distances among more
 * than 25 rows come from a matrix product, which is less exact; `"donot_use_mm_for_euclid_dist"` prevents that.
 * @example torch.cdist(torch.tensor([[0, 0], [3, 0]]), torch.tensor([[3, 4]])) // [[5], [4]]
 */
export const cdist = operation("cdist", {
  parameters: [tensor("x1"), tensor("x2"), POWER, optional(choice("computeMode", MODES), MODES[0])],
  run(x1, x2, power, mode): Tensor {
    const [[rows, length], [otherRows, otherLength]] = [sidesOf(x1), sidesOf(x2)];
    if (length !== otherLength)
      throw new RangeError(`expected rows of one length, but got ${describe(x1)} and ${describe(x2)}`);
    if (!(power >= 0)) throw new RangeError(`expected p to be at least 0, but got ${power}`);

    const many = Math.max(rows, otherRows) > MOST_POINTS_WITHOUT_PRODUCT;
    const byProduct = power === 2 && (mode === MODES[0] ? many : mode === MODES[1]);
    return computeAs(floatingTypesOf(x1, x2).dtype, [x1, x2], (first, second) =>
      byProduct ? distancesByProduct(first, second) : recordedDistances(first, second, power),
    );
  },
});
