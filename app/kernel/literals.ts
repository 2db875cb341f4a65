// Tells the tensor library how a number was written, which decides whether it counts as an integer.
import type { Helpers, Notation } from "../language/helpers.ts";
import { isFloating } from "../protocol/dtype.ts";
import { isOperation } from "../torch/declaration/operation.ts";
import { Tensor } from "../torch/tensor.ts";
import { FloatingLiteral } from "../torch/types/scalar.ts";
import { belongsToLibrary } from "./library.ts";

/** What the library is to get for a literal that meets `partner`. A bigint is an integer beyond doubt, and so may wrap. */
export function marked(value: number, notation: Notation, partner: unknown): unknown {
  if (!Number.isInteger(value) || (partner instanceof Tensor && isFloating(partner.dtype))) return value;
  return notation === "integer" ? BigInt(value) : new FloatingLiteral(value, notation === "point");
}

export const literal: Helpers["literal"] = (recipient, method, value, notation) => {
  const isCallee = method === null;
  if (!isCallee && !(recipient instanceof Tensor) && !belongsToLibrary(recipient)) return value;
  const callee = isCallee ? recipient : (recipient as Record<string, unknown>)[method];
  return isOperation(callee) ? marked(value, notation, recipient) : value;
};
