// What the library says of a call's arguments, in place of TypeScript's account of each overload.
import type TS from "typescript";
import { parameterTexts, readable, shownSignatures } from "./describe.ts";
import { callAround } from "./mistake-rules.ts";
import { isInLibrary, optionsIn } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

interface CallProblem {
  readonly node: TS.Node;
  readonly message: string;
}

/** An operation's options share a parameter with a value. Those of a plot or a bar have one to themselves. */
function optionsOf({ checker }: CheckedCell, { parameters, declaration }: TS.Signature): TS.Symbol[] {
  const last = parameters.at(-1);
  if (!last || !isInLibrary(declaration)) return [];
  const type = checker.getTypeOfSymbol(last);
  const options =
    optionsIn(type.getNumberIndexType() ?? type) ?? (last.name === "options" ? type : undefined);
  return options?.getProperties() ?? [];
}

function optionProblem(
  { checker }: CheckedCell,
  { properties }: TS.ObjectLiteralExpression,
  options: readonly TS.Symbol[],
): CallProblem | undefined {
  const names = new Set(options.map(({ name }) => name));
  const unknown = properties
    .flatMap(({ name }) => name ?? [])
    .find((key) => ts.isIdentifier(key) && !names.has(key.text));
  if (unknown) {
    return {
      node: unknown,
      message: `Unknown option '${unknown.getText()}'. Expected one of ${[...names].join(", ")}.`,
    };
  }
  for (const { name, initializer } of properties.filter(ts.isPropertyAssignment)) {
    const types = options
      .filter((each) => each.name === name.getText())
      .map((each) => checker.getTypeOfSymbol(each));
    const given = ts.isStringLiteralLike(initializer)
      ? checker.getStringLiteralType(initializer.text)
      : checker.getTypeAtLocation(initializer);
    if (types.length === 0 || types.some((type) => checker.isTypeAssignableTo(given, type))) continue;
    const message = readable(`Expected ${name.getText()} to be ${checker.typeToString(types[0])}.`);
    return { node: initializer, message };
  }
  return undefined;
}

export function callProblem(cell: CheckedCell, node: TS.Node): CallProblem | undefined {
  const call = callAround(node);
  if (!call) return undefined;
  const callee = cell.checker.getTypeAtLocation(call.expression);
  const signatures = shownSignatures(
    ts.isNewExpression(call) ? callee.getConstructSignatures() : callee.getCallSignatures(),
  );
  const options = signatures.flatMap((signature) => optionsOf(cell, signature));
  if (options.length === 0) return undefined;
  const last = call.arguments?.at(-1);
  const inOptions = last && ts.isObjectLiteralExpression(last) && optionProblem(cell, last, options);
  if (inOptions) return inOptions;
  const forms = signatures.map((signature) => `(${parameterTexts(cell, signature).join(", ")})`);
  return { node, message: `This does not fit the parameters ${forms.join(" or ")}.` };
}
