import type { BinaryExpression, CallExpression } from "acorn";
import { ARITHMETIC_OPERATORS, COMPARISON_OPERATORS, type Notation } from "./helpers.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

const tensorOperators = new Set<string>([...ARITHMETIC_OPERATORS, ...COMPARISON_OPERATORS]);

/** A cache. Each operator of a long sum asks about everything to its left, which would take quadratic time. */
const answers = new WeakMap<SyntaxNode, boolean>();

/** False only where the syntax alone rules a tensor out. */
export function mayBeTensor(node: SyntaxNode): boolean {
  let answer = answers.get(node);
  if (answer === undefined) answers.set(node, (answer = examine(unwrap(node))));
  return answer;
}

function examine(node: SyntaxNode): boolean {
  switch (node.type) {
    case "Literal":
    case "TemplateLiteral":
    case "ArrayExpression":
    case "ObjectExpression":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
    case "ClassExpression":
      return false;
    case "UpdateExpression":
      return unwrap(node.argument).type !== "Identifier";
    case "UnaryExpression":
      return "-+~".includes(node.operator) && mayBeTensor(node.argument);
    case "BinaryExpression":
      return !isStrictEquality(node) && mayActOnTensor(node);
    case "LogicalExpression":
      return mayBeTensor(node.left) || mayBeTensor(node.right);
    default:
      return true;
  }
}

export function isMatmul(node: SyntaxNode): boolean {
  return node.type === "BinaryExpression" && (node.operator as string) === "@";
}

function isStrictEquality(node: BinaryExpression): boolean {
  return node.operator === "===" || node.operator === "!==";
}

/** Whether a binary operator could mean something other than it does in JavaScript. */
export function mayActOnTensor(node: BinaryExpression): boolean {
  if (isMatmul(node)) return true;
  if (!tensorOperators.has(node.operator)) return false;
  const operands = [node.left, node.right];
  const isEquality = isStrictEquality(node) || node.operator === "==" || node.operator === "!=";
  if (isEquality && operands.some(isNull)) return false;
  if (isStrictEquality(node) && operands.some(isText)) return false;
  return operands.some(mayBeTensor);
}

function isNull(node: SyntaxNode): boolean {
  const inner = unwrap(node);
  return inner.type === "Literal" && inner.raw === "null";
}

export function isNumber(node: SyntaxNode): boolean {
  const inner = unwrap(node);
  return inner.type === "Literal" && typeof inner.value === "number";
}

export function isComparison(node: SyntaxNode): boolean {
  const inner = unwrap(node);
  return inner.type === "BinaryExpression" && COMPARISON_OPERATORS.some((item) => item === inner.operator);
}

export function isText(node: SyntaxNode): boolean {
  const inner = unwrap(node);
  return inner.type === "TemplateLiteral" || (inner.type === "Literal" && typeof inner.value === "string");
}

/** Whether the value is certainly neither an object nor null. */
export function isPrimitive(node: SyntaxNode): boolean {
  const inner = unwrap(node);
  if (inner.type === "Literal") return !inner.regex && inner.value !== null;
  const isOperation = /^(Unary|Binary|Update)Expression$/.test(inner.type);
  return inner.type === "TemplateLiteral" || (isOperation && !mayBeTensor(inner));
}

/** Undefined unless it is a number that is written in place, with or without a sign, or a choice between two. */
export function notationOf(node: SyntaxNode): Notation | undefined {
  const inner = unwrap(node);
  if (inner.type === "UnaryExpression" && "-+".includes(inner.operator)) return notationOf(inner.argument);
  if (inner.type === "ConditionalExpression") {
    const [first, second] = [inner.consequent, inner.alternate].map(notationOf);
    return first === second ? first : undefined;
  }
  if (inner.type !== "Literal" || typeof inner.value !== "number") return undefined;
  const mark = /^[\d_]*([.e])/i.exec(inner.raw ?? "")?.[1];
  return mark === undefined ? "integer" : mark === "." ? "point" : "exponent";
}

/** Whether evaluating it only reads names, members and slices, does arithmetic, and makes calls that pass the test. */
export function onlyReads(
  node: SyntaxNode | null | undefined,
  isHarmless?: (call: CallExpression) => boolean,
): boolean {
  const inner = node && unwrap(node);
  const all = (...parts: (SyntaxNode | null | undefined)[]): boolean =>
    parts.every((part) => onlyReads(part, isHarmless));
  switch (inner?.type) {
    case undefined:
    case "Identifier":
    case "PrivateIdentifier":
    case "Literal":
    case "ThisExpression":
    case "Ellipsis":
      return true;
    case "MemberExpression":
      return all(inner.object, inner.property);
    case "IndexList":
      return all(...inner.indices);
    case "Slice":
      return all(inner.lower, inner.upper, inner.step);
    case "UnaryExpression":
      return inner.operator !== "delete" && all(inner.argument);
    case "BinaryExpression":
      return all(inner.right, inner.left);
    case "ArrayExpression":
      return inner.elements.every((item) => onlyReads(item, isHarmless));
    case "ObjectExpression":
      return inner.properties.every((item) => item.type === "Property" && all(item.key, item.value));
    case "CallExpression":
      return isHarmless !== undefined && isHarmless(inner) && all(inner.callee, ...inner.arguments);
    default:
      return false;
  }
}
