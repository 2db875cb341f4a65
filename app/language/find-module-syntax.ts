import type * as acorn from "acorn";
import type { TopLevelName } from "./find-names.ts";
import { PREFIX } from "./helpers.ts";
import { declaredIdentifiers } from "./syntax.ts";
import { type ModuleRequest, namespaceName } from "./unit.ts";

/** The variable that holds a default export with no name of its own. */
export const DEFAULT_EXPORT = `${PREFIX}default`;

/** An export of a requested module, or with no name its whole namespace. */
interface Imported {
  readonly request: number;
  readonly name?: string;
}

export interface ModuleSyntax {
  readonly requests: ModuleRequest[];
  /** By local name. */
  readonly imports: Map<string, Imported>;
  /** By exported name: a local name, or what is exported again. */
  readonly exports: Map<string, string | Imported>;
}

type Requesting = acorn.ImportDeclaration | acorn.ExportAllDeclaration | acorn.ExportNamedDeclaration;

export function accessImported({ request, name }: Imported): string {
  return namespaceName(request) + (name === undefined ? "" : `[${JSON.stringify(name)}]`);
}

function textOf(name: acorn.Identifier | acorn.Literal): string {
  return name.type === "Identifier" ? name.name : String(name.value);
}

function importedName(specifier: acorn.ImportDeclaration["specifiers"][number]): string | undefined {
  if (specifier.type === "ImportSpecifier") return textOf(specifier.imported);
  return specifier.type === "ImportDefaultSpecifier" ? "default" : undefined;
}

export function findModuleSyntax(
  program: acorn.Program,
  names: ReadonlyMap<string, TopLevelName>,
  typeNames: ReadonlySet<string>,
): ModuleSyntax {
  const syntax: ModuleSyntax = { requests: [], imports: new Map(), exports: new Map() };
  const exportLists = program.body.filter(
    (node) => node.type === "ExportNamedDeclaration" && !node.declaration,
  );
  const isUsedAsValue = (local: string): boolean =>
    (names.get(local)?.references ?? []).some((use) => !exportLists.some((list) => encloses(list, use)));

  const addRequest = (node: Requesting, source: acorn.Literal): number => {
    const request = syntax.requests.length;
    const specifiers = node.type === "ImportDeclaration" ? node.specifiers : [];
    const required = specifiers.flatMap((specifier) => {
      const name = importedName(specifier);
      syntax.imports.set(specifier.local.name, { request, name });
      return name !== undefined && isUsedAsValue(specifier.local.name)
        ? [{ name, offset: specifier.start }]
        : [];
    });
    const locals = specifiers.map(({ local }) => local.name);
    syntax.requests.push({
      specifier: textOf(source),
      attributes: Object.fromEntries(node.attributes.map(({ key, value }) => [textOf(key), textOf(value)])),
      offset: source.start,
      required,
      typesOnly: locals.length > 0 && locals.every((local) => typeNames.has(local) && !isUsedAsValue(local)),
      exportsAll: node.type === "ExportAllDeclaration" && !node.exported,
    });
    return request;
  };

  for (const node of program.body) {
    if (node.type === "ImportDeclaration") {
      addRequest(node, node.source);
    } else if (node.type === "ExportAllDeclaration") {
      const request = addRequest(node, node.source);
      if (node.exported) syntax.exports.set(textOf(node.exported), { request });
    } else if (node.type === "ExportDefaultDeclaration") {
      syntax.exports.set("default", declaredName(node.declaration) ?? DEFAULT_EXPORT);
    } else if (node.type === "ExportNamedDeclaration") {
      const request = node.source ? addRequest(node, node.source) : undefined;
      for (const { local, exported } of node.specifiers) {
        const name = textOf(local);
        // A name that nothing declares any more was a type.
        if (request !== undefined) syntax.exports.set(textOf(exported), { request, name });
        else if (names.get(name)?.kind !== "free") syntax.exports.set(textOf(exported), name);
      }
      for (const { name } of declaredIdentifiers(node.declaration)) syntax.exports.set(name, name);
    }
  }
  return syntax;
}

function encloses(outer: acorn.Node, inner: acorn.Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function declaredName(node: acorn.AnyNode): string | undefined {
  return node.type === "FunctionDeclaration" || node.type === "ClassDeclaration" ? node.id?.name : undefined;
}
