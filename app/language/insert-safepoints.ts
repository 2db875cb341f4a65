import type { AwaitExpression } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper, PREFIX, PUBLISH_VARIABLES } from "./helpers.ts";
import type { Lowering, Rule } from "./lowering.ts";
import { contains, type SyntaxNode } from "./syntax.ts";

/** The variable in which an asynchronous function keeps the run that called it. */
export const RUN = `${PREFIX}run`;

/** A plain read, since `Atomics.load` would cost more than the body of a tight loop. */
export const FLAGS = `${helper("flags")}[0]`;

function isMathFunction(node: SyntaxNode): boolean {
  return node.type === "MemberExpression" && node.object.type === "Identifier" && node.object.name === "Math";
}

export function makesCalls(node: SyntaxNode): boolean {
  return contains(node, (part) => part.type === "CallExpression" && !isMathFunction(part.callee));
}

/**
 * Once a poll has fired, V8 compiles its call into the loop, which slows plain arithmetic. So a loop that calls nothing
 * ignores the frequent request for the variables. Its tensor operators, if it has any, serve that.
 */
function pollFor(body: SyntaxNode): string {
  const requests = makesCalls(body) ? FLAGS : `(${FLAGS} & ${~PUBLISH_VARIABLES})`;
  return `if (${requests} !== 0) ${helper("safepoint")}();`;
}

/** Lowers a loop's body, and polls the flags before each turn, after `writeBack`. */
export function pollBefore(
  body: SyntaxNode,
  lowering: Lowering,
  rule?: Rule,
  writeBack = "",
): Code | undefined {
  const code = lowering.frame.within("isInLoop", () => lowering.rewrite(body, rule));
  if (!lowering.stoppable) return code;
  return glue(body.start)`{ ${writeBack}${pollFor(body)} ${code ?? lowering.copy(body)} }`;
}

/**
 * Guards a block that may be entered after a wait: a `catch`, which would swallow a stop, or the body of a
 * `for await`. By then the flag may be clear again, so an asynchronous function also asks about its own run.
 */
export function guardEntry(body: SyntaxNode, lowering: Lowering): Code | undefined {
  if (!lowering.stoppable) return lowering.rewrite(body);
  const { frame } = lowering;
  frame.usesRun ||= frame.isAsync;
  const guard = frame.isAsync ? `${helper("resume")}(${RUN});` : pollFor(body);
  return glue(body.start)`{ ${guard} ${lowering.lower(body)} }`;
}

/** Keeps a stopped run from carrying on in the background when what it waited for arrives. */
export function guardAwait(node: AwaitExpression, lowering: Lowering): Code | undefined {
  const code = lowering.rewriteChildren(node);
  if (!lowering.stoppable) return code;
  lowering.frame.usesRun = true;
  return glue(node.start)`(${helper("resume")}(${RUN}, ${code ?? lowering.copy(node)}))`;
}
