// The functions that start a backward pass.
import { operation } from "../declaration/operation.ts";
import { REFUSED, flag, kind, optional } from "../declaration/parameters.ts";
import { filled } from "../elements/copy.ts";
import { detached, deviceOf, type Tensor } from "../tensor.ts";
import { runBackward } from "./engine.ts";
import type { Edge } from "./graph.ts";
import { edgeOf } from "./recording.ts";
import { GRAPH, INPUTS, accumulate, oneOrMore, passOf, seeds } from "./starting.ts";

/**
 * `backward` for several results in one pass.
 * @example const x = torch.ones(1).requiresGrad_(); torch.autograd.backward([x * 2, x * 3]); x.grad // [5]
 */
export const backward = operation("autograd.backward", {
  parameters: [oneOrMore("tensors"), optional(seeds("gradTensors")), ...GRAPH, INPUTS],
  derivative: "none",
  run: (outputs, gradients, retainGraph, createGraph, inputs): undefined =>
    accumulate(outputs, gradients, retainGraph, createGraph, inputs),
});

/**
 * An array with the gradient of `outputs` for each of `inputs`. No `grad` is touched. An input that has no effect is
 * an error, or null with `allowUnused`, or zeros with `materializeGrads`.
 * @example const x = torch.tensor([3], { requiresGrad: true }); torch.autograd.grad(x ** 2, x)[0] // [6]
 * @example const x = torch.tensor([3], { requiresGrad: true }); const [slope] = torch.autograd.grad(x ** 3, x, { createGraph: true }); torch.autograd.grad(slope, x)[0] // [18]
 */
export const grad = operation("autograd.grad", {
  parameters: [
    oneOrMore("outputs"),
    oneOrMore("inputs"),
    optional(seeds("gradOutputs")),
    ...GRAPH,
    optional(kind<true, true>("true", (argument) => argument === true || REFUSED)("onlyInputs")),
    optional(flag("allowUnused"), false),
    optional(flag("materializeGrads"), false),
  ],
  derivative: "none",
  run(outputs, inputs, gradients, retainGraph, createGraph, _, allowUnused, materialize): Tensor[] {
    const answers = runBackward(passOf(outputs, gradients, retainGraph, createGraph, inputs));
    return inputs.map((input, place) => {
      const sum = answers.get(edgeOf(input) as Edge);
      if (sum) return createGraph ? sum.value : detached(sum.own());
      if (materialize) return filled(input.sizes, 0, input.dtype, deviceOf(input));
      if (allowUnused) return null as never;
      throw new Error(
        `the outputs do not depend on input ${place}; pass { allowUnused: true } to get null for it`,
      );
    });
  },
});
