// Decides which operators join one pass. Whatever is in doubt is left to run alone, which also gives its errors.
import { isComplex, type DType } from "../../protocol/dtype.ts";
import { isTracked } from "../autograd/recording.ts";
import { tracksWrites } from "../autograd/writes.ts";
import { watcher } from "../declaration/operation.ts";
import { NO_DIMENSIONS, areEqual, broadcastsTo, type Sizes } from "../layout/shape.ts";
import { isSameView, mayOverlap, mayRepeat } from "../layout/strides.ts";
import { kernel } from "../native/call.ts";
import { Tensor, detached } from "../tensor.ts";
import { Deferred } from "./deferred.ts";
import { Program, type Formula, type Term } from "./program.ts";

/** Below this many elements, temporaries stay in cache anyway. */
const FEWEST_ELEMENTS = 4096;

const [ADD, SUB, MUL, DIV, NEG, SQRT] = ["add", "sub", "mul", "div", "neg", "sqrt"].map((name) =>
  kernel("elementwise", name),
);

type Operand = Tensor | Deferred | number;

/** Each must choose the kernel that its operation does. */
const FORMULAS = {
  "+": (left, right) => ({ kernel: ADD, left, right }),
  "-": (left, right) => ({ kernel: SUB, left, right }),
  "*": (left, right) => ({ kernel: MUL, left, right }),
  ".*": (left, right) => ({ kernel: MUL, left, right }),
  "/": (left, right) => ({ kernel: DIV, left, right }),
  "**": (left, right) =>
    right === 2 || right === 0.5 ? { kernel: right === 2 ? MUL : SQRT, left, right: left } : undefined,
  negate: (left) => ({ kernel: NEG, left, right: left }),
} satisfies Record<string, (left: Term, right: Term) => Formula | undefined>;

type Fusible = keyof typeof FORMULAS;

function isLarge(value: unknown): boolean {
  return value instanceof Deferred || (value instanceof Tensor && value.numel() >= FEWEST_ELEMENTS);
}

function isUsable(value: unknown): value is Operand {
  if (!(value instanceof Tensor)) return typeof value === "number" || value instanceof Deferred;
  return value.dtype !== "bool" && value.dtype !== "uint64" && !isComplex(value.dtype) && !isTracked(value);
}

function sizesOf(operand: Operand): Sizes {
  return typeof operand === "number" ? NO_DIMENSIONS : operand.sizes;
}

/** The result's type, where an operand with dimensions makes it float32 or float64. */
function typeOf(operands: Operand[]): DType | undefined {
  const types = operands.map((operand) =>
    typeof operand === "number" || operand.sizes.length === 0 ? undefined : operand.dtype,
  );
  return types.includes("float64") ? "float64" : types.includes("float32") ? "float32" : undefined;
}

function sizesFor(first: Sizes, second: Sizes): Sizes | undefined {
  return broadcastsTo(second, first) ? first : broadcastsTo(first, second) ? second : undefined;
}

/** The operator's result, not yet computed, or undefined if it cannot be part of a pass. */
export function fuse(operator: Fusible, left: unknown, right: unknown): Deferred | undefined {
  if ((!isLarge(left) && !isLarge(right)) || watcher || !isUsable(left) || !isUsable(right)) return undefined;
  const operands = [left, right];
  if (operator === "*" && operands.every((operand) => sizesOf(operand).length > 0)) return undefined;
  const [sizes, dtype] = [sizesFor(sizesOf(left), sizesOf(right)), typeOf(operands)];
  if (!sizes || !dtype) return undefined;

  const joins = (operand: Deferred): boolean =>
    operand.isOpen && operand.dtype === dtype && areEqual(operand.sizes, sizes);
  // Computing one operand computes all that wait, so that comes before any is taken in.
  const ready = operands.map((operand) =>
    operand instanceof Deferred && !joins(operand) ? operand.tensor : operand,
  );
  // A tensor may be given another shape before the pass runs.
  const [first, second] = ready.map((operand): Term => {
    if (operand instanceof Deferred) return operand.isOpen ? operand.formula : operand.tensor;
    return operand instanceof Tensor ? detached(operand) : operand;
  });
  const formula = FORMULAS[operator](first, second);
  if (!formula || !new Program(formula).fits) return undefined;
  for (const operand of ready) if (operand instanceof Deferred) operand.release();
  return new Deferred(formula, sizes, dtype);
}

/** `target op= right` in one pass, if that gives what two would. It says whether it has done so. */
export function fuseInto(operator: Fusible, target: Tensor, right: Deferred): boolean {
  if (!right.isOpen || right.dtype !== target.dtype || !areEqual(right.sizes, target.sizes)) return false;
  if (operator === "*" || tracksWrites(target) || mayRepeat(target)) return false;
  const formula = FORMULAS[operator](target, right.formula);
  const program = formula && new Program(formula);
  if (!program?.fits || program.tensors.some((read) => mayOverlap(read, target) && !isSameView(read, target)))
    return false;
  right.release();
  program.run(target);
  return true;
}

export function settled(value: unknown): unknown {
  return value instanceof Deferred ? value.tensor : value;
}
