// Decides which steps join one pass. While a user's call runs, the drivers of element-wise work and of reductions do
// not compute large results, but defer them. Types, shapes and their errors are still the operation's own. When the call
// returns, its result is computed in one pass with all the steps that led to it.
//
// The lowering knows when a result goes straight to another operation or operator. Such a result is a temporary: it
// stays deferred, and joins that operation's pass. A temporary that has been computed lends its bytes to a later result.
//
// Calls that autograd records, or that a watcher sees, are not fused. A failure inside a pass, such as a lack of memory,
// is reported by its last operation.
import type { Device } from "../../protocol/device.ts";
import { isComplex, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual, type Sizes } from "../layout/shape.ts";
import { mayRepeat } from "../layout/strides.ts";
import { Memory } from "../native/memory.ts";
import { Tensor, detached, deviceOf } from "../tensor.ts";
import type { Operand } from "../types/promotion.ts";
import { plainValue } from "../types/scalar.ts";
import { Deferred, abandonAll, deferredOf, stepOf } from "./deferred.ts";
import { NO_KERNEL, type Fold, type Term } from "./program.ts";

/** A smaller result may lie in a slab, where a temporary costs less than building a program. */
export const FEWEST_IN_EXPRESSION = 257;
/** For a call on its own, which is mostly one step, and so would pay for a program and gain nothing. */
const FEWEST_ALONE = 8192;

/** The fewest elements of a result that is deferred now. */
let fewest = Infinity;
/** Where the user wants the current call's result. */
let wanted: Tensor | undefined;
/** The memories of the results that open calls have deferred. */
const made: Memory[] = [];
let fewestInTests: number | undefined;

/** For tests. Every result with at least so many elements is deferred, so Infinity turns fusion off. */
export function setFewestFused(count: number | undefined): void {
  fewestInTests = count;
}

/** An interrupted cell runs no `finally`, so whoever runs cells calls this before the next one. */
export function leaveFusion(): void {
  fewest = Infinity;
  wanted = undefined;
  made.length = 0;
  abandonAll();
}

/** For work that runs the user's code, whose results outlive the call. */
export function withoutFusion<Result>(body: () => Result): Result {
  const before = fewest;
  fewest = Infinity;
  try {
    return body();
  } finally {
    fewest = before;
  }
}

export function isTemporary(value: unknown): value is Tensor {
  return value instanceof Tensor && value.memory.isTemporary;
}

/** Makes a temporary an ordinary tensor, for code that may keep it. */
export function keep(value: unknown): void {
  if (!isTemporary(value)) return;
  value.memory.isTemporary = false;
  value.memory.settle();
}

function isPending(operand: Operand): boolean {
  return operand instanceof Tensor && operand.memory.pending !== undefined;
}

/** Whether a step on this many elements would be deferred, whatever its operands are. */
export function defersAll(count: number): boolean {
  return count >= fewest;
}

function termOf(operand: Operand, device: Device): Term | undefined {
  if (!(operand instanceof Tensor)) {
    const value = plainValue(operand);
    return typeof value === "number" || Number.isSafeInteger(Number(value)) ? Number(value) : undefined;
  }
  const isHere = deviceOf(operand) === device || (operand.ndim === 0 && deviceOf(operand) === "cpu");
  // A tensor may be given another shape before the pass runs.
  return isHere && !isComplex(operand.dtype) ? detached(operand) : undefined;
}

function noted(deferred: Deferred): Tensor {
  made.push(deferred.memory);
  return deferred.tensor;
}

/** An element-wise kernel's result, not yet computed; or undefined, if the caller is to run the kernel. */
export function deferStep(
  kernel: number,
  computeType: DType,
  operands: readonly Operand[],
  sizes: Sizes,
  dtype: DType,
  device: Device,
  target?: Tensor,
): Tensor | undefined {
  if (fewest === Infinity) return undefined;
  const count = elementCount(sizes);
  const pays = target
    ? target === wanted && target.dtype === dtype && operands.some(isPending)
    : count >= fewest || operands.some(isPending);
  if (!pays || count === 0 || isComplex(dtype)) return undefined;
  const terms: Term[] = [];
  for (const operand of operands) {
    const term = termOf(operand, device);
    if (term === undefined) return undefined;
    terms.push(term);
  }
  if (terms.every((term) => typeof term === "number")) return undefined;
  return noted(new Deferred(kernel, computeType, dtype, sizes, terms, device));
}

export function deferConversion(input: Tensor, dtype: DType): Tensor | undefined {
  return deferStep(NO_KERNEL, dtype, [input], input.sizes, dtype, deviceOf(input));
}

/** The same for a reduction of a deferred result. `sizes` are those of the dimensions that remain. */
export function deferReduction(input: Tensor, fold: Fold, sizes: Sizes, dtype: DType): Tensor | undefined {
  if (fewest === Infinity || !stepOf(input) || deviceOf(input) !== "cpu") return undefined;
  return noted(new Deferred(NO_KERNEL, dtype, dtype, sizes, [detached(input)], "cpu", fold));
}

function computeInto(target: Tensor, source: Tensor): boolean {
  const isPlain = areEqual(target.sizes, source.sizes) && (target.isContiguous() || !mayRepeat(target));
  return isPlain && (stepOf(source)?.computeInto(target) ?? false);
}

/** Writes a temporary to an untracked target without computing it apart. It says whether it has done so. */
export function assignTemporary(target: Tensor, source: unknown): boolean {
  if (!isTemporary(source) || !computeInto(target, source)) return false;
  source.memory.recycle();
  return true;
}

/**
 * Runs an operation, which may keep no tensor but its result, or else must call `keep` and `withoutFusion`. If `isInner`, that
 * result may be a temporary. If it was computed straight into `target`, this gives the target.
 */
export function fuse(
  run: (...values: unknown[]) => unknown,
  values: readonly unknown[],
  target: Tensor | undefined,
  isInner: boolean,
): unknown {
  const [first, births, fewestBefore, wantedBefore] = [made.length, Memory.births, fewest, wanted];
  let [callsBack, takesTemporary] = [false, false];
  keep(target);
  for (const value of values) {
    takesTemporary ||= isTemporary(value);
    callsBack ||= typeof value === "function";
  }
  if (callsBack) values.forEach(keep);
  fewest = callsBack
    ? Infinity
    : (fewestInTests ?? (isInner || takesTemporary ? FEWEST_IN_EXPRESSION : FEWEST_ALONE));
  wanted = target;
  let result: unknown;
  try {
    result = run(...values, target);
  } catch (error) {
    for (const memory of made.splice(first)) deferredOf(memory)?.release();
    for (const value of values) if (isTemporary(value)) deferredOf(value.memory)?.release();
    throw error;
  } finally {
    fewest = fewestBefore;
    wanted = wantedBefore;
  }

  if (takesTemporary) for (const value of values) if (isTemporary(value)) made.push(value.memory);
  if (isInner && fewestInTests !== Infinity && !target && result instanceof Tensor) {
    const { memory } = result;
    const isNew = made.includes(memory, first) || memory.isNewestSince(births);
    // A call that changes a tensor gives that tensor back.
    memory.isTemporary ||= isNew && !values.includes(result);
  }
  return made.length === first ? result : finish(result, made.splice(first), target, isInner);
}

/** `memories` are those of the call's temporary operands and of the results that it has deferred. */
function finish(result: unknown, memories: Memory[], target: Tensor | undefined, isInner: boolean): unknown {
  const own = result instanceof Tensor ? result.memory : undefined;
  const mayHoldAny = !own && typeof result === "object";
  const garbage: Memory[] = [];
  for (const memory of memories) {
    if (memory === own) continue;
    memory.isTemporary = false;
    if (mayHoldAny) {
      memory.settle();
    } else {
      memory.isGarbage = true;
      deferredOf(memory)?.release();
      garbage.push(memory);
    }
  }
  const deferred = own && deferredOf(own);
  if (deferred) deferred.garbage = deferred.garbage?.concat(garbage) ?? garbage;
  else for (const memory of garbage) memory.recycle();
  if (!own || (isInner && own.isTemporary && !target)) return result;

  own.isTemporary = false;
  if (target && deferred && computeInto(target, result as Tensor)) {
    own.recycle();
    return target;
  }
  own.settle();
  return result;
}
