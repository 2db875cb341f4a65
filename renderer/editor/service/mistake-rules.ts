// TypeScript reports far more than would fail in a notebook. Each rule here says when a report is a real mistake.
import type TS from "typescript";
import { glueCalledBy, isInLibrary, isTensor, symbolOf } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

export type Rule = (cell: CheckedCell, node: TS.Node, diagnostic: TS.Diagnostic) => boolean;

const isInCell = (node: TS.Node | undefined): boolean => node?.getSourceFile().isDeclarationFile === false;

export function chainOf({ messageText, code }: TS.Diagnostic): TS.DiagnosticMessageChain[] {
  const links = (link: TS.DiagnosticMessageChain): TS.DiagnosticMessageChain[] => [
    link,
    ...(link.next?.flatMap(links) ?? []),
  ];
  return typeof messageText === "string"
    ? [{ messageText, code, category: ts.DiagnosticCategory.Error }]
    : links(messageText);
}

/** A number by its type may be a tensor when it runs: a sum that starts from 0, or either branch of a choice. */
function isSurelyPlain(cell: CheckedCell, node: TS.Node, depth = 0): boolean {
  if (depth > 8) return false;
  const inner = (child: TS.Node): boolean => isSurelyPlain(cell, child, depth + 1);
  if (ts.isParenthesizedExpression(node)) return inner(node.expression);
  if (ts.isPrefixUnaryExpression(node) || ts.isLiteralExpression(node)) return true;
  if (ts.isCallExpression(node) && glueCalledBy(node)) return node.arguments.every(inner);
  if (ts.isCallExpression(node)) return isInLibrary(cell.checker.getResolvedSignature(node)?.declaration);
  const declaration = symbolOf(cell, node)?.valueDeclaration;
  if (!declaration || !ts.isVariableDeclaration(declaration)) return isInLibrary(declaration);
  const isConstant = (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
  return isConstant && declaration.initializer !== undefined && inner(declaration.initializer);
}

/** Whether the type that the checker inferred from a first value may no longer hold. */
export function mayHaveChanged(cell: CheckedCell, node: TS.Node): boolean {
  const type = cell.checker.getTypeAtLocation(node);
  if (isTensor(cell, type)) return false;
  const name = ts.isPropertyAccessExpression(node) ? node.name : node;
  const declaration = ts.isIdentifier(name) && symbolOf(cell, name)?.valueDeclaration;
  if (!declaration || !isInCell(declaration) || ("type" in declaration && declaration.type)) return false;
  return ts.isParameter(declaration) || cell.notebook.isAssigned(name.text);
}

function mayBeTensor(cell: CheckedCell, node: TS.Node): boolean {
  const primitiveFlags =
    cell.checker.getTypeAtLocation(node).flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike);
  return primitiveFlags !== 0 && !isSurelyPlain(cell, node);
}

const SUGGESTS_SPELLING = 2551;

const missingMember: Rule = (cell, name, { code }) => {
  const access = name.parent;
  const object = ts.isPropertyAccessExpression(access)
    ? access.expression
    : ts.findAncestor(name, ts.isObjectBindingPattern);
  if (!object || !ts.isMemberName(name) || cell.notebook.isAssigned(name.text)) return false;
  const type = cell.checker.getTypeAtLocation(object);
  if (isTensor(cell, type)) return true;
  const parts = (type.isUnion() ? type.types : [type]).map((part) => cell.checker.getApparentType(part));
  if (parts.some((part) => part.getProperty(name.text) ?? part.getProperties().length === 0)) return false;
  if (mayHaveChanged(cell, object) || (cell.tensorType.getProperty(name.text) && mayBeTensor(cell, object)))
    return false;
  // A user's own object, or an error, may gain members in ways that no type follows.
  const isOpen = parts.some(
    ({ symbol }) => isInCell(symbol?.declarations?.[0]) || symbol?.name.endsWith("Error"),
  );
  return (
    !isOpen ||
    code === SUGGESTS_SPELLING ||
    (ts.isCallExpression(access.parent) && access.parent.expression === access)
  );
};

/** Mismatches of types that JavaScript does not have, or that the checker has widened. */
function isHarmless(cell: CheckedCell, node: TS.Node, diagnostic: TS.Diagnostic): boolean {
  const text = chainOf(diagnostic)
    .map(({ messageText }) => messageText)
    .join("\n");
  const value = ts.isPropertyAssignment(node.parent)
    ? node.parent.initializer
    : ts.isVariableDeclaration(node.parent)
      ? (node.parent.initializer ?? node)
      : node;
  const isWritten =
    ts.isLiteralExpression(value) ||
    (ts.isObjectLiteralExpression(value) && !value.properties.some(ts.isSpreadAssignment));
  if (
    /is 'readonly'|Target (requires|allows only)|'Tensor' is not assignable to [\w ]+'(boolean|bigint)'/.test(
      text,
    )
  )
    return true;
  if (isWritten) return false;
  const isWidened =
    /'string' is not assignable to [\w ]+'[^']*("|DType|Order|Decimal)|'(\{\}|unknown)' is not/.test(text);
  return (
    isWidened ||
    (/[Tt]ype 'number' is not assignable to type '(Tensor|TensorMembers)\b/.test(text) &&
      !isSurelyPlain(cell, value)) ||
    mayHaveChanged(cell, value) ||
    (text.includes("Tensor") && mayBeTensor(cell, value))
  );
}

export function callAround(node: TS.Node): TS.CallExpression | TS.NewExpression | undefined {
  const call = ts.findAncestor(node, (each) =>
    ts.isFunctionLike(each) && each !== node
      ? "quit"
      : ts.isCallOrNewExpression(each) && each !== node && !glueCalledBy(each),
  );
  return call as TS.CallExpression | TS.NewExpression | undefined;
}

/** A parameter's type binds only where someone wrote it, and not where it was inferred from other values. */
function hasWrittenTypes({ checker }: CheckedCell, call: TS.CallExpression | TS.NewExpression): boolean {
  const declaration = checker.getResolvedSignature(call)?.declaration;
  if (!declaration || isInLibrary(declaration)) return true;
  const isGeneric =
    declaration.typeParameters ?? (declaration.parent as TS.InterfaceDeclaration).typeParameters;
  return (
    !isGeneric && (declaration.parameters as readonly TS.ParameterDeclaration[]).every(({ type }) => type)
  );
}

const mismatch: Rule = (cell, node, diagnostic) => {
  if (isHarmless(cell, node, diagnostic)) return false;
  const call = callAround(node);
  const assignment = ts.findAncestor(node, (each) =>
    each === call || ts.isStatement(each) ? "quit" : ts.isBinaryExpression(each),
  );
  if (assignment) {
    const declaration = symbolOf(cell, (assignment as TS.BinaryExpression).left)?.valueDeclaration;
    const isPlain = (assignment as TS.BinaryExpression).operatorToken.kind === ts.SyntaxKind.EqualsToken;
    return isPlain && isInCell(declaration) && Boolean((declaration as TS.VariableDeclaration).type);
  }
  if (call) return hasWrittenTypes(cell, call);
  return ts.findAncestor(node, (each) => "type" in each && each.type !== undefined) !== undefined;
};

const wrongCount: Rule = (cell, node) => {
  const call =
    ts.isCallOrNewExpression(node) &&
    !node.parent.getChildren().some(ts.isSpreadElement) &&
    !ts.isCallOrNewExpression(node.parent)
      ? node
      : callAround(node);
  const declaration = call && cell.checker.getResolvedSignature(call)?.declaration;
  if (!declaration) return false;
  const isTooMany = (call.arguments?.length ?? 0) > declaration.parameters.length;
  if (isInCell(declaration))
    return isTooMany ? !/\barguments\b/.test(declaration.getText()) : hasWrittenTypes(cell, call);
  // Such as a promise's `resolve()`.
  return !ts.isFunctionTypeNode(declaration) && !mayHaveChanged(cell, call.expression);
};

/** `+=` changes a tensor in place, so a constant may hold it. */
const assignsConstant: Rule = (cell, node) => {
  const symbol = symbolOf(cell, node);
  const declaration = symbol?.valueDeclaration;
  if (!declaration || !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const)) return false;
  const isCompound =
    ts.isBinaryExpression(node.parent) && node.parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken;
  const type = cell.checker.getTypeOfSymbol(symbol);
  return (
    !isCompound ||
    (!(type.flags & ts.TypeFlags.Any) &&
      !isTensor(cell, type) &&
      !mayBeTensor(cell, (declaration as TS.VariableDeclaration).initializer ?? node))
  );
};

/** Until its new declaration has run, a name has the value that another cell gave it. */
const usedTooEarly: Rule = ({ notebook, id }, node) =>
  !notebook.declarerOf(node.getText(), notebook.get(id)!);

const wrongKind: Rule = (cell, node) => {
  const value = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node ? node.parent : node;
  const type = cell.checker.getTypeAtLocation(value);
  const isVague = type.isUnion() || cell.checker.getApparentType(type).getProperties().length === 0;
  const isWalked = !ts.isCallOrNewExpression(value.parent);
  return !isVague && !mayHaveChanged(cell, value) && !(isWalked && mayBeTensor(cell, value));
};

const always: Rule = () => true;

export const MISSING_NAME = [2304, 2552, 2662, 2663, 18004];
export const MISMATCH = [2322, 2345, 2353, 2559, 2561, 2739, 2740, 2741, 2769, 2820];
export const ASSIGNS_CONSTANT = [2588, 2632];

/** TypeScript's code for `(a, b)`, where `a` has no effect. */
export const UNUSED_BEFORE_COMMA = 2695;

/** By TypeScript's code. A report with any other code is not shown. */
export const RULES = new Map(
  (
    [
      [[...MISSING_NAME, UNUSED_BEFORE_COMMA, 2305, 2693, 2724], always],
      [[2339, SUGGESTS_SPELLING], missingMember],
      [MISMATCH, mismatch],
      [[2554, 2555, 2575], wrongCount],
      [ASSIGNS_CONSTANT, assignsConstant],
      [[2448, 2449], usedTooEarly],
      [[2348, 2349, 2488, 6234], wrongKind],
    ] as const
  ).flatMap(([codes, rule]) => codes.map((code) => [code, rule] as [number, Rule])),
);
