// V8 ends the process when syntax makes an array too long. Built-ins are guarded where they are defined, except
// `push`, which would then no longer be compiled into its caller.
import type { ExpressionStatement, ObjectExpression, SpreadElement } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper } from "./helpers.ts";
import type { Lowering, Rule } from "./lowering.ts";
import { contains, type SyntaxNode, unwrap } from "./syntax.ts";

/** An array that grows an item at a time is full at this length, and its next size is past V8's largest. */
export const MAX_GROWN_LENGTH = 112_813_858;

const MOST_QUOTED_CHARACTERS = 40;
const READS_ONLY = new Set([
  "Identifier",
  "PrivateIdentifier",
  "ThisExpression",
  "MemberExpression",
  "Literal",
]);

export function guardSpread(node: SpreadElement, lowering: Lowering): Code {
  const { start, end } = node.argument;
  const written = lowering.source.slice(start, end);
  const text = written.length > MOST_QUOTED_CHARACTERS || written.includes("\n") ? "(…)" : written;
  return glue(start)`...${helper("spread")}(${lowering.lower(node.argument)}, ${JSON.stringify(text)})`;
}

/** An object's spread copies properties, and iterates nothing. */
export function lowerObject(node: ObjectExpression, lowering: Lowering): Code | undefined {
  const keepSpread: Rule = (child) => lowering.rewriteChildren(child);
  return lowering.rewriteChildren(node, (child) => child.type === "SpreadElement" && keepSpread);
}

function pushReceiver(call: SyntaxNode): SyntaxNode | undefined {
  if (call.type !== "CallExpression" || call.callee.type !== "MemberExpression") return undefined;
  const { object, property, computed } = call.callee;
  const isPush = !computed && property.type === "Identifier" && property.name === "push";
  // The receiver is evaluated a second time, though only after a push that returned exactly the greatest length.
  return isPush && !contains(unwrap(object), (part) => !READS_ONLY.has(part.type)) ? object : undefined;
}

/** Node 20's `push` is fatal where later ones throw. A statement that runs once may be a cell's result, and stays. */
export function guardPush(node: ExpressionStatement, lowering: Lowering): Code | undefined {
  const receiver = lowering.isRunOnce ? undefined : pushReceiver(node.expression);
  if (!receiver) return lowering.rewriteChildren(node);
  const check = (call: SyntaxNode): Code =>
    glue(
      call.start,
    )`${lowering.lower(call)} === ${String(MAX_GROWN_LENGTH)} && ${helper("checkPushed")}(${lowering.lower(receiver)})`;
  return lowering.rewriteChildren(node, () => check);
}
