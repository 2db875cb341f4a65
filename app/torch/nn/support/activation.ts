import { recording } from "../../autograd/mode.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { elementwise } from "../../drivers/elementwise.ts";
import type { Tensor } from "../../tensor.ts";
import { floatingType, widened } from "../../types/promotion.ts";
import { perhapsInPlace } from "./in-place.ts";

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
