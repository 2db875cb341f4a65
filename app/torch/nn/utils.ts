// The operations under `torch.nn.utils`.
import { vectorNorm } from "../algebra/linalg/norms.ts";
import { operation } from "../declaration/operation.ts";
import { flag, kind, optional, real } from "../declaration/parameters.ts";
import { checkParameter } from "../drivers/sampling.ts";
import { asType, filled, onDevice } from "../elements/copy.ts";
import { NO_DIMENSIONS } from "../layout/shape.ts";
import { mul } from "../operations/arithmetic.ts";
import { stack } from "../operations/joining.ts";
import { clamp } from "../operations/rounding.ts";
import { autogradMetaOf, deviceAmong, deviceOf, type Tensor } from "../tensor.ts";
import { defaultFloatingType } from "../types/default-type.ts";
import { computeType } from "../types/promotion.ts";
import { readParameters } from "./support/parameter-lists.ts";

/** Gives the gradients of those that have one. */
const GRADIENTS = kind<Tensor | Iterable<Tensor>, Tensor[]>("a tensor or a list of tensors", (argument) =>
  readParameters("parameters", argument).flatMap((parameter) => autogradMetaOf(parameter)?.grad ?? []),
)("parameters");

/**
 * Scales the parameters' gradients in place, so that the norm of them all as one vector is at most `maxNorm`. It gives
 * the norm from before. With `errorIfNonfinite`, a norm that is NaN or infinite is an error.
 * @example const w = torch.ones(2); w.grad = torch.tensor([3, 4]); [torch.nn.utils.clipGradNorm_([w], 1), w.grad] // [5, [0.6, 0.8]]
 */
export const clipGradNorm_ = operation("clipGradNorm_", {
  parameters: [
    GRADIENTS,
    real("maxNorm"),
    optional(real("normType"), 2),
    optional(flag("errorIfNonfinite"), false),
  ],
  derivative: "none",
  run(given, maxNorm, normType, errorIfNonfinite): Tensor {
    checkParameter("maxNorm", maxNorm, maxNorm >= 0, "at least 0");
    const gradients = [...new Set(given)].filter((gradient) => gradient.numel() > 0);
    if (gradients.length === 0) return filled(NO_DIMENSIONS, 0, defaultFloatingType(), deviceAmong(given));
    // The norm of a half type's gradients may well be beyond its range.
    const norms = gradients.map((gradient) =>
      onDevice(vectorNorm(asType(gradient, computeType(gradient.dtype)), normType), deviceOf(gradients[0])),
    );
    const total = vectorNorm(stack(norms), normType);
    const norm = Number(total);
    if (errorIfNonfinite && !Number.isFinite(norm))
      throw new RangeError(`the norm of the gradients is ${norm}, so they cannot be clipped`);
    const factor = maxNorm / (norm + 1e-6);
    if (!(factor >= 1)) for (const gradient of gradients) mul(gradient, factor, { out: gradient });
    return total;
  },
});

/**
 * Keeps each element of the parameters' gradients between `-clipValue` and `clipValue`, in place.
 * @example const w = torch.ones(2); w.grad = torch.tensor([-3, 0.5]); torch.nn.utils.clipGradValue_(w, 1); w.grad // [-1, 0.5]
 */
export const clipGradValue_ = operation("clipGradValue_", {
  parameters: [GRADIENTS, real("clipValue")],
  derivative: "none",
  run(gradients, clipValue): void {
    checkParameter("clipValue", clipValue, clipValue >= 0, "at least 0");
    for (const gradient of gradients) clamp(gradient, -clipValue, clipValue, { out: gradient });
  },
});
