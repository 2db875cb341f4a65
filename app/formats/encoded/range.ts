import { add, mul } from "../../torch/operations/arithmetic.ts";
import { arange } from "../../torch/operations/sequences.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { computed } from "./lazy.ts";

/** Evenly spaced numbers. They are made from two short ranges, and so take no memory however many they are. */
export function lazyRange(count: number, start: number, step: number, dtype: "int64" | "float64"): Tensor {
  const side = Math.ceil(Math.sqrt(count)) || 1;
  const [firsts, offsets] = [arange(0, side * side, side, dtype), arange(0, side, 1, dtype)];
  const square = computed(() => add(mul(add(viewOf(firsts, [side, 1], [1, 1]), offsets), step), start));
  return viewOf(square, [count], [1]);
}
