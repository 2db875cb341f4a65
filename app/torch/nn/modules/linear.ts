import { optional, whole, wholes } from "../../declaration/parameters.ts";
import { BIAS, PLACEMENT, count } from "./arguments.ts";
import { F } from "./functions.ts";
import { parameterOf, resetAffine, layer, moduleClass } from "./layer.ts";
import { Module, type Output } from "./module.ts";
import { settingsText } from "./printing.ts";

/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
export const Linear = layer("Linear", {
  parameters: [count("inFeatures"), count("outFeatures"), BIAS, ...PLACEMENT],
  create: ({ inFeatures, outFeatures, bias, dtype }) => ({
    weight: parameterOf([outFeatures, inFeatures], dtype),
    bias: bias ? parameterOf([outFeatures], dtype) : null,
  }),
  reset: (self) => resetAffine(self),
  describe: ({ inFeatures, outFeatures, bias }) =>
    settingsText({ inFeatures, outFeatures, bias: bias !== null }),
  forward: ({ weight, bias }, input) => F.linear(input, weight, bias),
});

class IdentityModule extends Module {
  constructor(...ignored: unknown[]);
  constructor() {
    super();
  }

  override forward(input: unknown): Output {
    return input as Output;
  }
}

/** Gives its input back. It takes any settings, so that it can stand in for another layer. */
export const Identity = moduleClass("Identity", IdentityModule);

/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
export const Flatten = layer("Flatten", {
  parameters: [optional(whole("startDim"), 1), optional(whole("endDim"), -1)],
  describe: ({ startDim, endDim }) => settingsText({ startDim, endDim }),
  forward: ({ startDim, endDim }, input) => input.flatten(startDim, endDim),
});

/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
export const Unflatten = layer("Unflatten", {
  parameters: [whole("dim"), wholes("unflattenedSize")],
  describe: ({ dim, unflattenedSize }) => settingsText({ dim, unflattenedSize }),
  forward: ({ dim, unflattenedSize }, input) => input.unflatten(dim, unflattenedSize),
});
