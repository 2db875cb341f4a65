import type { BinaryExpression, UnaryExpression } from "acorn";
import { isComparison, isMatmul, isNumber, mayActOnTensor, mayBeTensor, notationOf } from "./classify.ts";
import { type Code, glue } from "./code.ts";
import { helper, PREFIX, WRAPPING_OPERATORS } from "./helpers.ts";
import type { Lowering } from "./lowering.ts";
import { markOperands } from "./mark-temporaries.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

/**
 * Tests whether any of the variables holds an object. The test and the plain operator stay inline at each
 * site, where V8 keeps type feedback: through a shared function, number loops run 8 to 60 times slower.
 */
export function anyIsObject(names: readonly (string | false)[]): string {
  return names.flatMap((name) => (name ? [`typeof ${name} === "object"`] : [])).join(" || ");
}

/** The last argument of a `binary` or `compound` helper, with its comma. */
export function notationArgument(operator: string, left: SyntaxNode, right: SyntaxNode): string {
  const notation = notationOf(left) ?? notationOf(right);
  const matters = notation === "integer" ? WRAPPING_OPERATORS.includes(operator) : notation !== undefined;
  return matters ? `, "${notation}"` : "";
}

/** Whether two operators in a row are what Python would chain, as in `1 < x < 4`. */
function areChained(first: SyntaxNode, second: BinaryExpression | undefined): boolean {
  if (first.type !== "BinaryExpression" || !second || !isComparison(first) || !isComparison(second))
    return false;
  return /[<>]/.test(first.operator) === /[<>]/.test(second.operator);
}

export function markMask(node: SyntaxNode, lowering: Lowering): void {
  if (isComparison(node)) lowering.masks.add(unwrap(node));
}

/** The operators of `a + b - c`, first to last, as far back as they could act on a tensor. */
function leftSpine(last: BinaryExpression): BinaryExpression[] {
  const spine = [last];
  for (let { left } = last; left.type === "BinaryExpression" && mayActOnTensor(left); left = left.left) {
    spine.push(left);
  }
  return spine.reverse();
}

/** These often have a number on one side and a string or undefined on the other. */
const MIXING_OPERATORS = new Set(["+", "==", "!=", "===", "!=="]);

/**
 * V8 tells a number faster than an object, and reuses the answer in the arithmetic. The helper takes any value, but
 * slowly, so that test is only for an operand that a literal shows to be a likely number, as in `n - 1`.
 */
function needsHelper(node: BinaryExpression, left: string, right: string): string {
  if (!MIXING_OPERATORS.has(node.operator)) {
    if (isNumber(node.right) && !isComparison(node.left)) return `typeof ${left} !== "number"`;
    if (isNumber(node.left) && !isComparison(node.right)) return `typeof ${right} !== "number"`;
  }
  return anyIsObject([mayBeTensor(node.left) && left, mayBeTensor(node.right) && right]);
}

/** Applies one operator to operands that are already held. */
function applyOperator(
  node: BinaryExpression,
  left: string,
  right: string,
  asCondition: boolean,
  table: "binary" | "chained" | "masking",
  isInner: boolean,
): string {
  const operator: string = node.operator;
  const notation = notationArgument(operator, node.left, node.right);
  const call = `${helper(table)}["${operator}"](${left}, ${right}${isInner ? `${notation || ", void 0"}, true` : notation})`;
  const general = asCondition ? `${helper("isTruthy")}(${call})` : call;
  if (isMatmul(node)) return general;
  return `${needsHelper(node, left, right)} ? ${general} : ${left} ${operator === ".*" ? "*" : operator} ${right}`;
}

/** `asCondition` tests the helper's result for truth, so that the plain branch needs no second test. */
export function lowerBinary(
  node: BinaryExpression,
  lowering: Lowering,
  asCondition = false,
): Code | undefined {
  if (!mayActOnTensor(node)) {
    if ((node.operator as string) !== ".*") return lowering.rewriteChildren(node);
    return glue(lowering.tokenAfter(node.left))`${lowering.lower(node.left)} * ${lowering.lower(node.right)}`;
  }
  // A long sum becomes a flat sequence, since each later parser would recurse on nested parentheses.
  const spine = leftSpine(node);
  for (const step of spine) if (mayBeTensor(step)) markOperands([step.left, step.right], lowering);
  for (const { operator, left, right } of spine)
    if (/^[&|^]$|^\.?\*$/.test(operator)) for (const operand of [left, right]) markMask(operand, lowering);
  const first = lowering.hold(spine[0].left);
  const total = spine.length > 1 && !first.name.startsWith(PREFIX) ? lowering.temporary() : first.name;
  const steps = spine.map((step, i) =>
    lowering.lower(step, () => {
      const at = glue(lowering.tokenAfter(step.left));
      const right = lowering.hold(step.right);
      const isChained = areChained(step.left, step) || areChained(step, spine[i + 1]);
      const value = applyOperator(
        step,
        i === 0 ? first.name : total,
        right.name,
        asCondition && step === node,
        isChained ? "chained" : lowering.masks.has(step) ? "masking" : "binary",
        lowering.inner.has(step),
      );
      return step === node ? at`${right.setup}${value}` : at`${right.setup}${total} = ${value}, `;
    }),
  );
  return glue(node.start)`(${first.setup}${steps})`;
}

/** Lowers `-`, `+` and `~`. */
export function lowerUnary(node: UnaryExpression, lowering: Lowering): Code | undefined {
  if (!mayBeTensor(node)) return lowering.rewriteChildren(node);
  // Plus gives its operand back.
  if (node.operator !== "+") markOperands([node.argument], lowering);
  const { setup, name } = lowering.hold(node.argument);
  const general = `${helper("unary")}["${node.operator}"](${name}${lowering.inner.has(node) ? ", true" : ""})`;
  return glue(node.start)`(${setup}${anyIsObject([name])} ? ${general} : ${node.operator}${name})`;
}
