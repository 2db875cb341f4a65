import type { DoWhileStatement, ForStatement, Identifier, WhileStatement } from "acorn";
import { childrenOf, contains, type FunctionNode, isWrapper, type SyntaxNode, unwrap } from "./syntax.ts";

export type Loop = ForStatement | WhileStatement | DoWhileStatement;

export function isLoop(node: SyntaxNode): node is Loop {
  return node.type === "ForStatement" || node.type === "WhileStatement" || node.type === "DoWhileStatement";
}

/**
 * What a name from outside must hold: `Math`, a plain function, or what gives a number, a boolean or undefined after so
 * many indices.
 */
type Role = number | "Math" | "function";

/**
 * A loop that meets no tensor and calls only `Math` and plain functions, provided that each name from outside fits its
 * role as the loop starts. Nothing in it can then give one of them a value that does not fit.
 */
export interface PlainLoop {
  readonly roles: ReadonlyMap<string, Role>;
  /** Every mention of a name from outside. */
  readonly mentions: ReadonlySet<SyntaxNode>;
  /** Those of the names that it assigns. */
  readonly written: ReadonlySet<string>;
  readonly mathMembers: ReadonlySet<string>;
  readonly readsLength: boolean;
}

type Locals = ReadonlySet<string>;

const OTHER_OPERATORS = new Set(["in", "instanceof", ".*", "@", "typeof", "delete", "&&=", "||=", "??="]);

function withDeclared(locals: Locals, statements: readonly SyntaxNode[]): Locals {
  const declarators = statements.flatMap((node) =>
    node.type === "VariableDeclaration" && node.kind !== "var" ? node.declarations : [],
  );
  return new Set([...locals, ...declarators.flatMap(({ id }) => (id.type === "Identifier" ? id.name : []))]);
}

export function findPlainLoop(loop: SyntaxNode, parameters: Locals = new Set()): PlainLoop | undefined {
  const roles = new Map<string, Role>();
  const mentions = new Set<SyntaxNode>();
  const written = new Set<string>();
  /** A `length` does not tell how deep an array is, so these wait for its other mentions. */
  const measured: [SyntaxNode, Locals][] = [];
  const mathMembers = new Set<string>();

  function canPlay(node: Identifier, role: Role, locals: Locals): boolean {
    if (locals.has(node.name)) return role === 0;
    mentions.add(node);
    if (!roles.has(node.name)) roles.set(node.name, role);
    return roles.get(node.name) === role;
  }

  function isOfMath(node: SyntaxNode, locals: Locals): boolean {
    if (node.type !== "MemberExpression" || node.computed || node.property.type !== "Identifier")
      return false;
    if (node.object.type !== "Identifier" || node.object.name !== "Math") return false;
    mathMembers.add(node.property.name);
    return canPlay(node.object, "Math", locals);
  }

  /** Whether `depth` more indices would lead from this to a number. */
  function isArray(node: SyntaxNode, depth: number, locals: Locals): boolean {
    const inner = unwrap(node);
    if (inner.type === "Identifier") return canPlay(inner, depth, locals);
    if (inner.type !== "MemberExpression" || !inner.computed) return false;
    return isPlain(inner.property, locals) && isArray(inner.object, depth + 1, locals);
  }

  function isTarget(node: SyntaxNode, locals: Locals): boolean {
    const inner = unwrap(node);
    if (inner.type === "Identifier" && !locals.has(inner.name)) written.add(inner.name);
    return (inner.type !== "MemberExpression" || inner.computed) && isPlain(node, locals);
  }

  function isPlain(node: SyntaxNode, locals: Locals): boolean {
    const areChildrenPlain = (inner = locals): boolean =>
      childrenOf(node).every((child) => isPlain(child, inner));
    if (isWrapper(node)) return isPlain(node.expression, locals);
    if ("operator" in node && OTHER_OPERATORS.has(node.operator)) return false;
    switch (node.type) {
      case "Literal":
        return typeof node.value === "number" || typeof node.value === "boolean";
      case "Identifier":
        return canPlay(node, 0, locals);
      case "MemberExpression": {
        const name = !node.computed && node.property.type === "Identifier" ? node.property.name : "";
        if (/^[A-Z]/.test(name)) return isOfMath(node, locals);
        if (name === "length") measured.push([node.object, locals]);
        return name === "length" || isArray(node, 0, locals);
      }
      case "CallExpression": {
        const { callee } = node;
        const isKnown =
          callee.type === "Identifier" ? canPlay(callee, "function", locals) : isOfMath(callee, locals);
        return isKnown && node.arguments.every((item) => isPlain(item, locals));
      }
      case "AssignmentExpression":
        return isTarget(node.left, locals) && isPlain(node.right, locals);
      case "UpdateExpression":
        return isTarget(node.argument, locals);
      case "VariableDeclaration":
        return ["var", "let", "const"].includes(node.kind) && areChildrenPlain();
      case "VariableDeclarator":
        return isTarget(node.id, locals) && (!node.init || isPlain(node.init, locals));
      case "BlockStatement":
      case "ForStatement":
        return areChildrenPlain(withDeclared(locals, childrenOf(node)));
      case "BreakStatement":
      case "ContinueStatement":
        return true;
      case "UnaryExpression":
      case "BinaryExpression":
      case "LogicalExpression":
      case "ConditionalExpression":
      case "SequenceExpression":
      case "ExpressionStatement":
      case "EmptyStatement":
      case "IfStatement":
      case "ReturnStatement":
      case "WhileStatement":
      case "DoWhileStatement":
        return areChildrenPlain();
      default:
        return false;
    }
  }

  if (!isPlain(loop, parameters)) return undefined;
  for (const [object, locals] of measured) {
    const role = object.type === "Identifier" && roles.get(object.name);
    if (!isArray(object, typeof role === "number" && role > 1 ? role : 1, locals)) return undefined;
  }
  return { roles, mentions, written, mathMembers, readsLength: measured.length > 0 };
}

/**
 * A plain function has a body that could be a plain loop's, and changes nothing outside itself. It has no loop, so its
 * caller need not poll at each call.
 */
export function findPlainFunction({ async, generator, params, body }: FunctionNode): PlainLoop | undefined {
  const names = params.flatMap((parameter) => (parameter.type === "Identifier" ? parameter.name : []));
  if (async || generator || names.length < params.length) return undefined;
  const plain = findPlainLoop(body, new Set(names));
  if (!plain || plain.written.size > 0 || plain.roles.has("arguments") || contains(body, isLoop))
    return undefined;
  return [...plain.roles.values()].some((role) => typeof role === "number" && role > 0) ? undefined : plain;
}
