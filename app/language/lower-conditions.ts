import type { LogicalExpression } from "acorn";
import { mayBeTensor } from "./classify.ts";
import { type Code, glue } from "./code.ts";
import { helper } from "./helpers.ts";
import { anyIsObject, lowerBinary } from "./lower-operators.ts";
import type { Lowering } from "./lowering.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

export function truthOf(name: string): string {
  return `(${anyIsObject([name])} ? ${helper("isTruthy")}(${name}) : ${name})`;
}

/** Lowers an expression of which only the truth matters. */
export function lowerCondition(node: SyntaxNode, lowering: Lowering): Code | undefined {
  if (!mayBeTensor(node)) return lowering.rewrite(node);
  const inner = unwrap(node);
  if (inner.type === "BinaryExpression") return lowerBinary(inner, lowering, true);
  if (inner.type === "LogicalExpression" && inner.operator !== "??") {
    return glue(
      node.start,
    )`(${lowering.rewriteChildren(inner, () => lowerCondition) ?? lowering.copy(inner)})`;
  }
  const { setup, name } = lowering.hold(node);
  return glue(node.start)`(${setup}${truthOf(name)})`;
}

/** Lowers `&&` and `||` where their value is used. */
export function lowerLogical(node: LogicalExpression, lowering: Lowering): Code | undefined {
  if (node.operator === "??" || !mayBeTensor(node.left)) return lowering.rewriteChildren(node);
  const { setup, name } = lowering.hold(node.left);
  const right = lowering.lower(node.right);
  const [ifTrue, ifFalse] = node.operator === "&&" ? [right, name] : [name, right];
  return glue(lowering.tokenAfter(node.left))`(${setup}${truthOf(name)} ? ${ifTrue} : ${ifFalse})`;
}
