// What the operators of a cell mean when a tensor stands on either side. Lowered code calls these.
import { isInteger, type DType } from "../protocol/dtype.ts";
import { broadcastShapes } from "../protocol/view-geometry.ts";
import { elementOrTracked, isTracked } from "./autograd/recording.ts";
import { named } from "./declaration/naming.ts";
import { markNextCallInner, watcher, type Declared } from "./declaration/operation.ts";
import { onlyElement } from "./elements/read.ts";
import { fuseOperator } from "./fusion/fuse.ts";
import { tensorBehind, writeIndex } from "./indexing/brackets.ts";
import { areEqual } from "./layout/shape.ts";
import "./methods.ts";
import { kernel } from "./native/addon.ts";
import { isSingleOrDouble, smallResult } from "./native/small.ts";
import * as operations from "./operations/index.ts";
import { Tensor, describe } from "./tensor.ts";
import { canHold, isScalar, plainValue, unmarked } from "./types/scalar.ts";

export { isIndexable, isSliceOrEllipsis, readIndex, tensorBehind, writeIndex } from "./indexing/brackets.ts";
export { ellipsis, slice } from "./indexing/items.ts";
export { isTensor } from "./tensor.ts";

/** `isInner` says that the result goes straight to another operator or operation. */
type Binary = (left: unknown, right: unknown, isInner?: boolean) => unknown;
type Compound = (target: Tensor, right: unknown) => unknown;

const { add, sub, mul, div, remainder, pow, matmul, eq, ne, lt, le, gt, ge } = operations;
const { bitwiseAnd, bitwiseOr, bitwiseXor, bitwiseLeftShift, bitwiseRightShift } = operations;

/** Operations check their arguments themselves, but would read a plain object as options. */
function checked(name: string, right: unknown): unknown {
  if (right instanceof Tensor || isScalar(right)) return right;
  const advice = Array.isArray(right) ? "; make it a tensor with torch.tensor" : "";
  throw new TypeError(`${name}: expected a tensor or a number, but got ${describe(right)}${advice}`);
}

function operator({ name, forms }: Declared): Binary {
  return (left, right, isInner) => {
    checked(name, right);
    if (isInner) markNextCallInner(forms.function);
    return forms.function?.(left, right);
  };
}

/** For an operation that is the kernel of the same name. Plain operands skip the matching of arguments. */
function arithmetic(operation: Declared): Binary {
  const [position, general] = [kernel("elementwise", operation.name), operator(operation)];
  return (left, right, isInner) => {
    if (watcher || isTracked(left) || isTracked(right)) return general(left, right);
    let quick: Tensor | undefined;
    try {
      const first = unmarked(left);
      const second = unmarked(right);
      quick = fuseOperator(position, first, second, isInner === true) ?? smallResult(position, first, second);
    } catch (error) {
      throw named(operation.name, error);
    }
    return quick ?? general(left, right, isInner);
  };
}

function inPlace({ name, forms }: Declared): Compound {
  return (target, right) => forms.inPlace?.call(target, checked(name, right));
}

function hasDimensions(value: unknown): value is Tensor {
  return value instanceof Tensor && value.ndim > 0;
}

const elementProduct = arithmetic(mul);
const matrixProduct = operator(matmul);
const sum = arithmetic(add);

/** Why Torch7's product does not take these, if it does not. */
function refusalOf(left: Tensor, right: Tensor): string | undefined {
  if (left.dtype === "bool" || right.dtype === "bool") return "it takes no bool tensor";
  if (left.sizes.length > 2 || right.sizes.length > left.sizes.length)
    return "it takes 1-d by 1-d, 2-d by 1-d, or 2-d by 2-d; use @ or .matmul() for other ranks";
  const [inner, other] = [left.sizes.at(-1), right.sizes[0]];
  return inner === other ? undefined : `the inner sizes ${inner} and ${other} differ`;
}

/** Whether `left * right` has a value both as Torch7's product and as PyTorch's element-wise one. */
export function isAmbiguousProduct(left: unknown, right: unknown): boolean {
  if (!hasDimensions(left) || !hasDimensions(right)) return false;
  return refusalOf(left, right) === undefined && broadcastShapes(left.sizes, right.sizes) !== undefined;
}

function product(left: unknown, right: unknown, isInner?: boolean): unknown {
  if (!hasDimensions(left) || !hasDimensions(right)) return elementProduct(left, right, isInner);
  const cause = refusalOf(left, right);
  if (cause === undefined) {
    const result = matrixProduct(left, right, isInner) as Tensor;
    return result.ndim === 0 ? elementOrTracked(result) : result;
  }
  throw new RangeError(
    `* is the matrix product, and cannot multiply ${describe(left)} by ${describe(right)}: ${cause}. ` +
      "For the element-wise product, use .*",
  );
}

function atProduct(left: unknown, right: unknown, isInner?: boolean): unknown {
  if (hasDimensions(left) && hasDimensions(right)) return matrixProduct(left, right, isInner);
  throw new TypeError(
    `@ is the matrix product of two tensors with dimensions, but got ${describe(left)} and ${describe(right)}. ` +
      "To scale by a number, use *",
  );
}

function comparison(operation: typeof eq): Binary {
  const compare = operator(operation);
  return (left, right, isInner) => {
    const result = compare(left, right, isInner) as Tensor;
    return result.ndim === 0 ? onlyElement(result) : result;
  };
}

/** A tensor equals nothing that is not a tensor or a number, null included. An array is refused, as `<` refuses it. */
function equality(operation: typeof eq, otherwise: boolean): Binary {
  const compare = comparison(operation);
  const isNumeric = (value: unknown): boolean =>
    value instanceof Tensor || isScalar(value) || Array.isArray(value) || ArrayBuffer.isView(value);
  return (left, right, isInner) =>
    isNumeric(left) && isNumeric(right) ? compare(left, right, isInner) : otherwise;
}

export const binaryOperators = {
  "+": (left, right, isInner) =>
    typeof left === "string" || typeof right === "string"
      ? String(left) + String(right)
      : sum(left, right, isInner),
  "-": arithmetic(sub),
  "*": product,
  ".*": elementProduct,
  "@": atProduct,
  "/": arithmetic(div),
  "%": operator(remainder),
  "**": operator(pow),
  "<": comparison(lt),
  "<=": comparison(le),
  ">": comparison(gt),
  ">=": comparison(ge),
  "==": equality(eq, false),
  "!=": equality(ne, true),
  "&": operator(bitwiseAnd),
  "|": operator(bitwiseOr),
  "^": operator(bitwiseXor),
  "<<": operator(bitwiseLeftShift),
  ">>": operator(bitwiseRightShift),
} satisfies Record<string, Binary>;

const addInPlace = inPlace(add);
const scaleInPlace = inPlace(mul);

/** Each gives back its target when it has worked in place, and otherwise the value to assign. */
export const compoundOperators = {
  "+": (target, right) =>
    typeof right === "string" ? (binaryOperators["+"] as Binary)(target, right) : addInPlace(target, right),
  "-": inPlace(sub),
  "*": (target, right) => (hasDimensions(right) ? product(target, right) : scaleInPlace(target, right)),
  ".*": scaleInPlace,
  "/": inPlace(div),
  "%": inPlace(remainder),
  "**": inPlace(pow),
  "&": inPlace(bitwiseAnd),
  "|": inPlace(bitwiseOr),
  "^": inPlace(bitwiseXor),
  "<<": inPlace(bitwiseLeftShift),
  ">>": inPlace(bitwiseRightShift),
} satisfies Record<string, Compound>;

type Unary = (tensor: Tensor, isInner?: boolean) => unknown;

function prefix({ forms }: Declared): Unary {
  return (tensor, isInner) => {
    if (isInner) markNextCallInner(forms.function);
    return forms.function?.(tensor);
  };
}

export const unaryOperators = {
  "-": prefix(operations.neg),
  "+": (tensor) => (tensor.ndim === 0 ? Number(tensor) : tensor),
  "~": prefix(operations.bitwiseNot),
} satisfies Record<string, Unary>;

export function strictEquals(left: unknown, right: unknown): boolean {
  const [tensor, other] = left instanceof Tensor ? [left, right] : [right, left];
  if (tensor instanceof Tensor && tensor.ndim === 0 && isScalar(other))
    return onlyElement(eq(tensor, plainValue(other))) === true;
  return left === right;
}

export function isTruthy(tensor: Tensor): boolean {
  if (tensor.ndim === 0) return Boolean(onlyElement(tensor));
  if (tensor.dtype !== "bool") return true;
  throw new TypeError(
    `${describe(tensor)} is neither true nor false; use .any() or .all(), or != null to ask whether there is one`,
  );
}

/** An element's new value, where JavaScript's arithmetic gives just what the kernel would. */
function quickUpdate(dtype: DType, symbol: string, current: unknown, right: unknown): number | undefined {
  const operand = isSingleOrDouble(dtype)
    ? unmarked(right)
    : typeof right === "bigint"
      ? Number(right)
      : right;
  if (typeof current !== "number" || typeof operand !== "number" || watcher) return undefined;
  const other = dtype === "float32" ? Math.fround(operand) : operand;
  const sum = symbol === "+" ? current + other : symbol === "-" ? current - other : undefined;
  if (isInteger(dtype) && dtype !== "uint64") {
    const isExact = Number.isSafeInteger(other) && Number.isSafeInteger(sum) && canHold(dtype, other);
    return isExact && canHold(dtype, sum as number) ? sum : undefined;
  }
  const value = sum ?? (symbol === "*" ? current * other : symbol === "/" ? current / other : undefined);
  if (value === undefined || !isSingleOrDouble(dtype)) return undefined;
  return dtype === "float32" ? Math.fround(value) : value;
}

/** `target[indices] op= right`, where `current` is what reading those indices gave. */
export function updateIndex(
  target: unknown,
  indices: readonly unknown[],
  symbol: keyof typeof compoundOperators,
  current: unknown,
  right: unknown,
): unknown {
  const quick = quickUpdate(tensorBehind(target).dtype, symbol, current, right);
  if (quick !== undefined) {
    writeIndex(target, indices, quick);
    return quick;
  }
  // An element is updated as a 0-d tensor of its own type, so that it wraps and rounds as the whole tensor would.
  const selected =
    current instanceof Tensor
      ? current
      : operations.tensor(current as number, { dtype: tensorBehind(target).dtype });
  const result = compoundOperators[symbol](selected, right);
  if (
    symbol === "*" &&
    hasDimensions(right) &&
    !(result instanceof Tensor && areEqual(result.sizes, selected.sizes))
  ) {
    throw new RangeError(
      `*= is the matrix product, and that of ${describe(selected)} and ${describe(right)} does not fit the selection. ` +
        "For the element-wise product, write x[…] = x[…] .* y",
    );
  }
  writeIndex(target, indices, result);
  return current instanceof Tensor || !(result instanceof Tensor) ? result : elementOrTracked(result);
}
