import { optional } from "../../declaration/parameters.ts";
import { INPLACE } from "../support/activation.ts";
import { probability } from "./arguments.ts";
import { F } from "./functions.ts";
import { layer } from "./layer.ts";
import { pythonFloat, settingsText } from "./printing.ts";

const PARAMETERS = [optional(probability("p"), 0.5), INPLACE] as const;

const describe = ({ p, inplace }: { p: number; inplace: boolean }): string =>
  settingsText({ p: pythonFloat(p), inplace });

/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
export const Dropout = layer("Dropout", {
  parameters: PARAMETERS,
  describe,
  forward: ({ p, training, inplace }, input) => F.dropout(input, p, training, inplace),
});

/** The same for whole channels. */
export const Dropout2d = layer("Dropout2d", {
  parameters: PARAMETERS,
  describe,
  forward: ({ p, training, inplace }, input) => F.dropout2d(input, p, training, inplace),
});
