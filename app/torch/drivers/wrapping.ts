// JavaScript cannot tell 128 from 128.0 once it is in a variable. With an integer tensor the first wraps and the second does
// not, so a plain number is refused wherever the two would differ. An integer literal in a cell arrives as a bigint.
import type { DType } from "../../protocol/dtype.ts";
import { onlyElement } from "../elements/read.ts";
import { Tensor, describe } from "../tensor.ts";
import { CATEGORY, INTEGER, resultType, type Operand } from "../types/promotion.ts";
import { canHold, plainValue, rangeText } from "../types/scalar.ts";
import { reduction } from "./reduction.ts";

const EXTREMES = [reduction("amin"), reduction("amax")];

/** The storages of results that are integers only because a plain number was taken for one. Later steps may not wrap either. */
const guessed = new WeakSet<object>();

const isInDoubt = (operand: Operand): boolean =>
  operand instanceof Tensor ? guessed.has(operand.memory) : typeof operand === "number";

const mayBeInteger = (operand: Operand): boolean =>
  !(operand instanceof Tensor) || CATEGORY[operand.dtype] <= INTEGER;

/** Whether the operands need the check at all. */
export function mayWrap(left: Operand, right: Operand): boolean {
  return mayBeInteger(left) && mayBeInteger(right) && (isInDoubt(left) || isInDoubt(right));
}

function extremesOf(tensor: Tensor, common: DType): (number | bigint)[] {
  if (tensor.numel() === 0) return [];
  return EXTREMES.map((extreme) => onlyElement(extreme(tensor, null, false, { common })) as number | bigint);
}

/** An operation without wrapping. */
export interface Unwrapped {
  /** The exact result for an element and a number. Only a tensor's least and greatest elements are tried. */
  readonly exact: (left: bigint, right: bigint) => bigint;
  /** For two tensors. */
  readonly inFloat64: (operands: Operand[]) => Tensor;
}

/** A declaration's `check`. It gives what is to be done with a new result. */
export function checkNoWrap(
  left: Operand,
  right: Operand,
  { exact, inFloat64 }: Unwrapped,
): ((result: Tensor) => void) | undefined {
  if (!mayWrap(left, right)) return undefined;
  const [tensor, other] = left instanceof Tensor ? [left, right] : [right, left];
  const common = resultType([left, right]);
  if (!(tensor instanceof Tensor) || CATEGORY[common] !== INTEGER) return undefined;
  let results: (number | bigint)[];
  if (other instanceof Tensor) results = extremesOf(inFloat64([left, right]), "float64");
  // A number that does not fit is the operation's own error.
  else if (!canHold(common, plainValue(other))) return undefined;
  else {
    const number = BigInt(plainValue(other));
    results = extremesOf(tensor, common).map((element) =>
      tensor === left ? exact(BigInt(element), number) : exact(number, BigInt(element)),
    );
  }
  if (results.every((result) => canHold(common, result)))
    // An int64 result, such as an index, is too far from wrapping for later checks to be worth their time.
    return common === "int64" ? undefined : (result) => guessed.add(result.memory);
  const cause =
    typeof other === "number"
      ? `with ${other}, a result would wrap in ${rangeText(common)}`
      : `a result would wrap in ${rangeText(common)}, and ${describe(tensor)} has that type only because an earlier number was whole`;
  throw new RangeError(
    `${cause}. Convert the tensor with .float(), or the number with BigInt() to let it wrap`,
  );
}
