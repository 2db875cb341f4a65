import type TS from "typescript";
import type { Signature, Signatures } from "./answers.ts";
import { docsOf, parameterTexts, resultText, shownSignatures } from "./describe.ts";
import { glueCalledBy, nodeAt } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

/** The innermost of the user's own calls whose parentheses hold a position. A callback's body is not part of it. */
function callAt({ file }: CheckedCell, position: number): TS.CallExpression | TS.NewExpression | undefined {
  const call = ts.findAncestor(nodeAt(file, position - 1), (node) => {
    if (ts.isBlock(node) && position < node.end) return "quit";
    return (
      ts.isCallOrNewExpression(node) &&
      !glueCalledBy(node) &&
      position >= (node.arguments?.pos ?? Infinity) &&
      position < node.end
    );
  });
  return call as TS.CallExpression | TS.NewExpression | undefined;
}

export function signaturesAt(cell: CheckedCell, offset: number): Signatures | undefined {
  const position = cell.typed.mapped.targetOf(offset, "before");
  const call = callAt(cell, position);
  if (!call) return undefined;
  const type = cell.checker.getTypeAtLocation(call.expression);
  const all = shownSignatures(
    ts.isNewExpression(call) ? type.getConstructSignatures() : type.getCallSignatures(),
  );
  if (all.length === 0) return undefined;

  const list = call.getChildren().findLast(({ kind }) => kind === ts.SyntaxKind.SyntaxList)!;
  const place = list
    .getChildren()
    .filter(({ kind, end }) => kind === ts.SyntaxKind.CommaToken && end <= position).length;
  const argument = call.arguments!.at(place);
  const option =
    argument &&
    ts.isObjectLiteralExpression(argument) &&
    argument.properties.findLast(({ pos }) => pos <= position);
  const name = ts.isPropertyAccessExpression(call.expression)
    ? call.expression.name.text
    : ts.isIdentifier(call.expression)
      ? call.expression.text
      : "";

  const signatures = all.map((signature): Signature => {
    const texts = parameterTexts(cell, signature);
    let end = name.length - 1;
    const parameters = texts.map(({ length }): [number, number] => [end + 2, (end += 2 + length)]);
    const named = option ? texts.findIndex((text) => /\w+/.exec(text)?.[0] === option.name?.getText()) : -1;
    const spread = texts.findIndex((text) => text.startsWith("..."));
    const byPlace = spread < 0 ? place : Math.min(place, spread);
    const label = `${name}(${texts.join(", ")}): ${resultText(cell, signature)}`;
    return { label, parameters, activeParameter: named < 0 ? byPlace : named, docs: docsOf(cell, signature) };
  });
  const fits = ({ activeParameter, parameters }: Signature): boolean =>
    place === 0 || activeParameter < parameters.length;
  const resolved = cell.checker.getResolvedSignature(call)?.declaration;
  const chosen = all.findIndex(
    ({ declaration }, index) => declaration === resolved && fits(signatures[index]),
  );
  return { signatures, active: Math.max(0, chosen < 0 ? signatures.findIndex(fits) : chosen) };
}
