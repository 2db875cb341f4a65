import { noteCopy, noteRebuilt } from "../../../formats/copies.ts";
import {
  ARITHMETIC_OPERATORS,
  type ArithmeticOperator,
  type BinaryOperator,
  COMPARISON_OPERATORS,
  type ComparisonOperator,
  type Helpers,
  type Operation,
  type UnaryOperator,
} from "../../../language/helpers.ts";
import { torch } from "../../../library/torch.ts";
import { markNextCallInner } from "../../../torch/declaration/operation.ts";
import { retain } from "../../../torch/fusion/fuse.ts";
import { isPublicShape, isSameShape } from "../../../torch/layout/public-shape.ts";
import { notePrivateField } from "../../../torch/nn/modules/internals.ts";
import {
  binaryOperators,
  compoundOperators,
  ellipsis,
  isTensor,
  isTruthy,
  slice,
  strictEquals,
  unaryOperators,
} from "../../../torch/operators.ts";
import { Tensor, isOwnTensor } from "../../../torch/tensor.ts";
import { checkPushed, listed, spread } from "../array-limits/iterables.ts";
import { mendError } from "../errors/reword.ts";
import { belongsToLibrary, operationOf } from "../library.ts";
import { currentRun, flags, poll, resume, safepoint } from "../safepoint.ts";
import { indexHelpers, Reference } from "./index-helpers.ts";
import { ArrayComparison, literal, marked, maskFor } from "./literals.ts";
import { scalarKeyHelpers } from "./scalar-keys.ts";

function areSameShape(left: unknown, right: unknown): boolean {
  return isPublicShape(left) ? isSameShape(right, left) : isPublicShape(right) && isSameShape(left, right);
}

/** JavaScript's own operators, for objects that are not tensors. They take any value, whatever the types say. */
const PLAIN: Record<BinaryOperator, (left: number, right: number) => unknown> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  ".*": (left, right) => left * right,
  "@": (left, right) => binaryOperators["@"](left, right),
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
  "==": (left, right) => left == right || areSameShape(left, right),
  "!=": (left, right) => left != right && !areSameShape(left, right),
  /* eslint-enable eqeqeq */
  "===": (left, right) => left === right || areSameShape(left, right),
  "!==": (left, right) => left !== right && !areSameShape(left, right),
};

function binary(operator: BinaryOperator): Operation {
  const plain = PLAIN[operator] as Operation;
  if (operator === "===" || operator === "!==") {
    const expected = operator === "===";
    return (left, right) =>
      typeof left !== typeof right && (isTensor(left) || isTensor(right))
        ? strictEquals(left, right) === expected
        : plain(left, right);
  }
  const onTensors = binaryOperators[operator];
  return (left, right, notation, isInner) => {
    if (!isTensor(left) && !isTensor(right)) return plain(left, right);
    poll();
    if (!notation) return onTensors(left, right, isInner);
    return typeof left === "number"
      ? onTensors(marked(left, notation, right), right, isInner)
      : onTensors(left, marked(right as number, notation, left), isInner);
  };
}

function masking(operator: ComparisonOperator): Operation {
  const compare = binary(operator);
  return (left, right, notation, isInner) => {
    const result = compare(left, right, notation, isInner);
    const isItemwise = Array.isArray(left)
      ? Object(right) !== right
      : Array.isArray(right) && Object(left) !== left;
    return isItemwise && left != null && right != null ? new ArrayComparison(result) : result;
  };
}

function chained(operator: ComparisonOperator): Operation {
  const plain = PLAIN[operator] as Operation;
  return (left, right) => {
    if (!isTensor(left) && !isTensor(right)) return plain(left, right);
    throw new TypeError(
      "comparisons do not chain: a < x < b compares the result of a < x with b. " +
        "Write (a < x) & (x < b) for a mask, or a < x && x < b for a condition",
    );
  };
}

function compound(operator: ArithmeticOperator): Operation {
  const rebinding = binary(operator);
  const inPlace = compoundOperators[operator];
  return (left, right, notation) => {
    if (!isTensor(left) && !Reference.is(left)) return rebinding(left, right);
    poll();
    const operand = notation ? marked(right as number, notation, isTensor(left) ? left : left.tensor) : right;
    return isTensor(left) ? inPlace(left, operand) : left.update(operator, operand);
  };
}

function unary(operator: UnaryOperator, plain: (operand: number) => number): Helpers["unary"]["-"] {
  const onTensor: (tensor: Tensor, isInner?: boolean) => unknown = unaryOperators[operator];
  return (operand, isInner) => {
    if (!isTensor(operand)) return plain(operand as number);
    poll();
    return onTensor(operand, isInner);
  };
}

function tableOf<Key extends string>(
  keys: readonly Key[],
  make: (key: Key) => Operation,
): Record<Key, Operation> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Operation>;
}

/** Joins lowered code to the tensor library. */
export const helpers: Helpers = {
  binary: tableOf([...ARITHMETIC_OPERATORS, ...COMPARISON_OPERATORS, "@"], binary),
  masking: tableOf(COMPARISON_OPERATORS, masking),
  chained: tableOf(COMPARISON_OPERATORS, chained),
  compound: tableOf(ARITHMETIC_OPERATORS, compound),
  unary: {
    "-": unary("-", (operand) => -operand),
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
  literal,
  maskFor,
  Tensor,
  torch,
  functional: torch.nn.functional,
  innerCall: (recipient, method) => markNextCallInner(operationOf(recipient, method)),
  handOver(recipient, method, value) {
    if (isOwnTensor(value) && value.memory.isTemporary && !operationOf(recipient, method)) retain(value);
  },
  ...scalarKeyHelpers,
  notePrivateField,
  mendError,
  spread,
  checkPushed,
  listed,
  noteCopy,
  noteRebuilt,
  flags,
  safepoint,
  currentRun,
  resume,
};
