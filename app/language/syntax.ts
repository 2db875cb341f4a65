import type * as acorn from "acorn";

export interface Slice extends acorn.Node {
  type: "Slice";
  lower: acorn.Expression | null;
  upper: acorn.Expression | null;
  step: acorn.Expression | null;
}

export interface Ellipsis extends acorn.Node {
  type: "Ellipsis";
}

/** What stands between the brackets of an index, unless that is a single expression. */
export interface IndexList extends acorn.Node {
  type: "IndexList";
  indices: (acorn.Expression | Slice | Ellipsis)[];
}

const WRAPPER_TYPES = [
  "ParenthesizedExpression",
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSTypeAssertion",
  "TSInstantiationExpression",
] as const;

/** Parentheses or type syntax around an expression, which leave its value and its `this` as they are. */
interface Wrapper extends acorn.Node {
  type: (typeof WRAPPER_TYPES)[number];
  expression: acorn.Expression;
}

/** The other TypeScript nodes that a pass looks at. */
type TypeScriptNode = acorn.Node &
  (
    | { type: "TSModuleBlock"; body: acorn.Statement[] }
    | { type: "TSEnumDeclaration" | "TSModuleDeclaration" }
    | { type: "TSTypeReference" | "TSExpressionWithTypeArguments" | "Decorator" }
  );

export type SyntaxNode = acorn.AnyNode | Slice | Ellipsis | IndexList | Wrapper | TypeScriptNode;

export type FunctionNode =
  | acorn.FunctionDeclaration
  | acorn.AnonymousFunctionDeclaration
  | acorn.FunctionExpression
  | acorn.ArrowFunctionExpression;

/** A mistake in the text being compiled. `offset` counts UTF-16 units from its start. */
export class SourceError extends SyntaxError {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

const wrapperTypes = new Set<string>(WRAPPER_TYPES);

export function isWrapper(node: SyntaxNode): node is Wrapper {
  return wrapperTypes.has(node.type);
}

export function unwrap(node: SyntaxNode): SyntaxNode {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** Whether JavaScript would name this value after the variable that it is assigned to. */
export function isAnonymousFunction(node: SyntaxNode): boolean {
  const inner = unwrap(node);
  if (inner.type === "ArrowFunctionExpression") return true;
  return (inner.type === "FunctionExpression" || inner.type === "ClassExpression") && !inner.id;
}

function isNode(value: unknown): value is SyntaxNode {
  return typeof value === "object" && value !== null && "type" in value && "start" in value;
}

/** A node's children in the order of the text. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  // The key of `{ a }` covers the same text as its value.
  if (node.type === "Property" && node.shorthand) return [node.value];
  const children: SyntaxNode[] = [];
  for (const value of Object.values(node) as unknown[]) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children.sort((a, b) => a.start - b.start);
}

export function walk(node: SyntaxNode, visit: (node: SyntaxNode) => void): void {
  visit(node);
  for (const child of childrenOf(node)) walk(child, visit);
}

/** The nodes that cover an offset, outermost first. */
export function nodesAt(node: SyntaxNode, offset: number): SyntaxNode[] {
  const child = childrenOf(node).find(({ start, end }) => start <= offset && offset < end);
  return child ? [node, ...nodesAt(child, offset)] : [node];
}

/** Where the first token at or after `offset` starts. */
export function nextTokenStart(source: string, offset: number): number {
  const blank = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
  blank.lastIndex = offset;
  blank.test(source);
  return blank.lastIndex;
}

/** The names that a declaration or a pattern binds. */
export function declaredIdentifiers(node: acorn.AnyNode | null | undefined): acorn.Identifier[] {
  switch (node?.type) {
    case "Identifier":
      return [node];
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "VariableDeclarator":
      return declaredIdentifiers(node.id);
    case "VariableDeclaration":
      return node.declarations.flatMap(declaredIdentifiers);
    case "ArrayPattern":
      return node.elements.flatMap(declaredIdentifiers);
    case "ObjectPattern":
      return node.properties.flatMap(declaredIdentifiers);
    case "Property":
      return declaredIdentifiers(node.value);
    case "AssignmentPattern":
      return declaredIdentifiers(node.left);
    case "RestElement":
      return declaredIdentifiers(node.argument);
    default:
      return [];
  }
}

/** Whether the node or anything inside it passes the test. */
export function contains(node: SyntaxNode, test: (node: SyntaxNode) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}
