import type { Program } from "acorn";
import { childrenOf, nextTokenStart, nodesAt, type SyntaxNode } from "./syntax.ts";

/** A line that looks like a statement of its own, which JavaScript joined to the one before. */
interface Continuation {
  /** Where the semicolon is missing. */
  readonly end: number;
  /** The first token of the joined line. */
  readonly start: number;
}

function leftPartOf(source: string, node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "CallExpression" || node.type === "NewExpression") return node.callee;
  if (node.type === "TaggedTemplateExpression") return node.tag;
  if (node.type === "MemberExpression") return node.object;
  // A space after the sign is how a long sum is laid out on purpose.
  const touchesSign = node.type === "BinaryExpression" && /[-+]/.test(source[node.right.start - 1]);
  return touchesSign ? node.left : undefined;
}

function isStatement({ type }: SyntaxNode): boolean {
  return /(Statement|Declaration|PropertyDefinition)$/.test(type);
}

function continuationIn(source: string, node: SyntaxNode): Continuation | undefined {
  const end = leftPartOf(source, node)?.end ?? node.end;
  const start = nextTokenStart(source, end);
  const isJoined =
    start < node.end && /[([`+-]/.test(source[start]) && /[\r\n]/.test(source.slice(end, start));
  if (isJoined) return { end, start };
  for (const child of childrenOf(node)) {
    const found = isStatement(child) ? undefined : continuationIn(source, child);
    if (found) return found;
  }
  return undefined;
}

/** Looks in the innermost statement at `offset`. */
export function findContinuation(source: string, program: Program, offset: number): Continuation | undefined {
  const statement = nodesAt(program, offset).findLast(isStatement);
  return statement && continuationIn(source, statement);
}
