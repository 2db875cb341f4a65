import { type Code, copy, glue, replaceChildren } from "./code.ts";
import { helper } from "./helpers.ts";
import { RUN } from "./insert-safepoints.ts";
import { Frame, type Lowering } from "./lowering.ts";
import type { FunctionNode, SyntaxNode } from "./syntax.ts";

export function declarationsOf(frame: Frame): string {
  const temporaries = frame.temporaries.length > 0 ? `var ${frame.temporaries.join(", ")}; ` : "";
  return frame.usesRun ? `${temporaries}const ${RUN} = ${helper("currentRun")}(); ` : temporaries;
}

/** Lowers the body of a function, a namespace or a static block, with variables of its own. */
export function lowerBody(node: SyntaxNode, lowering: Lowering, isAsync = false): Code | undefined {
  const frame = new Frame(isAsync);
  const at = glue(node.start);
  const { source } = lowering;
  if (node.type !== "BlockStatement" && node.type !== "TSModuleBlock" && node.type !== "StaticBlock") {
    const value = lowering.inFrame(frame, () => lowering.rewrite(node));
    const declarations = declarationsOf(frame);
    return value && declarations ? at`{ ${declarations}return (${value}); }` : value;
  }
  const start = node.body.at(0)?.start;
  const statements = lowering.inFrame(frame, () =>
    replaceChildren(source, node, (child) => lowering.rewrite(child), start),
  );
  return (
    statements && at`${copy(source, node.start, start ?? node.start)}${declarationsOf(frame)}${statements}`
  );
}

/**
 * Lowers a parameter's default or a field's initialiser. Neither has a place for declarations, and either can
 * run while the code around it is using its own temporaries, so it gets an arrow function for them.
 */
export function lowerInitializer(node: SyntaxNode, lowering: Lowering): Code | undefined {
  const frame = new Frame(false);
  const value = lowering.inFrame(frame, () => lowering.rewrite(node));
  if (!value || frame.temporaries.length === 0) return value;
  return glue(node.start)`((${frame.temporaries.join(", ")}) => (${value}))()`;
}

function lowerParameter(node: SyntaxNode, lowering: Lowering): Code | undefined {
  return lowering.rewriteChildren(node, (child) => {
    const isDefault = node.type === "AssignmentPattern" && child === node.right;
    return isDefault || (node.type === "Property" && child === node.key) ? lowerInitializer : lowerParameter;
  });
}

export function lowerFunction(node: FunctionNode, lowering: Lowering): Code | undefined {
  return lowering.rewriteChildren(node, (child) =>
    child === node.body ? (body) => lowerBody(body, lowering, node.async) : lowerParameter,
  );
}
