// Turns the tensor syntax into TypeScript that has the same types. It is checked and never run.
import type { BinaryExpression, Program } from "acorn";
import { type Code, copy, glue, join, replaceChildren } from "../code.ts";
import { childrenOf, nextTokenStart, type SyntaxNode, unwrap } from "../syntax.ts";
import { GLUE } from "./glue.ts";
import { printTwoWay, type TwoWayText } from "./two-way-text.ts";

const ARITHMETIC = new Set(["-", "*", ".*", "@", "/", "%", "**", "&", "|", "^", "<<", ">>"]);
const COMPARISONS = new Set(["<", "<=", ">", ">=", "==", "!="]);

/** A comparison with one of these narrows a type, and is never a tensor. */
function isPlainOperand(node: SyntaxNode): boolean {
  if (node.type === "Literal") return node.value === null || typeof node.value === "string";
  return node.type === "Identifier" && node.name === "undefined";
}

function glueFor({ operator, left, right }: BinaryExpression): string | undefined {
  if (operator === "+") return GLUE.add;
  if (ARITHMETIC.has(operator)) return GLUE.arithmetic;
  return COMPARISONS.has(operator) && ![left, right].some(isPlainOperand) ? GLUE.compare : undefined;
}

/** An index that only a tensor takes. */
function isTensorIndex(node: SyntaxNode): boolean {
  return node.type === "ArrayExpression" || (node.type === "Literal" && node.value === null);
}

export function lowerForTypes(source: string, program: Program): TwoWayText {
  const lower = (node: SyntaxNode): Code => rewrite(node) ?? copy(source, node.start, node.end);
  // The space keeps `return-x` apart.
  const call = (name: string, { start }: SyntaxNode, given: Code): Code => glue(start)` ${name}(${given})`;

  function rewrite(node: SyntaxNode): Code | undefined {
    switch (node.type) {
      case "BinaryExpression": {
        const name = glueFor(node);
        if (!name) break;
        const operator = nextTokenStart(source, node.left.end);
        const gap = copy(source, operator + node.operator.length, node.right.start);
        return call(name, node, glue(operator)`${lower(node.left)},${gap}${lower(node.right)}`);
      }
      case "UnaryExpression":
        if (!"-+~".includes(node.operator) || node.argument.type === "Literal") break;
        return call(GLUE.unary, node, lower(node.argument));
      case "IndexList": {
        const isSlice = ({ type }: SyntaxNode): boolean => type === "Slice" || type === "Ellipsis";
        const values = node.indices.flatMap((index) => (isSlice(index) ? childrenOf(index) : [index]));
        const name = node.indices.some(isSlice) ? GLUE.slices : GLUE.indices;
        return call(name, node, join(node.start, values.map(lower), ","));
      }
      case "MemberExpression":
        if (!isTensorIndex(unwrap(node.property))) break;
        return replaceChildren(source, node, (child) =>
          child === node.property ? call(GLUE.indices, child, lower(child)) : rewrite(child),
        );
      case "ClassDeclaration":
      case "ClassExpression":
        // No class may extend a number, which to the checker a tensor is.
        return replaceChildren(source, node, (child) =>
          child === node.superClass && source.slice(child.start, child.end).endsWith("Tensor")
            ? call(GLUE.loosen, child, lower(child))
            : rewrite(child),
        );
      case "TSEnumDeclaration":
        return undefined;
    }
    return replaceChildren(source, node, rewrite);
  }

  const whole = { ...program, start: 0, end: source.length };
  return printTwoWay(replaceChildren(source, whole, rewrite) ?? copy(source, 0, source.length));
}
