// An activation is an ordinary element-wise kernel with a one-pass backward kernel. Under `createGraph` a formula of
// recorded operations takes the place of that, since a kernel cannot be differentiated. Element-wise losses do the
// same.
import { recording } from "../../autograd/mode.ts";
import { differentiable, save, beforeWriting, isTracked } from "../../autograd/recording.ts";
import { tracksWrites } from "../../autograd/writes.ts";
import { deliverInPlace } from "../../declaration/delivery.ts";
import { flag, optional } from "../../declaration/parameters.ts";
import { elementwise } from "../../drivers/elementwise.ts";
import type { Tensor } from "../../tensor.ts";
import { floatingType, widened } from "../../types/promotion.ts";

export const INPLACE = optional(flag("inplace"), false);

/** With `inplace`, the result ends up in the input. `compute` may write straight to the target that it is offered. */
export function perhapsInPlace(
  input: Tensor,
  inplace: boolean,
  compute: (target?: Tensor) => Tensor,
): Tensor {
  if (!inplace) return compute();
  const isRecorded = tracksWrites(input) || isTracked(input);
  return deliverInPlace(input, isRecorded ? beforeWriting(input, compute) : compute(input));
}

type Activation = (input: Tensor, inplace?: boolean, ...constants: number[]) => Tensor;

/**
 * The kernel of this name, whose derivative is the kernel with `Backward` after the name. `composed` is the same
 * derivative in recorded operations, for when that is to be differentiated in turn.
 */
export function activation(
  name: string,
  composed: (gradient: Tensor, input: Tensor, ...constants: number[]) => Tensor,
): Activation {
  const forward = elementwise(name);
  const backward = elementwise(`${name}Backward`);
  return (input, inplace = false, ...constants) => {
    const dtype = floatingType(widened(input.dtype));
    return perhapsInPlace(input, inplace, (target) =>
      differentiable(
        name,
        [input],
        () => forward([input, ...constants], dtype, target),
        () => {
          const saved = save(input);
          return (given) => {
            const gradient = given as Tensor;
            return [
              recording
                ? composed(gradient, saved, ...constants)
                : backward([gradient, saved, ...constants], dtype),
            ];
          };
        },
      ),
    );
  };
}
