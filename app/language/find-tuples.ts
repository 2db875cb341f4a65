import type { Program, SequenceExpression } from "acorn";
import { childrenOf, type SyntaxNode, unwrap, walk } from "./syntax.ts";

/** Expressions that hand their parts on as they are. */
const CONTAINERS = new Set(["ArrayExpression", "ObjectExpression", "IndexList"]);

function tupleIn(node: SyntaxNode): SequenceExpression | undefined {
  const inner = unwrap(node);
  if (inner.type === "SequenceExpression") return inner;
  if (inner.type === "Property") return tupleIn(inner.value);
  if (inner.type === "ConditionalExpression") return firstTuple([inner.consequent, inner.alternate]);
  return CONTAINERS.has(inner.type) ? firstTuple(childrenOf(inner)) : undefined;
}

function firstTuple(nodes: readonly SyntaxNode[]): SequenceExpression | undefined {
  for (const node of nodes) {
    const tuple = tupleIn(node);
    if (tuple) return tuple;
  }
  return undefined;
}

function asArray(source: string, node: SyntaxNode): string {
  const inner = unwrap(node);
  if (inner.type !== "SequenceExpression") return source.slice(node.start, node.end);
  return `[${inner.expressions.map((item) => asArray(source, item)).join(", ")}]`;
}

/** The object of a method, which a check can wrap without changing `this`, or else the function itself. */
export function recipientOf(callee: SyntaxNode): SyntaxNode | undefined {
  const inner = unwrap(callee);
  if (inner.type === "ChainExpression") return undefined;
  return inner.type === "MemberExpression" ? unwrap(inner.object) : inner;
}

/**
 * Whether an item before a comma can only be there for its value. People who use the comma on purpose, for a call's effect,
 * put brackets round it, and Python's `return f(x), h` has none.
 */
function hasNoEffect(node: SyntaxNode, isBracketed: boolean): boolean {
  if (node.type !== "CallExpression") return /^(Identifier|(Member|Binary|Unary)Expression)$/.test(node.type);
  const { callee } = node;
  const name =
    callee.type === "MemberExpression" && callee.property.type === "Identifier" && callee.property.name;
  return name ? !/_$|^(set|pop|shift)$/.test(name) : !isBracketed;
}

/** The value that a statement or a function hands on. */
function resultOf(node: SyntaxNode): SyntaxNode | null | undefined {
  if (node.type === "ReturnStatement") return node.argument;
  if (node.type === "VariableDeclarator") return node.init;
  return node.type === "ArrowFunctionExpression" ? node.body : undefined;
}

/**
 * Python's `(4, 5)` is 5 in JavaScript. This finds each expression that is given such a list, as an argument or
 * an index, with the error to throw if its value turns out to belong to the tensor library. So it does for each item that
 * `return h, c` would drop.
 */
export function findTuples(source: string, program: Program): Map<SyntaxNode, string> {
  const messages = new Map<SyntaxNode, string>();
  const note = (recipient: SyntaxNode | undefined, given: readonly SyntaxNode[], isIndex: boolean): void => {
    const tuple = firstTuple(given);
    if (!tuple || !recipient || recipient.type === "Super") return;
    const array = asArray(source, tuple);
    const advice =
      isIndex && unwrap(given[0]) === tuple
        ? `Index with ${array} for one position in each dimension, or with [${array}] for several in the first`
        : `Write ${array}`;
    const problem = `JavaScript has no tuples, and (${array.slice(1, -1)}) means only its last item`;
    messages.set(recipient, `${problem}. ${advice}`);
  };
  walk(program, (node) => {
    const result = resultOf(node);
    const tuple = result && unwrap(result);
    if (tuple?.type === "SequenceExpression")
      for (const item of tuple.expressions
        .slice(0, -1)
        .map(unwrap)
        .filter((each) => hasNoEffect(each, tuple !== result)))
        note(item, [tuple], false);
    if (node.type === "CallExpression") note(recipientOf(node.callee), node.arguments, false);
    else if (node.type === "NewExpression") note(recipientOf(node.callee), node.arguments, false);
    else if (node.type === "MemberExpression") note(unwrap(node.object), [node.property], true);
  });
  return messages;
}
