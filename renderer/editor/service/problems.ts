import type TS from "typescript";
import { missingNameAdvice } from "../../../app/language/python-habits.ts";
import { GLUE } from "../../../app/language/typed/glue.ts";
import type { TypedCell } from "../../../app/language/typed/typed-cell.ts";
import type { Problem } from "./answers.ts";
import { callProblem } from "./call-problem.ts";
import { readable } from "./describe.ts";
import {
  ASSIGNS_CONSTANT,
  chainOf,
  mayHaveChanged,
  MISMATCH,
  MISSING_NAME,
  RULES,
  UNUSED_BEFORE_COMMA,
} from "./mistake-rules.ts";
import { glueCalledBy, isTensor, nodeAt, rangeOf, walk } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

/** The parser's first complaint, which is the kernel's too. */
export function syntaxProblem({ source, error }: TypedCell): Problem | undefined {
  if (!error) return undefined;
  const last = source.trimEnd().length - 1;
  if (error.offset > last)
    return { start: last, end: last + 1, message: "The cell ends before this is complete." };
  const length = /^[\w$]*/.exec(source.slice(error.offset))![0].length || 1;
  return { start: error.offset, end: error.offset + length, message: `${error.message}.` };
}

function fromDiagnostic(cell: CheckedCell, diagnostic: TS.Diagnostic): Problem | undefined {
  const { code, start = 0, length = 0 } = diagnostic;
  const range = cell.typed.mapped.rangeOf({ start, end: start + length });
  const node = nodeAt(cell.file, start, start + length);
  if (!range || !RULES.get(code)?.(cell, node, diagnostic)) return undefined;
  const own = MISMATCH.includes(code) && callProblem(cell, node);
  if (own) return { ...(rangeOf(cell, own.node) ?? range), message: own.message };
  if (code === UNUSED_BEFORE_COMMA)
    return { ...range, message: "JavaScript has no tuples, and drops this value. Write [a, b]." };
  if (ASSIGNS_CONSTANT.includes(code)) {
    return { ...range, message: `Cannot assign to '${node.getText()}' because it is a constant.` };
  }
  const links = chainOf(diagnostic).filter(({ messageText }) => !/overload/i.test(messageText));
  const message = readable((links.at(0) ?? chainOf(diagnostic)[0]).messageText).replace(
    "type 'Torch'",
    "torch",
  );
  if (!MISSING_NAME.includes(code)) return { ...range, message };
  const name = node.getText();
  const { source } = cell.typed;
  const advice = missingNameAdvice(name, source.slice(0, range.start), source.slice(range.end));
  return { ...range, message: advice ? `Cannot find name '${name}'. ${advice}` : message, missingName: name };
}

/**
 * The helpers that operators are lowered to accept any type, so wrong operands are found here and not by TypeScript.
 */
function operandProblems(cell: CheckedCell): Problem[] {
  const problems: Problem[] = [];
  const report = (node: TS.Node, explain: (type: TS.Type) => string | false): void => {
    const type = cell.checker.getTypeAtLocation(node);
    const message = !isTensor(cell, type) && explain(type);
    const range = message && !mayHaveChanged(cell, node) && rangeOf(cell, node);
    if (range) problems.push({ ...range, message });
  };
  walk(cell.file, (node) => {
    if (ts.isElementAccessExpression(node) && glueCalledBy(node.argumentExpression) === GLUE.slices) {
      // A shape is a frozen array, and any other array's type is not.
      report(node.expression, ({ flags, symbol }) => {
        const isPlain =
          flags & ts.TypeFlags.StringLike ||
          (symbol?.name === "Array" && !ts.isElementAccessExpression(node.expression));
        return Boolean(isPlain) && "Only a tensor or a shape can be sliced. Use .slice(start, end).";
      });
    } else if (glueCalledBy(node) === GLUE.arithmetic) {
      for (const operand of (node as TS.CallExpression).arguments) {
        report(operand, (type) => {
          if (type.getCallSignatures().length > 0)
            return "This is a function, not a number or a tensor. Did you mean to call it?";
          if (cell.checker.isArrayType(type))
            return "This is an array, not a number or a tensor. torch.tensor(…) makes one.";
          return ts.isStringLiteralLike(operand) && "This is a string, not a number or a tensor.";
        });
      }
    }
  });
  return problems;
}

export function typeProblems(cell: CheckedCell): Problem[] {
  const found = cell.service
    .getSemanticDiagnostics(cell.fileName)
    .flatMap((each) => fromDiagnostic(cell, each) ?? []);
  // One mistake has one squiggle: the narrowest.
  const kept: Problem[] = [];
  for (const problem of [...found, ...operandProblems(cell)].sort(
    (a, b) => a.end - a.start - (b.end - b.start),
  )) {
    if (!kept.some(({ start, end }) => start < problem.end && problem.start < end)) kept.push(problem);
  }
  return kept.sort((a, b) => a.start - b.start);
}
