import { METHOD, operation } from "../declaration/operation.ts";
import { INPUT, optional, tensor } from "../declaration/parameters.ts";
import { GRAPH, INPUTS, accumulate } from "./starting.ts";

/**
 * Adds the derivative of this tensor to the `grad` of each leaf that it was computed from, and frees the graph unless
 * `retainGraph`. A tensor of several elements needs a `gradient` to weigh them. `createGraph` tracks the gradients too.
 * @example const x = torch.tensor([1, 2], { requiresGrad: true }); (x ** 2).sum().backward(); x.grad // [2, 4]
 */
export const backward = operation("backward", {
  forms: METHOD,
  parameters: [INPUT, optional(tensor("gradient")), ...GRAPH, INPUTS],
  derivative: "none",
  run: (input, gradient, retainGraph, createGraph, inputs): undefined =>
    accumulate([input], [gradient], retainGraph, createGraph, inputs),
});
