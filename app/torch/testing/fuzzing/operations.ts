// A case for every declared operation: one of its signatures, in one of its forms, with or without gradients.
import { isFloating } from "../../../protocol/dtype.ts";
import * as linalg from "../../algebra/linalg.ts";
import { torch } from "../../../library/torch.ts";
import * as functional from "../../nn/functional.ts";
import * as init from "../../nn/init.ts";
import * as utils from "../../nn/utils.ts";
import * as operations from "../../operations/index.ts";
import { inner } from "../fusion.ts";
import { Theme, randomArguments } from "./arguments.ts";
import { checkCase, checkFusion } from "./comparison.ts";
import { Draft } from "./drafts.ts";
import { recipeFor } from "./recipes.ts";

/** Their answers are about layout, or are whatever the memory held. */
const UNCOMPARED = /^(empty|newEmpty|view|asStrided|resize|set_|isSetTo|dataPtr)/;

const tracks = (value) => torch.isTensor(value) && value.requiresGrad;

/** A tensor of the same shape and type, which lies in memory as this turn's tensors do. */
function alike({ shape, dtype, device }, layout) {
  const zeros = torch.zeros([...shape, layout === "strided" ? 2 : 1], { dtype, device });
  return zeros.select(-1, -1);
}

/** Each calls an operation with arguments by name, and gives all that may have changed. */
const WAYS = {
  plain: (operation, args) => [operation(args), args],
  inPlace(operation, args) {
    const [[, target], ...rest] = Object.entries(args);
    return [operation.forms.inPlace.call(target, Object.fromEntries(rest)), args];
  },
  out(operation, args, layout) {
    const result = operation(args);
    if (!torch.isTensor(result) || result.numel() > 1e6) return result;
    return operation({ ...args, out: alike(result, layout) });
  },
  gradients(operation, args) {
    const leaves = Object.values(args)
      .flat()
      .filter((value) => torch.isTensor(value) && isFloating(value.dtype));
    for (const leaf of leaves) leaf.requiresGrad_();
    const results = [operation(args)].flat().filter((result) => tracks(result) && result.numel() <= 1e6);
    const weights = results.map(({ shape, dtype, device }) => torch.randint(-2, 3, shape).to(device, dtype));
    return results.length > 0 && torch.autograd.grad(results, leaves, weights, { allowUnused: true });
  },
};

/** Calls it as a user does, on tensors that are themselves deferred. */
function onTemporaries(operation, args) {
  torch.manualSeed(1);
  const temporary = (value) =>
    torch.isTensor(value) && /^b?float\d+$/.test(value.dtype) ? inner(value, "mul", 1) : value;
  return operation.forms.function(
    Object.fromEntries(Object.entries(args).map(([key, value]) => [key, temporary(value)])),
  );
}

function caseOf(name, operation) {
  return (rng, wanted) => {
    const { parameters, forms, receiver } = rng.pick(operation.signatures);
    const theme = new Theme(rng);
    const args = randomArguments(theme, parameters, recipeFor(theme, name));
    const canWrite = forms.includes("inPlace") && !receiver && args[parameters[0].name] instanceof Draft;
    const way =
      wanted ??
      rng.pick([
        "plain",
        "plain",
        "gradients",
        name.endsWith("_") ? "plain" : "out",
        canWrite ? "inPlace" : "plain",
      ]);
    if (!wanted && !UNCOMPARED.test(name) && operation.forms.function && rng.chance(0.2))
      return checkFusion(name, args, (given) => onTemporaries(operation, given));
    const run = (given, layout) => {
      torch.manualSeed(1);
      return WAYS[way](operation, given, layout);
    };
    return checkCase(`${name} (${way})`, args, run, { isCompared: !UNCOMPARED.test(name) });
  };
}

const FAMILIES = {
  "": operations,
  "linalg.": linalg,
  "nn.": functional,
  "nn.init.": init,
  "nn.utils.": utils,
};

/** `cuda` alone is left out, since it needs a GPU. */
export const OPERATION_CASES = Object.entries(FAMILIES).flatMap(([prefix, family]) =>
  Object.entries(family)
    .filter(([name]) => name !== "cuda")
    .map(([name, operation]) => [prefix + name, caseOf(name, operation)]),
);
