// A number or a text cannot carry the type that it had in a file, so `torch.save` is told what each shallow copy was
// made from.
import type { ArrayExpression, CallExpression, ObjectExpression, VariableDeclarator } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper } from "./helpers.ts";
import type { Lowering } from "./lowering.ts";
import { isAnonymousFunction, type SyntaxNode, unwrap } from "./syntax.ts";

type Copying = ObjectExpression | ArrayExpression | CallExpression;

/** For `Object.assign(…)`, "assign". */
function objectFunctionOf({ callee }: CallExpression): string | undefined {
  if (callee.type !== "MemberExpression" || callee.computed) return undefined;
  const { object, property } = callee;
  const isOfObject = object.type === "Identifier" && object.name === "Object";
  return isOfObject && property.type === "Identifier" ? property.name : undefined;
}

/** For `Object.entries(source).filter(…).map(…)`, the source. */
function listedBy(list: SyntaxNode | undefined): SyntaxNode[] {
  const call = list && unwrap(list);
  if (call?.type !== "CallExpression" || call.callee.type !== "MemberExpression") return [];
  const name = objectFunctionOf(call);
  return name === "entries" || name === "keys" ? call.arguments.slice(0, 1) : listedBy(call.callee.object);
}

function sourcesOf(node: Copying): SyntaxNode[] {
  if (node.type !== "CallExpression") {
    const parts = node.type === "ObjectExpression" ? node.properties : node.elements;
    return parts.flatMap((part) => (part?.type === "SpreadElement" ? [part.argument] : []));
  }
  const name = objectFunctionOf(node);
  return name === "assign"
    ? node.arguments.slice(1)
    : name === "fromEntries"
      ? listedBy(node.arguments[0])
      : [];
}

/** An anonymous function would take the temporary's name. */
const canHold = (node: SyntaxNode): boolean => node.type !== "SpreadElement" && !isAnonymousFunction(node);

/** The temporary that will have the node's value. */
function holdLater(node: SyntaxNode, lowering: Lowering): string {
  const held = lowering.temporary();
  lowering.wrapLater(node, (code) => glue(node.start)`(${held} = (${code}))`);
  return held;
}

/** `lowerPlainly` gives the node's code apart from this. */
export function lowerCopy(
  node: Copying,
  lowering: Lowering,
  lowerPlainly: () => Code | undefined,
): Code | undefined {
  const sources = sourcesOf(node)
    .filter(canHold)
    .map((source) => holdLater(source, lowering));
  const isRebuilt = node.type === "CallExpression" && objectFunctionOf(node) === "fromEntries";
  const note = helper(isRebuilt ? "noteRebuilt" : "noteCopy");
  return sources.reduce(
    (code, source) => glue(node.start)`(${note}(${code ?? lowering.copy(node)}, ${source}))`,
    lowerPlainly(),
  );
}

/** For `const { left, ...rest } = source`. The note is a further declarator, which declares nothing. */
export function lowerDeclarator(node: VariableDeclarator, lowering: Lowering): Code | undefined {
  const last = node.id.type === "ObjectPattern" ? node.id.properties.at(-1) : undefined;
  if (last?.type !== "RestElement" || !node.init || !canHold(node.init))
    return lowering.rewriteChildren(node);
  const source = holdLater(node.init, lowering);
  const code = lowering.rewriteChildren(node) ?? lowering.copy(node);
  return glue(node.start)`${code}, {} = ${helper("noteCopy")}(${lowering.copy(last.argument)}, ${source})`;
}
