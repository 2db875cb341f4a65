// Vectors, apart from their lengths.
import { vectorNorm } from "../../algebra/linalg/norms.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, optional, real, tensor, whole, wholes } from "../../declaration/parameters.ts";
import { computeAs, floatingTypeOf } from "../../drivers/precision.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { broadcast, type Sizes } from "../../layout/shape.ts";
import { mul } from "../../operations/arithmetic.ts";
import { div } from "../../operations/division.ts";
import { clamp } from "../../operations/rounding.ts";
import { sum } from "../../operations/sums.ts";
import { broadcastTo } from "../../operations/views.ts";
import type { Tensor } from "../../tensor.ts";

function unit(vectors: Tensor, power: number, dims: Sizes, eps: number): Tensor {
  return div(vectors, clamp(vectorNorm(vectors, power, dims, true), eps));
}

/**
 * Divides by the `p`-norm along `dim`, which is 1 by default, or by `eps` if that is larger.
 * @example torch.nn.functional.normalize(torch.tensor([[3, 4]])) // [[0.6, 0.8]]
 */
export const normalize = operation("normalize", {
  parameters: [INPUT, optional(real("p"), 2), optional(wholes("dim"), [1]), optional(real("eps"), 1e-12)],
  run: (input, p, dim, eps): Tensor =>
    computeAs(floatingTypeOf(input), [input], (vectors) => unit(vectors, p, dim, eps)),
});

/**
 * The cosine of the angle between vectors along `dim`. The two broadcast, and a length counts as at least `eps`.
 * @example torch.nn.functional.cosineSimilarity(torch.tensor([[1, 0], [3, 4]]), torch.tensor([2, 0])) // [1, 0.6]
 */
export const cosineSimilarity = operation("cosineSimilarity", {
  parameters: [tensor("x1"), tensor("x2"), optional(whole("dim"), 1), optional(real("eps"), 1e-8)],
  run(x1, x2, dim, eps): Tensor {
    checkParameter("eps", eps, eps >= 0, "at least 0");
    const sizes = broadcast(x1.sizes, x2.sizes);
    const direction = (vectors: Tensor): Tensor => unit(broadcastTo(vectors, sizes), 2, [dim], eps);
    return computeAs(floatingTypeOf(x1, x2), [x1, x2], (a, b) => sum(mul(direction(a), direction(b)), dim));
  },
});
