import type TS from "typescript";
import { GLUE, isGlue } from "../../../app/language/typed/glue.ts";
import { nextTokenStart } from "../../../app/language/syntax.ts";
import type { Definition, Factor, Hover, ProductOperator } from "./answers.ts";
import { describe, readable } from "./describe.ts";
import { mayHaveChanged } from "./mistake-rules.ts";
import { glueCalledBy, isTensor, nodeAt, pathOf, rangeOf, symbolOf, walk } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

interface Product {
  readonly start: number;
  readonly operator: ProductOperator | "*=";
  readonly operands: readonly TS.Expression[];
}

function asProduct(cell: CheckedCell, node: TS.Node): Product | undefined {
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.AsteriskEqualsToken) {
    return {
      start: rangeOf(cell, node.operatorToken)!.start,
      operator: "*=",
      operands: [node.left, node.right],
    };
  }
  if (!ts.isCallExpression(node) || glueCalledBy(node) !== GLUE.arithmetic) return undefined;
  // The operator has become a comma, and the left operand ends in the user's own text.
  const start = nextTokenStart(cell.typed.source, rangeOf(cell, node.arguments[0])?.end ?? 0);
  const operator = /^(?:\.?\*(?!\*)|@)/.exec(cell.typed.source.slice(start, start + 3))?.[0] as
    ProductOperator | undefined;
  return operator === undefined ? undefined : { start, operator, operands: node.arguments };
}

function factorOf(cell: CheckedCell, node: TS.Expression): Factor {
  if (ts.isParenthesizedExpression(node)) return factorOf(cell, node.expression);
  const type = cell.checker.getTypeAtLocation(node);
  const isNumber = type.flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.BigIntLike);
  if (isNumber && !mayHaveChanged(cell, node)) return { kind: "number" };
  const product = asProduct(cell, node);
  if (product?.operator === "*" || product?.operator === "@") {
    return {
      kind: "product",
      operator: product.operator,
      left: factorOf(cell, product.operands[0]),
      right: factorOf(cell, product.operands[1]),
    };
  }
  const access = ts.isCallExpression(node) ? node.expression : node;
  if (ts.isPropertyAccessExpression(access) && access.name.text === (access === node ? "T" : "t")) {
    return { kind: "transposed", of: factorOf(cell, access.expression) };
  }
  return { kind: "value", path: pathOf(cell, node), isTensor: isTensor(cell, type) };
}

function productAt(cell: CheckedCell, offset: number): Hover | undefined {
  let found: Hover | undefined;
  walk(cell.file, (node) => {
    const product = asProduct(cell, node);
    if (!product || offset < product.start || offset > product.start + product.operator.length) return;
    const { start, operator, operands } = product;
    const [left, right] = operands.map((operand) => factorOf(cell, operand));
    found = {
      kind: "product",
      start,
      end: start + operator.length,
      operator: operator === "*=" ? "*" : operator,
      left,
      right,
    };
  });
  return found;
}

/** The name or key under an offset, or else the one that ends there, as it does for a caret. */
function nameAt(cell: CheckedCell, offset: number): TS.Node | undefined {
  const { mapped } = cell.typed;
  return [mapped.targetOf(offset, "after"), mapped.targetOf(offset, "before") - 1]
    .map((position) => nodeAt(cell.file, position))
    .find(
      (node) =>
        (ts.isMemberName(node) && !isGlue(node.text)) ||
        (ts.isStringLiteralLike(node) && ts.isElementAccessExpression(node.parent)),
    );
}

export function hoverAt(cell: CheckedCell, offset: number): Hover | undefined {
  // Between an operator and a name, it is the name that is meant.
  const { source } = cell.typed;
  const isAtProduct =
    /[*@]/.test(source.slice(Math.max(0, offset - 1), offset + 2)) && !/\w/.test(source.charAt(offset));
  const product = isAtProduct && productAt(cell, offset);
  if (product) return product;
  const node = nameAt(cell, offset);
  const range = node && rangeOf(cell, node);
  if (!range) return undefined;
  const { parent } = node;
  const isKey =
    ts.isStringLiteralLike(node) || (ts.isPropertyAccessExpression(parent) && parent.name === node);
  const whole = isKey ? parent : node;
  const [symbol, type] = [symbolOf(cell, node), cell.checker.getTypeAtLocation(whole)];
  const isValue =
    symbol?.declarations &&
    symbol.flags & ts.SymbolFlags.Value &&
    symbol.name !== "__index" &&
    !(symbol.flags & ts.SymbolFlags.Module);
  const description = isValue
    ? describe(
        cell,
        symbol,
        symbol.flags & ts.SymbolFlags.Class ? cell.checker.getTypeOfSymbol(symbol) : type,
      )
    : { code: readable(`${node.getText()}: ${cell.checker.typeToString(type)}`), docs: "" };
  return { kind: "name", ...range, description, path: pathOf(cell, whole) };
}

export function definitionAt(cell: CheckedCell, offset: number): Definition | undefined {
  const node = nameAt(cell, offset);
  const declaration = node && symbolOf(cell, node)?.declarations?.[0];
  const owner = declaration && cell.notebook.withFileName(declaration.getSourceFile().fileName);
  if (!owner) return undefined;
  const name = ts.getNameOfDeclaration(declaration) ?? declaration;
  const range = owner.typed.mapped.rangeOf({ start: name.getStart(), end: name.end });
  return range && { cellId: owner.id, offset: range.start };
}
