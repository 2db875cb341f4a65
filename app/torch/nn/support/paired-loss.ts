// Losses that pair each element of the input with one of the target.
import { recording } from "../../autograd/mode.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { optional, tensor } from "../../declaration/parameters.ts";
import { elementwise } from "../../drivers/elementwise.ts";
import { floatingTypeOf, inType } from "../../drivers/precision.ts";
import { broadcastsTo, shapeText } from "../../layout/shape.ts";
import { mul } from "../../operations/arithmetic.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { computeType } from "../../types/promotion.ts";

export const TARGET = tensor("target");
export const WEIGHT = optional(tensor("weight"));

type Slope = (gradient: Tensor, input: Tensor, target: Tensor) => Tensor;
type Loss = (input: Tensor, target: Tensor) => Tensor;

/**
 * The kernel of this name, for two tensors of one type. The input's derivative is the kernel with `Backward` after
 * the name, or `forInput` when that is to be differentiated in turn.
 */
export function lossKernel(step: string, name: string, forInput: Slope, forTarget: Slope): Loss {
  const forward = elementwise(name, { mayRefuse: true });
  const backward = elementwise(`${name}Backward`);
  const inOnePass: Slope = (...operands) => backward(operands, operands[0].dtype);
  return (input, target) =>
    differentiable(
      step,
      [input, target],
      () => forward([input, target], input.dtype),
      (_, needs) => {
        const [x, y] = [save(input), save(target)];
        return (gradient) =>
          [recording ? forInput : inOnePass, forTarget].map((slope, place) =>
            needs[place] ? slope(gradient as Tensor, x, y) : undefined,
          );
      },
    );
}

/** Runs a loss in float32 or float64, for a result of the type that all the tensors promote to. */
export function promoted(input: Tensor, target: Tensor, weights: (Tensor | null)[], loss: Loss): Tensor {
  const dtype = floatingTypeOf(input, target, ...weights);
  const working = computeType(dtype);
  return inType(loss(inType(input, working), inType(target, working)), dtype);
}

export function weighted(losses: Tensor, weight: Tensor | null, name = "weight"): Tensor {
  if (!weight) return losses;
  if (broadcastsTo(weight.sizes, losses.sizes)) return mul(losses, weight);
  throw new RangeError(
    `expected ${name} to broadcast to ${shapeText(losses.sizes)}, but got ${describe(weight)}`,
  );
}
