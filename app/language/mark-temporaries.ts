// Finds the results that go straight from one operator or operation to another. No variable ever holds such a result,
// so the tensor library may fuse it with what follows, or reuse its memory. Whether a call really reaches the library is
// known only when it runs, so helpers ask then.
import type { CallExpression, ExpressionStatement } from "acorn";
import { mayBeTensor, onlyReads } from "./classify.ts";
import { glue } from "./code.ts";
import { recipientOf } from "./find-tuples.ts";
import { helper } from "./helpers.ts";
import type { Lowering } from "./lowering.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

/** Whether a `?.` may skip it, so that wrapping a part of it would cut the chain. */
function isInChain(node: SyntaxNode): boolean {
  for (let link = node; link.type === "CallExpression" || link.type === "MemberExpression";) {
    if (link.optional) return true;
    link = unwrap(link.type === "CallExpression" ? link.callee : link.object);
  }
  return false;
}

/** The name by which it may call the tensor library. */
function operationNameOf(node: SyntaxNode, { operationNames }: Lowering): string | undefined {
  if (node.type !== "CallExpression") return undefined;
  const callee = unwrap(node.callee);
  const name = callee.type === "MemberExpression" && !callee.computed ? callee.property : callee;
  if (name.type !== "Identifier" || !operationNames.has(name.name) || isInChain(node)) return undefined;
  const recipient = recipientOf(callee);
  const isMath = recipient?.type === "Identifier" && recipient.name === "Math";
  const isSpread = node.arguments.some(({ type }) => type === "SpreadElement");
  return recipient && recipient.type !== "Super" && !isMath && !isSpread && mayBeTensor(recipient)
    ? name.name
    : undefined;
}

/** Whether it is a call of the library that changes none of its operands. */
function computes(node: SyntaxNode, lowering: Lowering): boolean {
  return operationNameOf(node, lowering)?.endsWith("_") === false;
}

function mayGiveTemporary(node: SyntaxNode, lowering: Lowering): boolean {
  if (node.type === "UnaryExpression") return node.operator !== "+" && mayBeTensor(node);
  return node.type === "BinaryExpression" ? mayBeTensor(node) : computes(node, lowering);
}

function isHarmless(call: CallExpression, lowering: Lowering): boolean {
  const recipient = recipientOf(call.callee);
  return computes(call, lowering) || (recipient?.type === "Identifier" && recipient.name === "Math");
}

/** Marks those that can be temporaries among the operands of one operator or operation, in their order, and gives them. */
export function markOperands(operands: readonly SyntaxNode[], lowering: Lowering): SyntaxNode[] {
  const marked: SyntaxNode[] = [];
  for (let place = operands.length - 1; place >= 0; place--) {
    const operand = unwrap(operands[place]);
    if (mayGiveTemporary(operand, lowering)) marked.push(operand);
    // An earlier result may wait only while nothing happens that a user could notice.
    if (place > 0 && !onlyReads(operand, (call) => isHarmless(call, lowering))) break;
  }
  for (const operand of marked) lowering.inner.add(operand);
  return marked;
}

/** Arranges for a call's operands to be wrapped when they are lowered. It may take a temporary variable. */
export function markCall(call: CallExpression, lowering: Lowering): void {
  const name = operationNameOf(call, lowering);
  if (name === undefined) return;
  const recipient = recipientOf(call.callee) as SyntaxNode;
  const marked = markOperands([recipient, ...call.arguments], lowering);
  const isInner = lowering.inner.has(call);
  if (marked.length === 0 && !isInner) return;
  const held = lowering.temporary();
  const both = `${held}, ${unwrap(call.callee).type === "Identifier" ? "null" : JSON.stringify(name)}`;
  lowering.wrapLater(recipient, (code) => glue(recipient.start)`(${held} = (${code}))`);
  const passThrough = (through: "temporaryFor" | "innerCall", node: SyntaxNode): void =>
    lowering.wrapLater(node, (code) =>
      node === recipient
        ? glue(node.start)`(${code}, ${helper(through)}(${both}, ${held}))`
        : glue(node.start)`(${helper(through)}(${both}, (${code})))`,
    );
  for (const node of marked) passThrough("temporaryFor", node);
  if (isInner) passThrough("innerCall", call.arguments.at(-1) ?? recipient);
}

/** Only a tensor can be sliced, and it keeps nothing of what is assigned to it. */
export function markAssigned(statement: ExpressionStatement, lowering: Lowering): void {
  const { expression } = statement;
  if (
    statement === lowering.lastStatement ||
    expression.type !== "AssignmentExpression" ||
    expression.operator !== "="
  )
    return;
  const target = unwrap(expression.left);
  const index = target.type === "MemberExpression" ? (target.property as SyntaxNode) : undefined;
  if (
    index?.type === "IndexList" &&
    index.indices.some(({ type }) => type === "Slice" || type === "Ellipsis")
  )
    markOperands([expression.right], lowering);
}
