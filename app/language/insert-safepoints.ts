import type { AwaitExpression } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper, PREFIX, PUBLISH_VARIABLES } from "./helpers.ts";
import type { Lowering } from "./lowering.ts";
import { childrenOf, type SyntaxNode } from "./syntax.ts";

/** The variable in which an asynchronous function keeps the run that called it. */
export const RUN = `${PREFIX}run`;

function isMathFunction(node: SyntaxNode): boolean {
  return node.type === "MemberExpression" && node.object.type === "Identifier" && node.object.name === "Math";
}

function makesCalls(node: SyntaxNode): boolean {
  return (
    (node.type === "CallExpression" && !isMathFunction(node.callee)) || childrenOf(node).some(makesCalls)
  );
}

/**
 * A plain read, since `Atomics.load` would cost more than the body of a tight loop. Once a poll has fired, V8
 * compiles its call into the loop, which triples the time of plain arithmetic. So a loop that calls nothing
 * leaves the routine request to its tensor operators, if it has any.
 */
function pollFor(body: SyntaxNode): string {
  const word = `${helper("flags")}[0]`;
  const requests = makesCalls(body) ? word : `(${word} & ${~PUBLISH_VARIABLES})`;
  return `if (${requests} !== 0) ${helper("safepoint")}();`;
}

/** Polls the flags before each turn of a loop. */
export function pollBefore(body: SyntaxNode, lowering: Lowering): Code | undefined {
  if (!lowering.stoppable) return lowering.rewrite(body);
  return glue(body.start)`{ ${pollFor(body)} ${lowering.lower(body)} }`;
}

/**
 * Guards a block that may be entered after a wait: a `catch`, which would swallow a stop, or the body of a
 * `for await`. By then the flag may be clear again, so an asynchronous function also asks about its own run.
 */
export function guardEntry(body: SyntaxNode, lowering: Lowering): Code | undefined {
  if (!lowering.stoppable || !lowering.frame.isAsync) return pollBefore(body, lowering);
  lowering.frame.usesRun = true;
  return glue(body.start)`{ ${helper("resume")}(${RUN}); ${lowering.lower(body)} }`;
}

/** Keeps a stopped run from carrying on in the background when what it waited for arrives. */
export function guardAwait(node: AwaitExpression, lowering: Lowering): Code | undefined {
  const code = lowering.rewriteChildren(node);
  if (!lowering.stoppable) return code;
  lowering.frame.usesRun = true;
  return glue(node.start)`(${helper("resume")}(${RUN}, ${code ?? lowering.copy(node)}))`;
}
