// Finds the results that go straight from one operator or operation to another. No variable ever holds such a result,
// so the tensor library may fuse it with what follows, or reuse its memory. Whether a call really reaches the library is
// known only when it runs, so helpers ask then.
import type { CallExpression, ExpressionStatement } from "acorn";
import { mayBeTensor, onlyReads } from "./classify.ts";
import { glue } from "./code.ts";
import { recipientOf } from "./find-tuples.ts";
import { helper, WRITTEN_AS } from "./helpers.ts";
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

/** How an error names the callee of a call, as V8 would. */
function spelled(node: SyntaxNode, depth = 8): string {
  const inner = unwrap(node);
  if (inner.type === "Identifier") return inner.name;
  if (inner.type === "ThisExpression") return "this";
  if (depth > 0 && inner.type === "CallExpression") return `${spelled(inner.callee, depth - 1)}(...)`;
  const isNamed = depth > 0 && inner.type === "MemberExpression" && !inner.computed;
  return isNamed ? `${spelled(inner.object, depth - 1)}.${spelled(inner.property)}` : "(…)";
}

/** Arranges for a call's operands to be wrapped when they are lowered. It may take a temporary variable. */
export function markCall(call: CallExpression, lowering: Lowering): void {
  const name = operationNameOf(call, lowering);
  if (name === undefined) return;
  const recipient = recipientOf(call.callee) as SyntaxNode;
  const marked = markOperands([recipient, ...call.arguments], lowering);
  const isInner = lowering.inner.has(call);
  if (marked.length === 0 && !isInner) return;
  const [held, value] = [lowering.temporary(), lowering.temporary()];
  const isMethod = unwrap(call.callee).type !== "Identifier";
  const both = `${held}, ${isMethod ? JSON.stringify(name) : "null"}`;
  // The tests stay inline, where V8 keeps type feedback, so plain classes with methods such as `add` lose no speed.
  const isTensor = (variable: string): string => `${variable} instanceof ${helper("Tensor")}`;
  const isLibrary = isMethod
    ? `(${isTensor(held)} || ${held} === ${helper("torch")} || ${held} === ${helper("functional")})`
    : isTensor(value);
  const last = call.arguments.at(-1) ?? recipient;
  for (const node of [recipient, ...call.arguments]) {
    const own = node === recipient ? held : value;
    const steps = [
      marked.includes(unwrap(node)) ? `${isTensor(own)} && ${helper("handOver")}(${both}, ${own}), ` : "",
      isInner && node === last && (isMethod || node !== recipient)
        ? `${isLibrary} && ${helper("innerCall")}(${both}), `
        : "",
    ].join("");
    const label = node === recipient ? `"${WRITTEN_AS}${spelled(node)}", ` : "";
    if (label || steps)
      lowering.wrapLater(node, (code) => glue(node.start)`(${label}${own} = (0, ${code}), ${steps}${own})`);
  }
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
