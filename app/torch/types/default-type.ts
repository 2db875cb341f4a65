import { isFloating, type DType } from "../../protocol/dtype.ts";
import type { Tensor } from "../tensor.ts";

let current: DType = "float64";
let isChosen = false;

export function defaultType(): DType {
  return current;
}

export function setDefaultType(dtype: DType): void {
  current = dtype;
  isChosen = dtype === "float64";
}

/** The type that integers become where a fraction is needed. As in Torch7, the default may be an integer type. */
export function defaultFloatingType(): DType {
  return isFloating(current) ? current : "float64";
}

/** The storages that are float64 because a user said so. A module keeps those as they are when it loads a checkpoint. */
const chosen = new WeakSet<object>();

export function noteChosenType(tensor: Tensor): void {
  if (tensor.dtype === "float64") chosen.add(tensor.memory);
}

export function hasChosenType(tensor: Tensor): boolean {
  return isChosen || chosen.has(tensor.memory);
}
