import type { CallExpression, TaggedTemplateExpression, VariableDeclaration } from "acorn";
import { type Code, copy, glue, join, replaceChildren } from "./code.ts";
import { IS_STORED, PREFIX } from "./helpers.ts";
import { declaredIdentifiers, isAnonymousFunction, nextTokenStart, type SyntaxNode } from "./syntax.ts";
import { HOST } from "./unit.ts";

/** Lowered code calls this on a name. Linking gives its binding, or undefined if it is not a notebook's. */
export const BINDING_OF = `${PREFIX}bindingOf`;

/** A plain function starts by calling this on its guard. Linking takes the call out. */
export const PLAIN_IF = `${PREFIX}plainIf`;

/** What stands in for one mention of a name. */
export interface Replacement {
  readonly text: string;
  /** Stands in for all of `typeof name`, where `text` could throw. */
  readonly typeText?: string;
  readonly binding?: string;
}

export function calls({ callee }: CallExpression, name: string): boolean {
  return callee.type === "Identifier" && callee.name === name;
}

/** Gives an anonymous function the name that an assignment to a plain variable would have. */
export function nameFunction(name: string, value: Code, origin: number): Code {
  const key = JSON.stringify(name);
  return glue(origin)`({ [${key}]: ${value} })[${key}]`;
}

/** Replaces variables with properties without changing `this` or any function's name. */
export class NameRewriter {
  readonly #source: string;
  readonly #replacements: ReadonlyMap<SyntaxNode, Replacement>;
  readonly #storedTests: ReadonlyMap<SyntaxNode, string>;

  /** `storedTests` has the answer to `IS_STORED` for each mention that may reach a global. */
  constructor(
    source: string,
    replacements: ReadonlyMap<SyntaxNode, Replacement>,
    storedTests: ReadonlyMap<SyntaxNode, string>,
  ) {
    this.#storedTests = storedTests;
    this.#source = source;
    this.#replacements = replacements;
  }

  code(node: SyntaxNode): Code {
    return this.#rewrite(node) ?? copy(this.#source, node.start, node.end);
  }

  #rewrite(node: SyntaxNode): Code | undefined {
    const at = glue(node.start);
    switch (node.type) {
      case "Identifier": {
        const replacement = this.#replacements.get(node);
        return replacement && at`${replacement.text}`;
      }
      case "Property": {
        if (!node.shorthand || node.key.type !== "Identifier") break;
        const value = this.#rewrite(node.value);
        return value && at`${node.key.name === "__proto__" ? `["__proto__"]` : node.key.name}: ${value}`;
      }
      case "UnaryExpression": {
        const typeText = node.operator === "typeof" && this.#replacements.get(node.argument)?.typeText;
        if (typeText) return at`${typeText}`;
        break;
      }
      case "CallExpression":
        if (calls(node, IS_STORED)) return at`${this.#storedTests.get(node.arguments[0]) ?? "true"}`;
        if (calls(node, BINDING_OF))
          return at`${this.#replacements.get(node.arguments[0])?.binding ?? "(void 0)"}`;
        if (calls(node, PLAIN_IF)) return [];
        return this.#rewriteCall(node);
      case "TaggedTemplateExpression":
        return this.#rewriteCall(node);
      case "AssignmentExpression":
      case "AssignmentPattern":
        return this.#rewriteAssignment(node, node.left, node.right);
      case "VariableDeclarator":
        return node.init ? this.#rewriteAssignment(node, node.id, node.init) : this.#rewrite(node.id);
      case "VariableDeclaration":
        if (this.#isReplaced(node)) return this.#rewriteDeclaration(node);
        break;
      case "ForInStatement":
      case "ForOfStatement":
        return replaceChildren(this.#source, node, (child) =>
          child === node.left && child.type === "VariableDeclaration" && this.#isReplaced(child)
            ? this.code(child.declarations[0].id)
            : this.#rewrite(child),
        );
      case "MetaProperty":
        return node.meta.name === "import" ? at`${HOST}.meta` : undefined;
      case "ImportExpression": {
        const items = [node.source, node.options].flatMap((item) => (item ? [at`(${this.code(item)})`] : []));
        return at`${HOST}.import(${join(node.start, items, ", ")})`;
      }
    }
    return replaceChildren(this.#source, node, (child) => this.#rewrite(child));
  }

  #rewriteCall(node: CallExpression | TaggedTemplateExpression): Code | undefined {
    const callee = node.type === "CallExpression" ? node.callee : node.tag;
    const replacement = this.#replacements.get(callee);
    if (!replacement) return replaceChildren(this.#source, node, (child) => this.#rewrite(child));
    // V8 blames the opening parenthesis for such a call, so that is generated too, on behalf of the name.
    const next = nextTokenStart(this.#source, callee.end);
    const opening = this.#source[next] === "(" ? "(" : "";
    const start = opening ? next + 1 : callee.end;
    const rest =
      replaceChildren(
        this.#source,
        node,
        (child) => (child === callee ? undefined : this.#rewrite(child)),
        start,
      ) ?? copy(this.#source, start, node.end);
    const before = copy(this.#source, node.start, callee.start);
    return glue(callee.start)`${before}(0, ${replacement.text})${opening}${rest}`;
  }

  #rewriteAssignment(node: SyntaxNode, target: SyntaxNode, value: SyntaxNode): Code | undefined {
    return replaceChildren(this.#source, node, (child) =>
      child === value &&
      target.type === "Identifier" &&
      this.#replacements.has(target) &&
      isAnonymousFunction(value)
        ? nameFunction(target.name, this.code(value), value.start)
        : this.#rewrite(child),
    );
  }

  #isReplaced(node: VariableDeclaration): boolean {
    return declaredIdentifiers(node).some((identifier) => this.#replacements.has(identifier));
  }

  #rewriteDeclaration(node: VariableDeclaration): Code {
    const assignments = node.declarations.map((declarator) => {
      const code = this.code(declarator);
      return declarator.init || node.kind === "var" ? code : glue(declarator.start)`${code} = void 0`;
    });
    const end = this.#source[node.end - 1] === ";" ? ";" : "";
    return glue(node.start)`(${join(node.start, assignments, ", ")})${end}`;
  }
}
