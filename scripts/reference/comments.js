// Reads the JSDoc of a file's exports, and of its classes' members.
import { readFileSync } from "node:fs";
import ts from "typescript";

/**
 * @typedef {object} Comment
 * @property {string} name
 * @property {string} [owner] the class or interface of a member
 * @property {string[]} [parameters] as they are declared, for a function or a method
 * @property {string} text
 * @property {{ code: string, expected?: string }[]} examples
 */

/** @type {(parameter: ts.ParameterDeclaration) => string} */
function parameterText({ name, dotDotDotToken, questionToken, initializer }) {
  return `${dotDotDotToken ? "..." : ""}${name.getText()}${questionToken || initializer ? "?" : ""}`;
}

/**
 * The longest list among a function's overloads, unless another of them has a comment too.
 * @type {(node: ts.SignatureDeclaration) => readonly ts.ParameterDeclaration[]}
 */
function parametersOf(node) {
  /** @type {ts.SignatureDeclaration[]} */
  const overloads = [];
  node.parent.forEachChild((other) => {
    if (ts.isFunctionLike(other) && other.name?.getText() === node.name?.getText()) overloads.push(other);
  });
  if (overloads.filter((each) => ts.getJSDocCommentsAndTags(each).length > 0).length > 1)
    return node.parameters;
  return overloads.reduce((longest, other) =>
    other.parameters.length >= longest.parameters.length ? other : longest,
  ).parameters;
}

/**
 * @param {ts.Node} node
 * @param {string} name
 * @param {string} [owner]
 * @returns {Comment[]} one comment, or none for what is undocumented or internal
 */
function commentOn(node, name, owner) {
  const block = ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc);
  const lines =
    block
      ?.getText()
      .slice(3, -2)
      .split("\n")
      .map((line) => line.replace(/^\s*\*?/, "").trim()) ?? [];
  if (lines.length === 0 || lines.some((line) => line.startsWith("@internal"))) return [];
  const [description, ...tags] = `\n${lines.join("\n")}`.split("\n@");
  const examples = tags
    .filter((tag) => tag.startsWith("example"))
    .map((tag) => {
      const code = tag.slice("example".length).trim();
      const split = code.lastIndexOf(" // ");
      return split < 0
        ? { code }
        : { code: code.slice(0, split), expected: code.slice(split + " // ".length) };
    });
  const isCalled = ts.isFunctionLike(node) && !ts.isAccessor(node);
  const text = description.replaceAll("\n", " ").trim();
  return [
    { name, owner, parameters: isCalled ? parametersOf(node).map(parameterText) : undefined, text, examples },
  ];
}

/** @type {(path: string) => Comment[]} */
export function readComments(path) {
  const { statements } = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  // A reserved word, such as `var`, is exported under another name than it is declared with.
  const renamed = new Map(
    statements
      .filter(ts.isExportDeclaration)
      .flatMap(({ exportClause }) =>
        exportClause && ts.isNamedExports(exportClause) ? [...exportClause.elements] : [],
      )
      .map(({ propertyName, name }) => [propertyName?.text, name.text]),
  );
  /** @type {(declaration: ts.NamedDeclaration) => Comment[]} */
  const ifExported = (declaration) => {
    const name = declaration.name?.getText() ?? "";
    const isExported = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export;
    return isExported || renamed.has(name) ? commentOn(declaration, renamed.get(name) ?? name) : [];
  };
  return statements.flatMap((statement) => {
    if (ts.isClassDeclaration(statement) || ts.isInterfaceDeclaration(statement)) {
      const members = statement.members.flatMap((member) =>
        member.name && ts.isIdentifier(member.name)
          ? commentOn(member, member.name.text, statement.name?.text)
          : [],
      );
      return ts.isClassDeclaration(statement) ? [...ifExported(statement), ...members] : members;
    }
    const declaration = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations[0]
      : statement;
    return ts.isVariableDeclaration(declaration) || ts.isFunctionDeclaration(declaration)
      ? ifExported(declaration)
      : [];
  });
}
