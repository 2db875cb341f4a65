import { REFUSED, kind, real } from "../../declaration/parameters.ts";
import type { Tensor } from "../../tensor.ts";

export type Order = number | "fro" | "nuc";

const readReal = real("order").read;

/** Which norm: a power, or the Frobenius or nuclear norm. */
export const order = kind<Order | Tensor, Order>('a number, "fro" or "nuc"', (argument) => {
  if (argument === "fro" || argument === "nuc") return argument;
  const power = readReal(argument);
  return Number.isNaN(power) ? REFUSED : power;
});
