// The two ways to write an ambiguous `*` so that it says which product it is.
import type { ProductRewrites } from "../protocol/kernel.ts";
import { onlyReads } from "./classify.ts";
import { parse } from "./parse.ts";
import { nextTokenStart, nodesAt, unwrap } from "./syntax.ts";

/** Undefined unless a `*` or a `*=` starts at the offset. */
export function rewriteProduct(source: string, offset: number): ProductRewrites | undefined {
  const node = nodesAt(parse(source), offset).at(-1);
  if (node?.type !== "BinaryExpression" && node?.type !== "AssignmentExpression") return undefined;
  if (nextTokenStart(source, node.left.end) !== offset) return undefined;
  if (node.operator === "*") {
    const place = { start: offset, end: offset + 1 };
    // `@name` at the start of a line could be a decorator.
    const needsSpace = /^\s\*\S/.test(source.slice(offset - 1, offset + 2));
    return { ".*": { ...place, text: ".*" }, "@": { ...place, text: needsSpace ? "@ " : "@" } };
  }
  // The target is written out twice, so it must have no effects.
  if (node.operator !== "*=" || !onlyReads(node.left)) return undefined;
  const [target, value] = [node.left, node.right].map(({ start, end }) => source.slice(start, end));
  const operand = /^(Identifier|Member|Call|Parenthesized)/.test(node.right.type) ? value : `(${value})`;
  const place = { start: node.left.end, end: node.end };
  const inner = unwrap(node.left);
  // A selection may be a copy, which `mul_` would change in vain.
  const isSelection = inner.type === "MemberExpression" && inner.computed;
  return {
    ".*": { ...place, text: isSelection ? ` = ${target} .* ${operand}` : `.mul_(${value})` },
    "@": { ...place, text: ` = ${target} @ ${operand}` },
  };
}
