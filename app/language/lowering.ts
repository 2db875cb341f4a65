import type { Program } from "acorn";
import { type Code, copy, glue, replaceChildren } from "./code.ts";
import { findTuples } from "./find-tuples.ts";
import { helper, PREFIX } from "./helpers.ts";
import { isAnonymousFunction, nextTokenStart, type SyntaxNode } from "./syntax.ts";

const ENDS_IN_SEMICOLON = new Set([
  ...["Expression", "Return", "Throw", "Break", "Continue", "DoWhile", "Debugger"].map(
    (kind) => `${kind}Statement`,
  ),
  ...["Variable", "Import", "ExportAll", "ExportDefault", "ExportNamed"].map((kind) => `${kind}Declaration`),
  ...["TSTypeAliasDeclaration", "TSImportEqualsDeclaration", "TSDeclareFunction", "PropertyDefinition"],
]);

/** The generated variables of one function. No closure captures them, so they die with its call. */
export class Frame {
  readonly isAsync: boolean;
  /** How many temporaries hold a value at the point being lowered. */
  live = 0;
  readonly temporaries: string[] = [];
  usesRun = false;
  /** Whether the point being lowered is in a loop's body. */
  isInLoop = false;
  /** Whether it is in a `try` with a `finally`, which an interruption would skip. */
  isInTry = false;

  constructor(isAsync: boolean) {
    this.isAsync = isAsync;
  }

  within<T>(place: "isInLoop" | "isInTry", body: () => T): T {
    const outer = this[place];
    this[place] = true;
    const result = body();
    this[place] = outer;
    return result;
  }
}

/** A value that has been evaluated once and may be mentioned many times. */
interface Held {
  /** Empty, or an assignment followed by a comma. */
  readonly setup: Code;
  readonly name: string;
}

/** Gives a node's replacement, or undefined to keep its text. */
export type Rule = (node: SyntaxNode, lowering: Lowering) => Code | undefined;

export interface LowerOptions {
  /** Adds the polls that let Stop end the code. */
  readonly stoppable: boolean;
  /** The names of the tensor library's functions and methods. Only calls by these names are fused. */
  readonly operationNames?: ReadonlySet<string>;
}

/** The state that the rules share while they lower one text. */
export class Lowering {
  readonly source: string;
  readonly stoppable: boolean;
  readonly operationNames: ReadonlySet<string>;
  /** The statement whose value a cell shows. */
  readonly lastStatement: SyntaxNode | undefined;
  /** By the expression that is given a tuple, the error for it. */
  readonly tuples: ReadonlyMap<SyntaxNode, string>;
  readonly #wrappers = new Map<SyntaxNode, (code: Code) => Code>();
  /** Statements with a label. `continue` needs such a loop to stay a loop. */
  readonly labelled = new Set<SyntaxNode>();
  /** Expressions whose value may be a temporary, since only an operator or an operation reads it. */
  readonly inner = new Set<SyntaxNode>();
  /** Comparisons whose value goes to `&`, `where` or their kind. */
  readonly masks = new Set<SyntaxNode>();
  readonly #rule: Rule;
  readonly #topFrame = new Frame(true);
  frame = this.#topFrame;

  constructor(source: string, program: Program, { stoppable, operationNames }: LowerOptions, rule: Rule) {
    this.source = source;
    this.stoppable = stoppable;
    this.operationNames = operationNames ?? new Set();
    this.lastStatement = program.body.findLast(({ type }) => type !== "EmptyStatement");
    this.tuples = findTuples(source, program);
    this.#rule = rule;
  }

  /** Whether the point being lowered is outside every function and loop. */
  get isRunOnce(): boolean {
    return this.frame === this.#topFrame && !this.frame.isInLoop;
  }

  /** Applies a rule, and frees the temporaries that it took. */
  rewrite(node: SyntaxNode, rule: Rule = this.#rule): Code | undefined {
    const { live } = this.frame;
    const code = rule(node, this);
    this.frame.live = live;
    return code;
  }

  lower(node: SyntaxNode, rule?: Rule): Code {
    return this.rewrite(node, rule) ?? this.copy(node);
  }

  /** Rewrites each child, by the rule that `ruleFor` picks or else as an ordinary value or statement. */
  rewriteChildren(node: SyntaxNode, ruleFor?: (child: SyntaxNode) => Rule | false): Code | undefined {
    return replaceChildren(this.source, node, (child) => this.rewrite(child, ruleFor?.(child) || undefined));
  }

  copy(node: SyntaxNode): Code {
    return copy(this.source, node.start, node.end);
  }

  /** Lowered code starts and ends with parentheses, so each implied semicolon is written out. */
  terminate(node: SyntaxNode, code: Code | undefined): Code | undefined {
    if (!ENDS_IN_SEMICOLON.has(node.type) || this.source[node.end - 1] === ";") return code;
    if (node.type === "ExportNamedDeclaration" && node.declaration) return code;
    return glue(node.end)`${code ?? this.copy(node)};`;
  }

  /** Where the operator or bracket that follows a node starts. */
  tokenAfter(node: SyntaxNode): number {
    return nextTokenStart(this.source, node.end);
  }

  /** A variable that is the caller's until its rule returns. */
  temporary(): string {
    const index = this.frame.live++;
    return (this.frame.temporaries[index] ??= PREFIX + index);
  }

  holdCode(code: Code, origin: number): Held {
    const name = this.temporary();
    return { setup: glue(origin)`${name} = ${code}, `, name };
  }

  hold(node: SyntaxNode): Held {
    if (node.type === "Literal" && typeof node.value === "number") {
      return { setup: [], name: this.source.slice(node.start, node.end) };
    }
    return this.holdCode(this.lowerUnnamed(node), node.start);
  }

  /** Lowers a value that goes into a temporary, whose name a function must not take. */
  lowerUnnamed(node: SyntaxNode): Code {
    return isAnonymousFunction(node) ? glue(node.start)`(0, ${this.lower(node)})` : this.lower(node);
  }

  /** Has an expression's code wrapped when it is next lowered, outside any wrapper that it has already. */
  wrapLater(node: SyntaxNode, wrapper: (code: Code) => Code): void {
    const inner = this.#wrappers.get(node);
    this.#wrappers.set(node, inner ? (code) => wrapper(inner(code)) : wrapper);
  }

  needsWrapping(node: SyntaxNode): boolean {
    return this.#wrappers.has(node) || this.tuples.has(node);
  }

  /** Wraps an expression's code as `wrapLater` has asked, and in the check for a tuple if it is given one. */
  wrap(node: SyntaxNode, bare: Code): Code {
    const code = this.#wrappers.get(node)?.(bare) ?? bare;
    this.#wrappers.delete(node);
    const message = this.tuples.get(node);
    if (message === undefined) return code;
    return glue(node.start)`(${helper("refuseTuple")}((${code}), ${JSON.stringify(message)}))`;
  }

  inFrame<T>(frame: Frame, body: () => T): T {
    const outer = this.frame;
    this.frame = frame;
    const result = body();
    this.frame = outer;
    return result;
  }
}
