import type { Program } from "acorn";
import { type Code, glue, type MappedText, print } from "./code.ts";
import { accessImported, declaredName, DEFAULT_EXPORT, findModuleSyntax } from "./find-module-syntax.ts";
import type { ModuleSyntax } from "./find-module-syntax.ts";
import { findNames, type TopLevelName } from "./find-names.ts";
import { helper } from "./helpers.ts";
import { calls, nameFunction, NameRewriter, PLAIN_IF, type Replacement } from "./rewrite-names.ts";
import { isAnonymousFunction, type SyntaxNode, unwrap } from "./syntax.ts";
import { bindingName, HOST, type ModuleRequest, namespaceName, type UnitKind } from "./unit.ts";

interface LinkOptions {
  readonly kind: UnitKind;
  readonly typeNames: ReadonlySet<string>;
  /** Enums and namespaces. They compile to a `var` that would merge with the one from an earlier run. */
  readonly mergingNames: ReadonlySet<string>;
}

interface LinkedText extends MappedText {
  readonly requests: readonly ModuleRequest[];
}

type Names = ReadonlyMap<string, TopLevelName>;

/**
 * Turns a JavaScript module into the body of an asynchronous function that talks to a `UnitHost`.
 * A cell's function returns its last value in an array, so that a promise is shown and not awaited.
 */
export function link(source: string, program: Program, options: LinkOptions): LinkedText {
  const names = findNames(program);
  const syntax = findModuleSyntax(program, names, options.typeNames);
  const isCell = options.kind === "cell";
  const rewriter = new NameRewriter(
    source,
    isCell ? replaceWithBindings(names) : replaceImports(names, syntax),
    findStoredTests(names, isCell),
  );
  const hoisted: Code[] = [];
  const hoistedNotes: Code[] = [];
  const last = program.body.findLast((node) => !doesNothing(node));

  const rewriteStatement = (node: SyntaxNode): Code => {
    const at = glue(node.start);
    if (node.type === "ImportDeclaration" || node.type === "ExportAllDeclaration") return [];
    if (node.type === "ExportNamedDeclaration")
      return node.declaration ? rewriteStatement(node.declaration) : [];
    if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      if (declaredName(declaration)) return rewriteStatement(declaration);
      const code = at`(${rewriter.code(declaration)})`;
      const isAnonymous = declaration.type.endsWith("Declaration") || isAnonymousFunction(declaration);
      const statement = at`const ${DEFAULT_EXPORT} = ${isAnonymous ? nameFunction("default", code, node.start) : code};\n`;
      if (declaration.type !== "FunctionDeclaration") return statement;
      hoisted.push(statement);
      return [];
    }
    if (isCell && node === last && node.type === "ExpressionStatement") {
      return at`return [(${rewriter.code(node.expression)})];`;
    }
    const plain = isCell && findPlainGuard(node);
    if (plain) {
      const note = at`${bindingName(plain.name)}.notePlain(${rewriter.code(plain.guard)});\n`;
      if (node.type !== "FunctionDeclaration") return at`${rewriter.code(node)}\n${note}`;
      hoistedNotes.push(note);
    }
    const name = isCell && node.type === "ClassDeclaration" ? declaredName(node) : undefined;
    return at`${rewriter.code(node)}${name ? ` ${bindingName(name)}.variable = ${name};` : ""}\n`;
  };

  const statements = program.body.map(rewriteStatement);
  const prologue = isCell
    ? cellPrologue(names, syntax, options)
    : glue(0)`${linkCall(syntax, syntax.exports)}`;
  return { ...print([hoisted, prologue, hoistedNotes, statements]), requests: syntax.requests };
}

/** For a statement that declares one plain function and nothing else. */
function findPlainGuard(node: SyntaxNode): { name: string; guard: SyntaxNode } | undefined {
  const declared =
    node.type === "VariableDeclaration" && node.declarations.length === 1 ? node.declarations[0] : node;
  if (declared.type !== "VariableDeclarator" && declared.type !== "FunctionDeclaration") return undefined;
  const value = declared.type === "VariableDeclarator" ? declared.init && unwrap(declared.init) : declared;
  if (
    declared.id?.type !== "Identifier" ||
    !value ||
    !("params" in value) ||
    value.body.type !== "BlockStatement"
  )
    return undefined;
  const first = value.body.body.at(0);
  const call = first?.type === "ExpressionStatement" ? first.expression : undefined;
  return call?.type === "CallExpression" && calls(call, PLAIN_IF)
    ? { name: declared.id.name, guard: call.arguments[0] }
    : undefined;
}

/** Erasing a namespace leaves its bare `var` at the very end, after what the user wrote last. */
function doesNothing(node: SyntaxNode): boolean {
  if (node.type !== "VariableDeclaration") return node.type === "EmptyStatement";
  return node.kind === "var" && node.declarations.every(({ init }) => !init);
}

function replaceImports(names: Names, { imports }: ModuleSyntax): Map<SyntaxNode, Replacement> {
  const replacements = new Map<SyntaxNode, Replacement>();
  for (const [local, imported] of imports) {
    for (const use of names.get(local)?.references ?? [])
      replacements.set(use, { text: accessImported(imported) });
  }
  return replacements;
}

/** Free names go through bindings too, because a later cell may declare them. */
function replaceWithBindings(names: Names): Map<SyntaxNode, Replacement> {
  const replacements = new Map<SyntaxNode, Replacement>();
  for (const [name, { kind, declarations, references }] of names) {
    const binding = bindingName(name);
    const member = kind === "const" ? "constant" : kind === "let" ? "variable" : "value";
    for (const use of references)
      replacements.set(use, { text: `${binding}.value`, typeText: `${binding}.type`, binding });
    for (const declaration of declarations) replacements.set(declaration, { text: `${binding}.${member}` });
  }
  return replacements;
}

/** A file's free names are globals, and so is each name of a notebook until it is declared. */
function findStoredTests(names: Names, isCell: boolean): Map<SyntaxNode, string> {
  const tests = new Map<SyntaxNode, string>();
  for (const [name, { kind, references }] of names) {
    if ((!isCell && kind !== "free") || name === "NaN" || name === "Infinity") continue;
    const asGlobal = `${helper("isStoredGlobal")}("${name}")`;
    const test = isCell ? `(${bindingName(name)}.isDeclared || ${asGlobal})` : asGlobal;
    for (const use of references) tests.set(use, test);
  }
  return tests;
}

function linkCall({ requests, imports }: ModuleSyntax, exports: ModuleSyntax["exports"]): string {
  const variables = requests.map((_, i) => namespaceName(i));
  const receivers = variables.map((variable) => `(namespace) => { ${variable} = namespace; }`);
  const getters = [...exports].map(([name, source]) => {
    const origin = typeof source === "string" ? (imports.get(source) ?? source) : source;
    return `[${JSON.stringify(name)}]: () => ${typeof origin === "string" ? origin : accessImported(origin)}`;
  });
  const declaration = variables.length > 0 ? `var ${variables.join(", ")}; ` : "";
  return `${declaration}await ${HOST}.link({ ${getters.join(", ")} }, [${receivers.join(", ")}]);\n`;
}

function cellPrologue(names: Names, syntax: ModuleSyntax, { mergingNames }: LinkOptions): Code {
  const lookups = [...names.keys()].map(
    (name) => `const ${bindingName(name)} = ${HOST}.binding("${name}");\n`,
  );
  const declarations = [...names].map(([name, { kind }]) => {
    const binding = bindingName(name);
    const imported = syntax.imports.get(name);
    if (imported?.name !== undefined) {
      return `${binding}.follow(${namespaceName(imported.request)}, ${JSON.stringify(imported.name)});\n`;
    }
    if (imported) return `${binding}.constant = ${accessImported(imported)};\n`;
    if (kind === "function") return `${binding}.variable = ${name};\n`;
    if (kind !== "var") return "";
    return mergingNames.has(name) ? `${binding}.variable = void 0;\n` : `${binding}.hoist();\n`;
  });
  return glue(0)`${lookups.join("")}${linkCall(syntax, new Map())}${declarations.join("")}`;
}
