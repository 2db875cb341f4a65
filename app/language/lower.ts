import type { Program } from "acorn";
import { checkSyntax } from "./check-syntax.ts";
import { type Code, copy, glue, type MappedText, print, replaceChildren } from "./code.ts";
import { declarationsOf, lowerBody, lowerFunction, lowerInitializer } from "./declare-temporaries.ts";
import { findTuples } from "./find-tuples.ts";
import { guardAwait, guardEntry, pollBefore } from "./insert-safepoints.ts";
import { lowerAssignment, lowerUpdate } from "./lower-assignments.ts";
import { lowerCallee, lowerChain, lowerDelete } from "./lower-chains.ts";
import { lowerCondition, lowerLogical } from "./lower-conditions.ts";
import { lowerPlainList, lowerTarget, mayIndexTensor, readIndex } from "./lower-indexing.ts";
import { lowerBinary, lowerUnary } from "./lower-operators.ts";
import { Lowering } from "./lowering.ts";
import type { SyntaxNode } from "./syntax.ts";

export interface LowerOptions {
  /** Adds the polls that let Stop end the code. */
  readonly stoppable: boolean;
}

/** Turns Kindling's language into plain TypeScript that calls `Helpers`. */
export function lower(source: string, program: Program, { stoppable }: LowerOptions): MappedText {
  checkSyntax(program);
  const lowering = new Lowering(source, stoppable, findTuples(source, program), lowerAndTerminate);
  // Starting at the first statement leaves out a shebang, which nothing may precede.
  const start = program.body.at(0)?.start ?? source.length;
  const statements = replaceChildren(source, program, (child) => lowering.rewrite(child), start);
  return print(
    glue(start)`${declarationsOf(lowering.frame)}${statements ?? copy(source, start, source.length)}`,
  );
}

const ENDS_IN_SEMICOLON = new Set([
  ...["Expression", "Return", "Throw", "Break", "Continue", "DoWhile", "Debugger"].map(
    (kind) => `${kind}Statement`,
  ),
  ...["Variable", "Import", "ExportAll", "ExportDefault", "ExportNamed"].map((kind) => `${kind}Declaration`),
  ...["TSTypeAliasDeclaration", "TSImportEqualsDeclaration", "TSDeclareFunction", "PropertyDefinition"],
]);

/** Lowered code starts and ends with parentheses, so each implied semicolon is written out. */
function lowerAndTerminate(node: SyntaxNode, lowering: Lowering): Code | undefined {
  const code = lowerNode(node, lowering);
  if (lowering.tuples.has(node)) return lowering.guardAgainstTuple(node, code ?? lowering.copy(node));
  if (!ENDS_IN_SEMICOLON.has(node.type) || lowering.source[node.end - 1] === ";") return code;
  if (node.type === "ExportNamedDeclaration" && node.declaration) return code;
  return glue(node.end)`${code ?? lowering.copy(node)};`;
}

function lowerNode(node: SyntaxNode, lowering: Lowering): Code | undefined {
  switch (node.type) {
    case "BinaryExpression":
      return lowerBinary(node, lowering);
    case "UnaryExpression":
      if (node.operator === "!") return lowering.rewriteChildren(node, () => lowerCondition);
      return node.operator === "delete" ? lowerDelete(node, lowering) : lowerUnary(node, lowering);
    case "LogicalExpression":
      return lowerLogical(node, lowering);
    case "AssignmentExpression":
      return lowerAssignment(node, lowering);
    case "UpdateExpression":
      return lowerUpdate(node, lowering);
    case "MemberExpression":
      if (!mayIndexTensor(node)) return lowering.rewriteChildren(node);
      return readIndex(lowering.lowerUnnamed(node.object), node, lowering);
    case "IndexList":
      return lowerPlainList(node, lowering);
    case "ChainExpression":
      return lowerChain(node, lowering);
    case "CallExpression":
      return lowering.rewriteChildren(node, (child) => child === node.callee && lowerCallee);
    case "TaggedTemplateExpression":
      return lowering.rewriteChildren(node, (child) => child === node.tag && lowerCallee);
    case "AwaitExpression":
      return guardAwait(node, lowering);
    case "IfStatement":
    case "ConditionalExpression":
      return lowering.rewriteChildren(node, (child) => child === node.test && lowerCondition);
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
      return lowering.rewriteChildren(node, (child) => {
        if (child === node.body) return pollBefore;
        return child === node.test ? lowerCondition : lowerNode;
      });
    case "ForInStatement":
    case "ForOfStatement":
      return lowering.rewriteChildren(node, (child) => {
        if (child === node.body)
          return node.type === "ForOfStatement" && node.await ? guardEntry : pollBefore;
        return child === node.left && child.type !== "VariableDeclaration" ? lowerTarget : lowerNode;
      });
    case "CatchClause":
      return lowering.rewriteChildren(node, (child) => child === node.body && guardEntry);
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return lowerFunction(node, lowering);
    case "StaticBlock":
    case "TSModuleBlock":
      return lowerBody(node, lowering);
    case "PropertyDefinition":
      return lowering.rewriteChildren(node, (child) => child === node.value && lowerInitializer);
    case "TSEnumDeclaration":
      // Members must stay constant expressions, and none can be a tensor.
      return undefined;
    default:
      return lowering.rewriteChildren(node);
  }
}
