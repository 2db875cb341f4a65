// Decides which steps join one pass. While a user's call runs, the drivers of element-wise work and of reductions do
// not compute large results, but defer them. Types, shapes and their errors are still the operation's own. When the call
// returns, its result is computed in one pass with all the steps that led to it.
//
// The lowering knows when a result goes straight to another operation or operator. Such a result is a temporary: it
// stays deferred, and joins that operation's pass. A temporary that has been computed lends its bytes to a later result.
//
// So a memory goes one way through these states:
//
//   deferred    It has no bytes yet. Any native call computes it first.
//   temporary   It is between two calls, computed or not. `retain` ends this, for code that may keep it.
//   garbage     A call has taken it, and only that call's deferred result may still read it.
//   recycled    Its bytes have gone to another result. To read it is an error.
//
// Calls that autograd records, or that a watcher sees, are not fused. A failure inside a pass, such as a lack of memory,
// is reported by its last operation.
import type { Device } from "../../protocol/device.ts";
import { isComplex, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { transferInto } from "../elements/copy.ts";
import { areEqual, checkSizes, contiguousStrides, type Sizes } from "../layout/shape.ts";
import { hasPlainStrides, mayRepeat } from "../layout/strides.ts";
import { runDue } from "../native/call.ts";
import { Memory } from "../native/memory.ts";
import { isSingleOrDouble } from "../native/small.ts";
import { Tensor, detached, deviceOf, isTensor } from "../tensor.ts";
import type { Operand } from "../types/promotion.ts";
import { FloatingLiteral, plainValue } from "../types/scalar.ts";
import { Deferred, abandonAll, deferredOf, stepOf } from "./deferred.ts";
import { NO_KERNEL, type Fold, type Term } from "./program.ts";

/** A smaller result may lie in a slab, where a temporary costs less than building a program. */
const FEWEST_IN_EXPRESSION = 257;
/** For a call on its own, which is mostly one step, and so would pay for a program and gain nothing. */
const FEWEST_ALONE = 8192;

/** The fewest elements of a result that is deferred now. */
let fewest = Infinity;
/** Where the user wants the current call's result. */
let wanted: Tensor | undefined;
/** A stack of the memories that open calls have deferred. It keeps its length, which is quicker than growing it again. */
const made: (Memory | undefined)[] = [];
let madeCount = 0;
/** Where those of the innermost call start. */
let firstMade = 0;
let fewestInTests: number | undefined;

/** For tests. Every result with at least so many elements is deferred, so Infinity turns fusion off. */
export function setFewestFused(count: number | undefined): void {
  fewestInTests = count;
}

/** An interrupted cell runs no `finally`, so whoever runs cells calls this before the next one. */
export function leaveFusion(): void {
  fewest = Infinity;
  wanted = undefined;
  made.length = madeCount = firstMade = 0;
  abandonAll();
}

/** For work that may keep its operands, or run the user's code. Its results outlive any call that is open. */
export function withoutFusion<Result>(operands: readonly unknown[], body: () => Result): Result {
  operands.forEach(retain);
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
export function retain(value: unknown): void {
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

/** A tensor may be given another shape before the pass runs, unless nobody can reach it. */
function snapshotOf(tensor: Tensor): Tensor {
  return tensor.memory.isTemporary ? tensor : detached(tensor);
}

function termOf(operand: Operand, device: Device): Term | undefined {
  if (typeof operand === "number") return operand;
  if (!(operand instanceof Tensor)) {
    const value = plainValue(operand);
    return typeof value === "number" || Number.isSafeInteger(Number(value)) ? Number(value) : undefined;
  }
  const isHere = deviceOf(operand) === device || (operand.ndim === 0 && deviceOf(operand) === "cpu");
  return isHere && !isComplex(operand.dtype) ? snapshotOf(operand) : undefined;
}

function noted(deferred: Deferred): Tensor {
  // Those that have been computed are left to the collector, or an operation that loops would hold them all.
  while (madeCount > firstMade && !made[madeCount - 1]?.pending) takeMade();
  made[madeCount++] = deferred.memory;
  return deferred.wait();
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
  const terms = new Array<Term>(operands.length);
  let hasTensor = false;
  for (let place = 0; place < operands.length; place++) {
    const term = termOf(operands[place], device);
    if (term === undefined) return undefined;
    terms[place] = term;
    hasTensor ||= typeof term !== "number";
  }
  if (!hasTensor) return undefined;
  checkSizes(sizes);
  return noted(new Deferred(kernel, computeType, dtype, sizes, contiguousStrides(sizes), terms, device));
}

function isLike(operand: unknown, { dtype, sizes, memory }: Tensor): operand is Term {
  if (typeof operand === "number") return true;
  return (
    operand instanceof Tensor &&
    operand.dtype === dtype &&
    deviceOf(operand) === memory.device &&
    areEqual(operand.sizes, sizes)
  );
}

/**
 * A shortcut for the commonest steps, which skips the matching of arguments. It gives the result of a kernel that keeps its
 * type, if the operands are numbers and untracked float32 or float64 tensors of one shape, and the step is not alone.
 */
export function fuseOperator(
  kernel: number,
  left: unknown,
  right: unknown,
  isInner: boolean,
): Tensor | undefined {
  const model = left instanceof Tensor ? left : right;
  if (!(model instanceof Tensor) || !isSingleOrDouble(model.dtype)) return undefined;
  if (!(isInner || isTemporary(left) || isTemporary(right)) || !isLike(left, model) || !isLike(right, model))
    return undefined;
  const { dtype, sizes, strides, memory } = model;
  if (elementCount(sizes) < (fewestInTests ?? FEWEST_IN_EXPRESSION)) return undefined;
  const first = typeof left === "number" ? left : snapshotOf(left);
  const second = typeof right === "number" ? right : snapshotOf(right);
  const step = new Deferred(
    kernel,
    dtype,
    dtype,
    sizes,
    hasPlainStrides(model) ? strides : contiguousStrides(sizes),
    [first, second],
    memory.device,
  );
  if (isTemporary(first)) step.consume(first.memory);
  if (isTemporary(second)) step.consume(second.memory);
  const result = step.wait();
  if (isInner) step.memory.isTemporary = true;
  else step.memory.settle();
  return result;
}

export function deferConversion(input: Tensor, dtype: DType): Tensor | undefined {
  return deferStep(NO_KERNEL, dtype, [input], input.sizes, dtype, deviceOf(input));
}

/** The same for a reduction of a deferred result. `sizes` are those of the dimensions that remain. */
export function deferReduction(input: Tensor, fold: Fold, sizes: Sizes, dtype: DType): Tensor | undefined {
  if (fewest === Infinity || !stepOf(input) || deviceOf(input) !== "cpu") return undefined;
  return noted(
    new Deferred(NO_KERNEL, dtype, dtype, sizes, contiguousStrides(sizes), [snapshotOf(input)], "cpu", fold),
  );
}

function computeInto(target: Tensor, source: Tensor): boolean {
  const isPlain = target.isContiguous() || !mayRepeat(target);
  return isPlain && (stepOf(source)?.computeInto(target) ?? false);
}

/** Writes a temporary to an untracked target of its shape, and then lets go of it. It says whether it has done so. */
export function assignTemporary(target: Tensor, source: unknown): boolean {
  if (!isTemporary(source) || !areEqual(target.sizes, source.sizes)) return false;
  if (!computeInto(target, source)) transferInto(target, source);
  source.memory.isTemporary = false;
  source.memory.recycle();
  return true;
}

/** Whether reading it could run the user's code, as a callback, an iterable or a getter would. */
function mayCallBack(value: unknown): boolean {
  if (typeof value !== "object") return typeof value === "function";
  if (value === null || value instanceof Tensor || value instanceof FloatingLiteral) return false;
  return !Array.isArray(value) || value.some((item) => Array.isArray(item) || mayCallBack(item));
}

export type Run = (...values: unknown[]) => unknown;

/** `run(...values, target)`, without the array that V8 would build for that. */
export function callWith(run: Run, values: readonly unknown[], target: Tensor | undefined): unknown {
  if (values.length === 1) return run(values[0], target);
  if (values.length === 2) return run(values[0], values[1], target);
  if (values.length === 3) return run(values[0], values[1], values[2], target);
  if (values.length === 4) return run(values[0], values[1], values[2], values[3], target);
  return run(...values, target);
}

export function callUnfused(run: Run, values: readonly unknown[], target: Tensor | undefined): unknown {
  return withoutFusion(values, () => callWith(run, values, target));
}

/**
 * Runs an operation, which may keep no tensor but its result unless it does so `withoutFusion`. If `isInner`, that result
 * may be a temporary. If it was computed straight into `target`, this gives the target.
 */
export function fuse(
  run: Run,
  values: readonly unknown[],
  target: Tensor | undefined,
  isInner: boolean,
): unknown {
  if (!values.some(isTensor) || values.some(mayCallBack)) return callUnfused(run, values, target);
  const { births } = Memory;
  const fewestBefore = fewest;
  const wantedBefore = wanted;
  const firstBefore = firstMade;
  const first = (firstMade = madeCount);
  retain(target);
  const takesTemporary = values.some(isTemporary);
  fewest = fewestInTests ?? (isInner || takesTemporary ? FEWEST_IN_EXPRESSION : FEWEST_ALONE);
  wanted = target;
  let result: unknown;
  try {
    result = callWith(run, values, target);
  } catch (error) {
    noteTemporaries(values);
    while (madeCount > first) deferredOf(takeMade())?.release();
    throw error;
  } finally {
    fewest = fewestBefore;
    wanted = wantedBefore;
    firstMade = firstBefore;
  }

  const mayStay = isInner && fewestInTests !== Infinity && !target;
  // A call that changes a tensor gives that tensor back.
  if (mayStay && result instanceof Tensor && !values.includes(result))
    result.memory.isTemporary ||=
      (madeCount > first && deferredOf(result.memory) !== undefined) || result.memory.isNewestSince(births);
  if (takesTemporary) noteTemporaries(values);
  return madeCount === first ? result : finish(result, first, target, mayStay);
}

/** Runs a composition of operations in as few passes as can be. */
export function fused(compose: (input: Tensor) => Tensor, input: Tensor): Tensor {
  // The caller goes on using it.
  retain(input);
  return fuse(compose as () => Tensor, [input], undefined, false) as Tensor;
}

/**
 * Runs a composition of operations, and hands its last step to `use` with none of them computed. If the result is no
 * such step, it is given as it is.
 */
export function withLastStep(compose: () => Tensor, use: (step: Deferred) => Tensor): Tensor {
  const [fewestBefore, wantedBefore, firstBefore] = [fewest, wanted, firstMade];
  const first = (firstMade = madeCount);
  [fewest, wanted] = [1, undefined];
  try {
    const result = compose();
    const step = stepOf(result);
    if (step) return use(step);
    result.memory.settle();
    return result;
  } finally {
    [fewest, wanted, firstMade] = [fewestBefore, wantedBefore, firstBefore];
    while (madeCount > first) deferredOf(takeMade())?.release();
  }
}

/** Disposes of a call's temporary operands and deferred steps, and computes its result unless that stays a temporary. */
function finish(result: unknown, first: number, target: Tensor | undefined, mayStay: boolean): unknown {
  const own = result instanceof Tensor ? result.memory : undefined;
  const deferred = own && deferredOf(own);
  while (madeCount > first) {
    const memory = takeMade();
    if (memory === own) continue;
    if (deferred) deferred.consume(memory);
    else letGo(memory, !own && typeof result === "object");
  }
  if (!own || (mayStay && own.isTemporary)) return result;
  own.isTemporary = false;
  if (target && deferred && computeInto(target, result as Tensor)) {
    own.recycle();
    return target;
  }
  own.settle();
  return result;
}

function noteTemporaries(values: readonly unknown[]): void {
  for (let place = 0; place < values.length; place++) {
    const value = values[place];
    if (isTemporary(value)) made[madeCount++] = value.memory;
  }
}

function takeMade(): Memory {
  const memory = made[--madeCount] as Memory;
  made[madeCount] = undefined;
  return memory;
}

/** A result that is neither a tensor nor a primitive, such as an array of views, `mayHold` any of the call's memories. */
function letGo(memory: Memory, mayHold: boolean): void {
  memory.isTemporary = false;
  if (!mayHold) return memory.recycle();
  // Oldest first, so that no step is run twice.
  runDue();
  memory.settle();
}
