import { type Code, copy, glue, replaceChildren } from "./code.ts";
import { helper, ONLY_ASSIGNS } from "./helpers.ts";
import { RUN } from "./insert-safepoints.ts";
import { plainGuardOf } from "./lower-loops.ts";
import { Frame, type Lowering, type Rule } from "./lowering.ts";
import { declaredIdentifiers, type FunctionNode, type SyntaxNode, unwrap } from "./syntax.ts";

export function declarationsOf(frame: Frame): string {
  const temporaries = frame.temporaries.length > 0 ? `var ${frame.temporaries.join(", ")}; ` : "";
  return frame.usesRun ? `${temporaries}const ${RUN} = ${helper("currentRun")}(); ` : temporaries;
}

/** Lowers the body of a function, a namespace or a static block, with variables of its own. */
export function lowerBody(
  node: SyntaxNode,
  lowering: Lowering,
  isAsync = false,
  opening = "",
): Code | undefined {
  const frame = new Frame(isAsync);
  const at = glue(node.start);
  const { source } = lowering;
  if (node.type !== "BlockStatement" && node.type !== "TSModuleBlock" && node.type !== "StaticBlock") {
    const value = lowering.inFrame(frame, () => lowering.rewrite(node));
    const declarations = opening + declarationsOf(frame);
    return declarations ? at`{ ${declarations}return (${value ?? lowering.copy(node)}); }` : value;
  }
  const start = node.body.at(0)?.start;
  const statements = lowering.inFrame(frame, () =>
    replaceChildren(source, node, (child) => lowering.rewrite(child), start),
  );
  if (start === undefined || !(statements || opening)) return undefined;
  const rest = statements ?? copy(source, start, node.end);
  return at`${copy(source, node.start, start)}${opening}${declarationsOf(frame)}${rest}`;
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

/** `(x) => x = x * 2` does not count, since it can only be meant for its value. */
function onlyAssigns(node: FunctionNode): boolean {
  const body = unwrap(node.body);
  if (body.type !== "AssignmentExpression") return false;
  const { left } = body;
  return (
    left.type !== "Identifier" ||
    !node.params.flatMap(declaredIdentifiers).some(({ name }) => name === left.name)
  );
}

export function lowerFunction(node: FunctionNode, lowering: Lowering): Code | undefined {
  const marked: Rule = (parameter) => {
    const code = glue(parameter.start)`${ONLY_ASSIGNS}${lowering.lower(parameter, lowerParameter)}`;
    return parameter.start === node.start ? glue(parameter.start)`(${code})` : code;
  };
  return lowering.rewriteChildren(node, (child) => {
    if (child === node.body)
      return (body) => lowerBody(body, lowering, node.async, plainGuardOf(node, lowering));
    return child === node.params[0] && !node.async && onlyAssigns(node) ? marked : lowerParameter;
  });
}
