import {
  ARITHMETIC_OPERATORS,
  type ArithmeticOperator,
  type BinaryOperator,
  COMPARISON_OPERATORS,
  FUSIBLE_OPERATORS,
  type FusibleOperator,
  type Helpers,
  isFusible,
  type Operation,
  type UnaryOperator,
} from "../language/helpers.ts";
import { notePrivateField } from "../torch/nn/modules/ledger.ts";
import {
  binaryOperators,
  compoundOperators,
  Deferred,
  ellipsis,
  floating,
  fuse,
  fuseInto,
  settled,
  isTensor,
  isTruthy,
  slice,
  strictEquals,
  unaryOperators,
} from "../torch/operators.ts";
import { indexHelpers, Reference } from "./index-helpers.ts";
import { belongsToLibrary } from "./library.ts";
import { mendError } from "./reword.ts";
import { currentRun, flags, poll, resume, safepoint } from "./safepoint.ts";

/** JavaScript's own operators, for objects that are not tensors. They take any value, whatever the types say. */
const PLAIN: Record<BinaryOperator, (left: number, right: number) => unknown> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  ".*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
  "**": (left, right) => left ** right,
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  /* eslint-disable eqeqeq -- these stand for the user's own loose comparisons */
  "==": (left, right) => left == right,
  "!=": (left, right) => left != right,
  /* eslint-enable eqeqeq */
  "===": (left, right) => left === right,
  "!==": (left, right) => left !== right,
};

function binary(operator: BinaryOperator): Operation {
  const plain = PLAIN[operator] as Operation;
  if (operator === "===" || operator === "!==") {
    const expected = operator === "===";
    return (left, right) =>
      typeof left !== typeof right && (isTensor(left) || isTensor(right))
        ? strictEquals(left, right) === expected
        : (left === right) === expected;
  }
  const onTensors = binaryOperators[operator];
  return (left, right, floatingSide) => {
    if (!isTensor(left) && !isTensor(right)) return plain(left, right);
    poll();
    if (floatingSide === "left") return onTensors(floating(left as number), right);
    return onTensors(left, floatingSide === "right" ? floating(right as number) : right);
  };
}

/** The last operator of a tree runs all those that were put off. */
function outer(operator: BinaryOperator): Operation {
  const alone = binary(operator);
  if (!isFusible(operator)) return alone;
  return (left, right, floatingSide) => {
    if (!(left instanceof Deferred) && !(right instanceof Deferred)) return alone(left, right, floatingSide);
    poll();
    return fuse(operator, left, right)?.tensor ?? alone(settled(left), settled(right), floatingSide);
  };
}

function inner(operator: FusibleOperator): Operation {
  const alone = binary(operator);
  return (left, right, floatingSide) =>
    fuse(operator, left, right)?.wait() ?? alone(settled(left), settled(right), floatingSide);
}

function compound(operator: ArithmeticOperator): Operation {
  const rebinding = outer(operator);
  const inPlace = compoundOperators[operator];
  return (left, right, floatingSide) => {
    if (!isTensor(left) && !Reference.is(left)) return rebinding(left, right);
    poll();
    if (right instanceof Deferred && isFusible(operator) && isTensor(left) && fuseInto(operator, left, right))
      return left;
    const operand = floatingSide ? floating(right as number) : settled(right);
    return isTensor(left) ? inPlace(left, operand) : left.update(operator, operand);
  };
}

function unary(operator: UnaryOperator, plain: (operand: number) => number): (operand: unknown) => unknown {
  return (operand) => {
    if (!isTensor(operand)) return plain(operand as number);
    poll();
    return unaryOperators[operator](operand);
  };
}

const negate = unary("-", (operand) => -operand);

function tableOf<Key extends string>(
  keys: readonly Key[],
  make: (key: Key) => Operation,
): Record<Key, Operation> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Operation>;
}

/** Joins lowered code to the tensor library. */
export const helpers: Helpers = {
  binary: tableOf([...ARITHMETIC_OPERATORS, ...COMPARISON_OPERATORS], outer),
  inner: {
    ...tableOf(FUSIBLE_OPERATORS, inner),
    negate: (operand) => fuse("negate", operand, 0)?.wait() ?? negate(settled(operand)),
  },
  compound: tableOf(ARITHMETIC_OPERATORS, compound),
  unary: {
    "-": (operand) =>
      operand instanceof Deferred
        ? (fuse("negate", operand, 0)?.tensor ?? negate(operand.tensor))
        : negate(operand),
    "+": unary("+", (operand) => +operand),
    "~": unary("~", (operand) => ~operand),
  },
  isSameTensor: (before, after) => before === after && isTensor(before),
  isTruthy: (value) => (isTensor(value) ? isTruthy(value) : Boolean(value)),
  math: {
    ...Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, Reflect.get(Math, name)])),
    Math,
  },
  slice,
  ellipsis,
  ...indexHelpers,
  isStoredGlobal: (name) => "value" in (Object.getOwnPropertyDescriptor(globalThis, name) ?? {}),
  bind: (method, receiver) =>
    typeof method === "function"
      ? (...items: unknown[]): unknown => Reflect.apply(method, receiver, items)
      : method,
  refuseTuple: (recipient, message) => {
    if (belongsToLibrary(recipient)) throw new TypeError(message);
    return recipient;
  },
  notePrivateField,
  mendError,
  flags,
  safepoint,
  currentRun,
  resume,
};
