import type { Class, Program, TryStatement } from "acorn";
import { type Code, copy, glue, type MappedText, print, replaceChildren } from "./code.ts";
import { declarationsOf, lowerBody, lowerFunction, lowerInitializer } from "./declare-temporaries.ts";
import { guardPush, guardSpread, lowerObject } from "./guard-growth.ts";
import { helper, PREFIX } from "./helpers.ts";
import { guardAwait, guardEntry, pollBefore } from "./insert-safepoints.ts";
import { lowerNew, lowerSwitch, prepareArguments } from "./lower-arguments.ts";
import { lowerAssignment, lowerUpdate } from "./lower-assignments.ts";
import { lowerCallee, lowerChain, lowerDelete } from "./lower-chains.ts";
import { lowerCondition, lowerLogical } from "./lower-conditions.ts";
import { lowerPlainList, lowerTarget, mayIndexTensor, readIndex } from "./lower-indexing.ts";
import { lowerLoop } from "./lower-loops.ts";
import { lowerBinary, lowerUnary } from "./lower-operators.ts";
import { Lowering, type LowerOptions, type Rule } from "./lowering.ts";
import { markAssigned, markCall } from "./mark-temporaries.ts";
import { lowerCopy, lowerDeclarator } from "./note-copies.ts";
import { checkSyntax } from "./parse.ts";
import type { SyntaxNode } from "./syntax.ts";

const THROWN = `${PREFIX}thrown`;

/** This comes before the user's `catch`, whose pattern may read the message. The stack may have no room for the call. */
const mendErrors: Rule = (block, lowering) => {
  const mend = `try { ${helper("mendError")}(${THROWN}); } catch {}`;
  return glue(block.start)`{ try ${lowering.lower(block)} catch (${THROWN}) { ${mend} throw ${THROWN}; } }`;
};

function lowerTry(node: TryStatement, lowering: Lowering): Code | undefined {
  const rewrite = (): Code | undefined =>
    lowering.rewriteChildren(
      node,
      (child) => child === node.block && Boolean(node.handler?.param) && mendErrors,
    );
  return node.finalizer ? lowering.frame.within("isInTry", rewrite) : rewrite();
}

/** Adds a second private field after each one, whose initialiser reports it. That is invisible, and runs in order. */
const reportPrivateField: Rule = (member, lowering) => {
  if (member.type !== "PropertyDefinition" || member.static || member.key.type !== "PrivateIdentifier")
    return lowering.rewrite(member);
  const { name } = member.key;
  const report = `#${PREFIX}${name} = ${helper("notePrivateField")}(this, ${JSON.stringify(name)}, () => this.#${name});`;
  return glue(member.end)`${lowering.lower(member)} ${report}`;
};

/** Any class that extends another may be a module, whose parts may be in private fields. */
function lowerClass(node: Class & SyntaxNode, lowering: Lowering): Code | undefined {
  const lowerMembers: Rule = (body) => lowering.rewriteChildren(body, () => reportPrivateField);
  return lowering.rewriteChildren(
    node,
    (child) => child === node.body && Boolean(node.superClass) && lowerMembers,
  );
}

/** Turns Kindling's language into plain TypeScript that calls `Helpers`. */
export function lower(source: string, program: Program, options: LowerOptions): MappedText {
  checkSyntax(program);
  const lowering = new Lowering(source, program, options, lowerAndTerminate);
  // Starting at the first statement leaves out a shebang, which nothing may precede.
  const start = program.body.at(0)?.start ?? source.length;
  const statements = replaceChildren(source, program, (child) => lowering.rewrite(child), start);
  return print(
    glue(start)`${declarationsOf(lowering.frame)}${statements ?? copy(source, start, source.length)}`,
  );
}

function lowerAndTerminate(node: SyntaxNode, lowering: Lowering): Code | undefined {
  const code = lowerNode(node, lowering);
  if (lowering.needsWrapping(node)) return lowering.wrap(node, code ?? lowering.copy(node));
  return lowering.terminate(node, code);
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
      return lowerCopy(node, lowering, () => {
        prepareArguments(node, lowering);
        markCall(node, lowering);
        return lowering.rewriteChildren(node, (child) => child === node.callee && lowerCallee);
      });
    case "NewExpression":
      return lowerNew(node, lowering);
    case "SwitchStatement":
      return lowerSwitch(node, lowering);
    case "TaggedTemplateExpression":
      return lowering.rewriteChildren(node, (child) => child === node.tag && lowerCallee);
    case "SpreadElement":
      return guardSpread(node, lowering);
    case "ObjectExpression":
      return lowerCopy(node, lowering, () => lowerObject(node, lowering));
    case "ArrayExpression":
      return lowerCopy(node, lowering, () => lowering.rewriteChildren(node));
    case "VariableDeclarator":
      return lowerDeclarator(node, lowering);
    case "ExpressionStatement":
      markAssigned(node, lowering);
      return guardPush(node, lowering);
    case "AwaitExpression":
      return guardAwait(node, lowering);
    case "IfStatement":
    case "ConditionalExpression":
      return lowering.rewriteChildren(node, (child) => child === node.test && lowerCondition);
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
      return lowerLoop(node, lowering);
    case "LabeledStatement":
      lowering.labelled.add(node.body);
      return lowering.rewriteChildren(node);
    case "ForInStatement":
    case "ForOfStatement":
      return lowering.rewriteChildren(node, (child) => {
        if (child === node.body)
          return node.type === "ForOfStatement" && node.await
            ? (body) => lowering.frame.within("isInLoop", () => guardEntry(body, lowering))
            : pollBefore;
        return child === node.left && child.type !== "VariableDeclaration" ? lowerTarget : lowerNode;
      });
    case "TryStatement":
      return lowerTry(node, lowering);
    case "CatchClause":
      return lowering.rewriteChildren(node, (child) => child === node.body && guardEntry);
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return lowerFunction(node, lowering);
    case "StaticBlock":
    case "TSModuleBlock":
      return lowerBody(node, lowering);
    case "ClassDeclaration":
    case "ClassExpression":
      return lowerClass(node, lowering);
    case "PropertyDefinition":
      return lowering.rewriteChildren(node, (child) => child === node.value && lowerInitializer);
    case "TSEnumDeclaration":
      // Members must stay constant expressions, and none can be a tensor.
      return undefined;
    default:
      return lowering.rewriteChildren(node);
  }
}
