// JavaScript cannot tell 128 from 128.0 once it is in a variable. With an integer tensor the first wraps and the second does
// not, so a plain number is refused wherever the two would differ. An integer literal in a cell arrives as a bigint.
import { onlyElement } from "../elements/read.ts";
import { Tensor, describe } from "../tensor.ts";
import { CATEGORY, INTEGER, resultType, type Operand } from "../types/promotion.ts";
import { canHold, rangeText } from "../types/scalar.ts";
import { reduction } from "./reduction.ts";

const EXTREMES = [reduction("amin"), reduction("amax")];

/** `exact` is the operation without wrapping. Its furthest results must come from the furthest elements. */
export function checkNoWrap(
  left: Operand,
  right: Operand,
  exact: (left: bigint, right: bigint) => bigint,
): void {
  const [tensor, number] = left instanceof Tensor ? [left, right] : [right, left];
  if (typeof number !== "number" || !(tensor instanceof Tensor) || CATEGORY[tensor.dtype] > INTEGER) return;
  const common = resultType([left, right]);
  // A number that does not fit is the operation's own error.
  if (CATEGORY[common] !== INTEGER || !canHold(common, number) || tensor.numel() === 0) return;
  for (const extreme of EXTREMES) {
    const element = BigInt(onlyElement(extreme(tensor, null, false, { common })) as number | bigint);
    if (canHold(common, tensor === left ? exact(element, BigInt(number)) : exact(BigInt(number), element)))
      continue;
    throw new RangeError(
      `with ${number}, the element ${element} of ${describe(tensor)} would wrap in ${rangeText(common)}. ` +
        `Convert the tensor with .float(), or pass BigInt(${number}) to let it wrap`,
    );
  }
}
