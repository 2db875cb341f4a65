// Questions about the checker's view of a cell that several answers share.
import type TS from "typescript";
import { isGlue } from "../../../app/language/typed/glue.ts";
import type { TextRange } from "../../../app/language/typed/two-way-text.ts";
import type { VariablePath } from "../../../app/protocol/variable-path.ts";
import { type CheckedCell, LIBRARY_FILE } from "./project.ts";
import { ts } from "./typescript.ts";

/** The innermost node that covers a range of the lowered text. */
export function nodeAt(node: TS.Node, start: number, end = start + 1): TS.Node {
  const child = node.forEachChild((each) => (each.getStart() <= start && end <= each.end ? each : undefined));
  return child ? nodeAt(child, start, end) : node;
}

export function walk(node: TS.Node, visit: (node: TS.Node) => void): void {
  visit(node);
  node.forEachChild((child) => walk(child, visit));
}

export function rangeOf({ typed }: CheckedCell, node: TS.Node): TextRange | undefined {
  return typed.mapped.rangeOf({ start: node.getStart(), end: node.end });
}

/** The name of the helper that a node calls, if the lowering wrote that call. */
export function glueCalledBy(node: TS.Node): string | undefined {
  const callee = ts.isCallExpression(node) && node.expression;
  return callee && ts.isIdentifier(callee) && isGlue(callee.text) ? callee.text : undefined;
}

export function isTensor({ tensorType }: CheckedCell, type: TS.Type): boolean {
  const members = (tensorType as TS.IntersectionType).types.find(({ symbol }) => symbol)!;
  return type.isIntersection() && type.types.includes(members);
}

export function isInLibrary(node: TS.Node | undefined): boolean {
  return node?.getSourceFile().fileName === LIBRARY_FILE;
}

/** Follows a name to the cell or the module that it came from. */
export function symbolOf({ checker }: CheckedCell, node: TS.Node): TS.Symbol | undefined {
  const symbol = checker.getSymbolAtLocation(node);
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** The type of the options that a parameter of an operation also takes. */
export function optionsIn(type: TS.Type): TS.Type | undefined {
  return (type.isUnion() ? type.types : [type]).find(({ symbol }) =>
    /\$\d+Options$/.test(symbol?.name ?? ""),
  );
}

/** Where the kernel holds an expression's value, when it is a top-level name followed by plain keys. */
export function pathOf(cell: CheckedCell, node: TS.Node): VariablePath | undefined {
  if (ts.isIdentifier(node)) {
    const own = cell.checker.getSymbolAtLocation(node);
    const topLevel = cell.checker.resolveName(node.text, cell.file, ts.SymbolFlags.All, true);
    return own === topLevel || !own?.declarations ? [node.text] : undefined;
  }
  const key = ts.isPropertyAccessExpression(node)
    ? node.name
    : ts.isElementAccessExpression(node) && node.argumentExpression;
  if (!key) return undefined;
  const { expression } = node as TS.AccessExpression;
  const isWritten =
    ts.isPropertyAccessExpression(node) || ts.isStringLiteralLike(key) || ts.isNumericLiteral(key);
  const parent = isWritten && pathOf(cell, expression);
  if (!parent) return undefined;
  const { text } = key as TS.LiteralExpression;
  return [...parent, ts.isNumericLiteral(key) ? Number(text) : text];
}
