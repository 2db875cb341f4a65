// Zeroing at random, with the default generator.
import type { Backward } from "../../autograd/graph.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, flag, optional, real } from "../../declaration/parameters.ts";
import { elementwise } from "../../drivers/elementwise.ts";
import { floatingTypeOf } from "../../drivers/precision.ts";
import { checkParameter, drawUniform } from "../../drivers/sampling.ts";
import type { Sizes } from "../../layout/shape.ts";
import { defaultGenerator } from "../../random/generator.ts";
import { describe, deviceOf, type Tensor } from "../../tensor.ts";
import { INPLACE, perhapsInPlace } from "../support/activation.ts";

const PARAMETERS = [INPUT, optional(real("p"), 0.5), optional(flag("training"), true), INPLACE] as const;

const dropoutKernel = elementwise("dropout");

/** It is its own derivative. */
function thinned(input: Tensor, draws: Tensor, kept: number, target?: Tensor): Tensor {
  return differentiable(
    "dropout",
    [input],
    () => dropoutKernel([input, draws, kept], floatingTypeOf(input), target),
    () => derivative(save(draws), kept),
  );
}

function derivative(draws: Tensor, kept: number): Backward {
  return (gradient) => [thinned(gradient as Tensor, draws, kept)];
}

/** There is one draw for each element of `sizes`, which broadcasts to the input. */
function dropped(input: Tensor, sizes: Sizes, p: number, training: boolean, inplace: boolean): Tensor {
  checkParameter("p", p, p >= 0 && p <= 1, "from 0 to 1");
  if (!training || p === 0) return input;
  return perhapsInPlace(input, inplace, (target) =>
    thinned(input, drawUniform(sizes, "float32", deviceOf(input), defaultGenerator), 1 - p, target),
  );
}

/**
 * Zeroes each element with probability `p`, and divides the others by `1 - p`. Unless `training`, it gives the input.
 * @example torch.nn.functional.dropout(torch.ones(1000)).unique() // [0, 2]
 */
export const dropout = operation("dropout", {
  parameters: PARAMETERS,
  run: (input, p, training, inplace): Tensor => dropped(input, input.sizes, p, training, inplace),
});

/**
 * `dropout` of whole channels of `[samples, channels, ...]`.
 * @example torch.nn.functional.dropout2d(torch.ones(1, 100, 2, 2)).sum([2, 3]).unique() // [0, 8]
 */
export const dropout2d = operation("dropout2d", {
  parameters: PARAMETERS,
  run(input, p, training, inplace): Tensor {
    if (input.ndim < 2)
      throw new RangeError(`expected input to be [samples, channels, ...], but got ${describe(input)}`);
    return dropped(
      input,
      input.sizes.map((size, dim) => (dim < 2 ? size : 1)),
      p,
      training,
      inplace,
    );
  },
});
