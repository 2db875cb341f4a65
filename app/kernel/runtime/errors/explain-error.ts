import type { Program } from "acorn";
import { findContinuation } from "../../../language/find-continuation.ts";
import { parse } from "../../../language/parse.ts";
import { missingNameAdvice } from "../../../language/python-habits.ts";
import { nodesAt, type SyntaxNode, unwrap } from "../../../language/syntax.ts";
import { LENGTH_ADVICE } from "../array-limits/limits.ts";
import { isLibraryName, isTensorMember } from "../library.ts";
import { TORCH_IS_GLOBAL } from "../loading/resolve-import.ts";
import type { Frame } from "./stack.ts";

const QUOTED_LENGTH = 60;

/** V8's complaints about an expression, which it quotes from the generated code. */
const COMPLAINT =
  /^(.+?) is not (a function or its return value is not )?(a function|a constructor|(?:async )?iterable)/u;

function tryParse({ source }: Frame): Program | undefined {
  try {
    return parse(source.text);
  } catch {
    return undefined;
  }
}

function quote({ source }: Frame, node: SyntaxNode): string {
  const text = source.text.slice(node.start, node.end).replace(/\s*\n\s*/g, "");
  return text.length > QUOTED_LENGTH ? `…${text.slice(1 - QUOTED_LENGTH)}` : text;
}

function calleeOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.type === "CallExpression" || node.type === "NewExpression" ? node.callee : undefined;
}

function iterableOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "ForOfStatement") return node.right;
  if (node.type === "SpreadElement") return node.argument;
  if (node.type === "AssignmentExpression" && node.left.type === "ArrayPattern") return node.right;
  return (node.type === "VariableDeclarator" && node.id.type === "ArrayPattern" && node.init) || undefined;
}

function nameHint(frame: Frame, callee: SyntaxNode): string | undefined {
  const last = callee.type === "MemberExpression" && !callee.computed ? callee.property : callee;
  if (last.type !== "Identifier") return undefined;
  const { name } = last;
  const camelCase = name.replace(/(?<=[a-z\d])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
  if (camelCase !== name && isLibraryName(camelCase))
    return `Names are in camelCase here: write ${camelCase}.`;
  if (callee.type !== "MemberExpression" || !isTensorMember(name)) return undefined;
  const object = unwrap(callee.object);
  const mayBeElement = name === "item" || (object.type === "MemberExpression" && object.computed);
  return mayBeElement
    ? `${quote(frame, object)} is not a tensor. An element of a tensor, or a dot product, is already a plain number.`
    : undefined;
}

/** Puts the user's own text into a complaint, with advice on the name that was called. */
function restate(message: string, frame: Frame): (string | undefined)[] {
  const [complaint, quoted, , wanted] = COMPLAINT.exec(message) ?? [];
  const program = complaint ? tryParse(frame) : undefined;
  if (!program || !quoted || !wanted) return [message];
  const isIteration = wanted.endsWith("iterable");
  const subject = nodesAt(program, frame.source.lines.offsetOf(frame))
    .map(isIteration ? iterableOf : calleeOf)
    .findLast((node) => node !== undefined);
  if (!subject) return [message];
  const text = quote(frame, subject);
  // The same words come from inside a library, about code that is not at this frame.
  const ending = /\.[\p{ID_Continue}$]+$/u.exec(quoted)?.[0] ?? "";
  const isAboutSubject = ending ? text.endsWith(ending) : quoted === text || quoted.includes("…");
  if (!isAboutSubject) return [message];
  return [`${text} is not ${wanted}`, isIteration ? undefined : nameHint(frame, unwrap(subject))];
}

function continuationHint(frame: Frame): string | undefined {
  const { text, lines } = frame.source;
  const program = tryParse(frame);
  const found = program && findContinuation(text, program, lines.offsetOf(frame));
  if (!found) return undefined;
  const [before, after] = [found.end, found.start].map((offset) => lines.positionOf(offset).line);
  return `Line ${after} starts with ${text[found.start]}, so it continues line ${before}. End line ${before} with a semicolon.`;
}

/** For Python that does not parse. */
function syntaxHint({ source, line, column }: Frame): string | undefined {
  const previous = line > 1 ? source.lines.textOf(line - 1) : "";
  const text = source.lines.textOf(line);
  // The parser meets the end of `import torch` only at the next token.
  if (/^\s*(import|from) torch\b[\w. ,*]*$/m.test(`${previous}\n${text}`)) return `${TORCH_IS_GLOBAL}.`;
  const item = /\(([^(),]+),\s*\)$/.exec(text.slice(0, column))?.[1];
  return item && `JavaScript has no tuples. Write [${item}].`;
}

function missingNameHint(message: string, frame: Frame): string | undefined {
  const name = /^(\S+) is not defined$/.exec(message)?.[1];
  const program = name && tryParse(frame);
  if (!program) return undefined;
  const { text, lines } = frame.source;
  // V8 may place a failed assignment anywhere in it.
  const assignment = nodesAt(program, lines.offsetOf(frame)).find(
    (node) =>
      node.type === "AssignmentExpression" && node.left.type === "Identifier" && node.left.name === name,
  );
  if (!assignment) return missingNameAdvice(name, "", "");
  return missingNameAdvice(name, text.slice(0, assignment.start), text.slice(assignment.start + name.length));
}

function lengthHint(message: string): string | undefined {
  return message === "Invalid array length"
    ? `The length is negative, a fraction, or too large for a JavaScript array. ${LENGTH_ADVICE}.`
    : undefined;
}

/** An error's message in the user's terms, then a line of advice where a common mistake explains it. */
export function explainError(name: string, message: string, frame: Frame): string {
  const [restated, advice] =
    name === "TypeError"
      ? restate(message, frame)
      : [message, name === "ReferenceError" ? missingNameHint(message, frame) : lengthHint(message)];
  const hint =
    continuationHint(frame) ?? advice ?? (name === "SyntaxError" && !tryParse(frame) && syntaxHint(frame));
  return [restated, hint].filter(Boolean).join("\n");
}
