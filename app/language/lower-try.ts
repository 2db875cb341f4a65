import type { TryStatement } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper, PREFIX } from "./helpers.ts";
import type { Lowering, Rule } from "./lowering.ts";

const THROWN = `${PREFIX}thrown`;

/** This comes before the user's `catch`, whose pattern may read the message. The stack may have no room for the call. */
const mendErrors: Rule = (block, lowering) => {
  const mend = `try { ${helper("mendError")}(${THROWN}); } catch {}`;
  return glue(block.start)`{ try ${lowering.lower(block)} catch (${THROWN}) { ${mend} throw ${THROWN}; } }`;
};

export function lowerTry(node: TryStatement, lowering: Lowering): Code | undefined {
  const rewrite = (): Code | undefined =>
    lowering.rewriteChildren(
      node,
      (child) => child === node.block && Boolean(node.handler?.param) && mendErrors,
    );
  return node.finalizer ? lowering.frame.within("isInTry", rewrite) : rewrite();
}
