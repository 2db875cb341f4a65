// How a loss is reduced to one number.
import { choice, flag, optional } from "../../declaration/parameters.ts";
import { mean, sum } from "../../operations/sums.ts";
import type { Tensor } from "../../tensor.ts";

export type Reduction = "none" | "mean" | "sum";

export const REDUCTION = optional(choice("reduction", ["none", "mean", "sum"]), "mean");

// PyTorch's older way to choose a reduction, which holds places among the parameters.
export const SIZE_AVERAGE = optional(flag("sizeAverage"));
export const REDUCE = optional(flag("reduce"));

export function chosen<Word>(
  sizeAverage: boolean | null,
  reduce: boolean | null,
  reduction: Word,
): Word | Reduction {
  if (sizeAverage === null && reduce === null) return reduction;
  return reduce === false ? "none" : sizeAverage === false ? "sum" : "mean";
}

export function reduced(losses: Tensor, reduction: Reduction): Tensor {
  return reduction === "none" ? losses : reduction === "sum" ? sum(losses) : mean(losses);
}
