// Tells the tensor library how a number was written, which decides whether it counts as an integer.
import type { Helpers, Notation } from "../../../language/helpers.ts";
import { isFloating } from "../../../protocol/dtype.ts";
import { Tensor, isOwnTensor } from "../../../torch/tensor.ts";
import { FloatingLiteral } from "../../../torch/types/scalar.ts";
import { operationOf } from "../library.ts";

/** What the library is to get for a literal that meets `partner`. A bigint is an integer beyond doubt, and so may wrap. */
export function marked(value: number, notation: Notation, partner: unknown): unknown {
  if (!Number.isInteger(value) || (partner instanceof Tensor && isFloating(partner.dtype))) return value;
  return notation === "integer" ? BigInt(value) : new FloatingLiteral(value);
}

export const literal: Helpers["literal"] = (recipient, method, value, notation) => {
  // Beside floats, the commonest case, the notation changes nothing.
  if (isOwnTensor(recipient) && isFloating(recipient.dtype)) return value;
  return operationOf(recipient, method) ? marked(value, notation, recipient) : value;
};

/**
 * What `names == "a"` gives on its way to a mask. To JavaScript it is the boolean, and the library refuses it by this name.
 */
export class ArrayComparison {
  readonly [Symbol.toStringTag] =
    "single boolean from comparing a whole array; use names.map(…), or make it a tensor";

  constructor(private readonly result: unknown) {}

  valueOf(): unknown {
    return this.result;
  }
}

export const maskFor: Helpers["maskFor"] = (recipient, method, value) =>
  value instanceof ArrayComparison && !operationOf(recipient, method) ? value.valueOf() : value;
