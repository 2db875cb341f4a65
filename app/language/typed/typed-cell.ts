import type { AnyNode, Identifier, Program } from "acorn";
import { checkSyntax } from "../parse.ts";
import { childrenOf, declaredIdentifiers, SourceError, type SyntaxNode } from "../syntax.ts";
import { isGlue } from "./glue.ts";
import { lowerForTypes } from "./lower-for-types.ts";
import { repair } from "./repair.ts";
import { chain, type TwoWayText } from "./two-way-text.ts";

/** A cell as the type checker reads it. Its names are found even while it has a mistake. */
export interface TypedCell {
  readonly source: string;
  readonly mapped: TwoWayText;
  readonly error: SourceError | undefined;
  /** The values and types that it leaves for other cells. */
  readonly declared: ReadonlySet<string>;
  /** Every word in it, among which are the names that it takes from other cells. */
  readonly words: ReadonlySet<string>;
  /** The variables and properties that it assigns to. */
  readonly assigned: ReadonlySet<string>;
}

const WORD = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
/** A module's methods that define a field by its name. */
const REGISTERED = /\.(?:registerBuffer|registerParameter|addModule)\(\s*["'`]([\p{ID_Continue}$]+)/gu;
const ASSIGNED = /([\p{ID_Continue}$]+)(?:["']\])?\s*(?:\?\?|\|\||&&)?=(?![=>])/gu;
const DECLARING = /\b(?:const|let|var)\s+$/;
const DECLARED = /^(?:export\s+)?(?:const|let|var|class|(?:async\s+)?function)\s+([\p{ID_Continue}$]+)/gmu;
const MADE_GLOBAL = /\bglobalThis\.([\p{ID_Continue}$]+)\s*(?:\?\?)?=(?!=)/gu;

const captures = (source: string, pattern: RegExp): string[] =>
  Array.from(source.matchAll(pattern), (match) => match[1]);

function hoistedIn(node: SyntaxNode): Identifier[] {
  if (node.type === "VariableDeclaration") return node.kind === "var" ? declaredIdentifiers(node) : [];
  return /Function|Class|Expression|^TS/.test(node.type) ? [] : childrenOf(node).flatMap(hoistedIn);
}

function declaredBy(node: AnyNode): Identifier[] {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local);
  if ("declaration" in node && node.declaration) return declaredBy(node.declaration);
  if ("id" in node && node.id?.type === "Identifier") return [node.id];
  return [...declaredIdentifiers(node), ...hoistedIn(node)];
}

function refusalOf(program: Program): SourceError | undefined {
  try {
    checkSyntax(program);
    return undefined;
  } catch (error) {
    if (error instanceof SourceError) return error;
    throw error;
  }
}

export function typeCell(source: string): TypedCell {
  const { mapped, program, error } = repair(source);
  const names = program
    ? program.body.flatMap(declaredBy).map(({ name }) => name)
    : captures(source, DECLARED);
  const assignments = [...source.matchAll(ASSIGNED)].filter(
    ({ index }) => !DECLARING.test(source.slice(Math.max(0, index - 16), index)),
  );
  return {
    source,
    mapped: program ? chain(mapped, lowerForTypes(mapped.text, program)) : mapped,
    error: error ?? (program && refusalOf(program)),
    declared: new Set([...names, ...captures(source, MADE_GLOBAL)].filter((name) => !isGlue(name))),
    words: new Set(source.match(WORD)),
    assigned: new Set([...assignments.map((match) => match[1]), ...captures(source, REGISTERED)]),
  };
}
