import type { AwaitExpression } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper, PREFIX } from "./helpers.ts";
import type { Lowering } from "./lowering.ts";
import type { SyntaxNode } from "./syntax.ts";

/** The variable in which an asynchronous function keeps the run that called it. */
export const RUN = `${PREFIX}run`;

/** A plain read, since `Atomics.load` would cost more than the body of a tight loop. */
const POLL = `if (${helper("flags")}[0] !== 0) ${helper("safepoint")}();`;

/** Polls the flags before each turn of a loop. */
export function pollBefore(body: SyntaxNode, lowering: Lowering): Code | undefined {
  if (!lowering.stoppable) return lowering.rewrite(body);
  return glue(body.start)`{ ${POLL} ${lowering.lower(body)} }`;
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
