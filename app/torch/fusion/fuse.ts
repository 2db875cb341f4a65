// Decides which operators join one pass. The lowering knows when an operator's result goes straight to another
// operator. For `+`, `-`, `.*`, `/`, negation, scaling, `** 2` and `** 0.5` on untracked float32 or float64, that
// result is a `Deferred` formula. The last operator of the tree then runs it all in one pass, in place for `+=` and its
// kind.
//
// Each step is the kernel that would have run alone, so the bits are the same. Types and shapes are settled at each
// operator, and anything unusual runs alone, which keeps its errors. A result waits only while names, members and
// slices are read. A failure inside the pass, such as a lack of memory, is reported at its last operator.
import type { Device } from "../../protocol/device.ts";
import { isComplex, type DType } from "../../protocol/dtype.ts";
import { isTracked } from "../autograd/recording.ts";
import { isInGraph } from "../autograd/writes.ts";
import { naming } from "../declaration/naming.ts";
import { watcher } from "../declaration/operation.ts";
import { NO_DIMENSIONS, areEqual, broadcastsTo, type Sizes } from "../layout/shape.ts";
import { isSameView, mayOverlap, mayRepeat } from "../layout/strides.ts";
import { kernel } from "../native/addon.ts";
import { Tensor, detached, deviceOf } from "../tensor.ts";
import { Deferred } from "./deferred.ts";
import { Program, fitsOnePass, formulaOf, type Formula, type Term } from "./program.ts";

/** A smaller result may lie in a slab, where a temporary costs less than building a program. */
const FEWEST_ELEMENTS = 257;

const [ADD, SUB, MUL, DIV, NEG, SQRT] = ["add", "sub", "mul", "div", "neg", "sqrt"].map((name) =>
  kernel("elementwise", name),
);

type Operand = Tensor | Deferred | number;

/** Each must choose the kernel that its operation does. */
const FORMULAS = {
  "+": (left, right) => formulaOf(ADD, left, right),
  "-": (left, right) => formulaOf(SUB, left, right),
  "*": (left, right) => formulaOf(MUL, left, right),
  ".*": (left, right) => formulaOf(MUL, left, right),
  "/": (left, right) => formulaOf(DIV, left, right),
  "**": (left, right) =>
    right === 2 || right === 0.5 ? formulaOf(right === 2 ? MUL : SQRT, left, left) : undefined,
  negate: (left) => formulaOf(NEG, left, left),
} satisfies Record<string, (left: Term, right: Term) => Formula | undefined>;

type Fusible = keyof typeof FORMULAS;

/** The operations, for errors. */
const NAMES: Record<Fusible, string> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  ".*": "mul",
  "/": "div",
  "**": "pow",
  negate: "neg",
};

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

function deviceOfOperand(operand: Operand): Device {
  return typeof operand === "number"
    ? "cpu"
    : operand instanceof Deferred
      ? operand.device
      : deviceOf(operand);
}

function decides(operand: Operand, dtype: DType): boolean {
  return typeof operand !== "number" && operand.dtype === dtype && operand.sizes.length > 0;
}

/** The result's type, where an operand with dimensions makes it float32 or float64. */
function typeOf(left: Operand, right: Operand): DType | undefined {
  if (decides(left, "float64") || decides(right, "float64")) return "float64";
  return decides(left, "float32") || decides(right, "float32") ? "float32" : undefined;
}

function termOf(operand: Operand): Term {
  if (operand instanceof Deferred) return operand.isOpen ? operand.formula : operand.tensor;
  // A tensor may be given another shape before the pass runs.
  return typeof operand === "number" ? operand : detached(operand);
}

function settleUnlike(operand: Operand, sizes: Sizes, dtype: DType): void {
  if (operand instanceof Deferred && (operand.dtype !== dtype || !areEqual(operand.sizes, sizes)))
    operand.settle();
}

function sizesFor(first: Sizes, second: Sizes): Sizes | undefined {
  return broadcastsTo(second, first) ? first : broadcastsTo(first, second) ? second : undefined;
}

/** The operator's result, not yet computed, or undefined if it cannot be part of a pass. */
export function fuse(operator: Fusible, left: unknown, right: unknown): Deferred | undefined {
  if ((!isLarge(left) && !isLarge(right)) || watcher || !isUsable(left) || !isUsable(right)) return undefined;
  if (operator === "*" && sizesOf(left).length > 0 && sizesOf(right).length > 0) return undefined;
  const sizes = sizesFor(sizesOf(left), sizesOf(right));
  const dtype = typeOf(left, right);
  if (!sizes || !dtype) return undefined;

  // Computing one operand computes all that wait, so that comes before either is taken in.
  settleUnlike(left, sizes, dtype);
  settleUnlike(right, sizes, dtype);
  const formula = FORMULAS[operator](termOf(left), termOf(right));
  if (!formula || !fitsOnePass(formula)) return undefined;
  if (left instanceof Deferred) left.release();
  if (right instanceof Deferred) right.release();
  const device = deviceOfOperand(left);
  return new Deferred(
    NAMES[operator],
    formula,
    sizes,
    dtype,
    device === "cpu" ? deviceOfOperand(right) : device,
  );
}

/** `target op= right` in one pass, if that gives what two would. It says whether it has done so. */
export function fuseInto(operator: Fusible, target: Tensor, right: Deferred): boolean {
  if (!right.isOpen || right.dtype !== target.dtype || !areEqual(right.sizes, target.sizes)) return false;
  if (operator === "*" || isInGraph(target) || mayRepeat(target)) return false;
  const formula = FORMULAS[operator](target, right.formula);
  const program = formula && new Program(formula);
  if (!program?.fits || program.tensors.some((read) => mayOverlap(read, target) && !isSameView(read, target)))
    return false;
  right.release();
  naming(`${NAMES[operator]}_`, () => program.run(target));
  return true;
}

export function settled(value: unknown): unknown {
  return value instanceof Deferred ? value.tensor : value;
}
