import { tsPlugin } from "@sveltejs/acorn-typescript";
import type { Program } from "acorn";
import * as acorn from "acorn";
import { PREFIX } from "./helpers.ts";
import { pythonSyntaxError } from "./python-habits.ts";
import { type IndexList, nextTokenStart, SourceError, walk } from "./syntax.ts";

const tokens = acorn.tokTypes;

/** The members of acorn's parser that a plugin works with, which its declarations leave out. */
interface ParserInternals {
  input: string;
  pos: number;
  type: acorn.TokenType;
  value: unknown;
  start: number;
  end: number;
  parse(): acorn.Program;
  next(): void;
  eat(type: acorn.TokenType): boolean;
  expect(type: acorn.TokenType): void;
  raise(offset: number, message: string): never;
  canInsertSemicolon(): boolean;
  startNode(): acorn.Node;
  startNodeAt(offset: number, location: unknown): acorn.Node;
  finishNode<T extends acorn.Node>(node: acorn.Node, type: T["type"]): T;
  finishToken(type: acorn.TokenType, value: unknown): void;
  readToken_dot(): void;
  readNumber(startsWithDot: boolean): void;
  parseMaybeAssign(): acorn.Expression;
  parseExprOp(...rest: unknown[]): acorn.Expression;
  parseSubscript(base: acorn.Node, start: number, location: unknown, ...rest: unknown[]): acorn.Node;
  checkLocalExport(name: acorn.Identifier): void;
}

type ParserClass = new (options: acorn.Options, input: string) => ParserInternals;

const TypeScriptParser = acorn.Parser.extend(tsPlugin()) as unknown as ParserClass;

/** `2.*a` is `2 .* a`, but `2.**a` is JavaScript's `2. ** a`. */
const WHOLE_NUMBER_BEFORE_OPERATOR = /(?:0|[1-9](?:_?\d)*)(?=\.\*(?!\*))/y;

/** `@name` or `@name(…)`, and then what it decorates. */
const DECORATOR = /@[\w$.]+(?:\(.*\))?\s+[\w$#@]/y;

class KindlingParser extends TypeScriptParser {
  override readToken_dot(): void {
    if (this.input[this.pos + 1] !== "*") return super.readToken_dot();
    if (this.input[this.pos + 2] === "=") {
      this.raise(this.pos, "There is no .*= operator. Write a.mul_(b) to multiply element-wise in place");
    }
    this.pos += 2;
    // The token of `%` has the precedence of `*` without its other uses, such as `function*`.
    this.finishToken(tokens.modulo, ".*");
  }

  override readNumber(startsWithDot: boolean): void {
    WHOLE_NUMBER_BEFORE_OPERATOR.lastIndex = this.pos;
    const digits = WHOLE_NUMBER_BEFORE_OPERATOR.exec(this.input)?.[0];
    if (digits === undefined) return super.readNumber(startsWithDot);
    this.pos += digits.length;
    this.finishToken(tokens.num, Number(digits.replaceAll("_", "")));
  }

  override parseExprOp(...rest: unknown[]): acorn.Expression {
    if (this.input[this.start] === "@" && this.type !== tokens.template && !this.startsDecorator()) {
      if (this.input[this.end] === "=") this.raise(this.start, "There is no @= operator. Write a = a @ b");
      this.type = tokens.modulo;
      this.value = "@";
    }
    return super.parseExprOp(...rest);
  }

  startsDecorator(): boolean {
    DECORATOR.lastIndex = this.start;
    return this.canInsertSemicolon() && DECORATOR.test(this.input);
  }

  override parseSubscript(
    base: acorn.Node,
    start: number,
    location: unknown,
    ...rest: unknown[]
  ): acorn.Node {
    const [insideNew] = rest;
    const optional =
      this.type === tokens.questionDot &&
      !insideNew &&
      this.input[nextTokenStart(this.input, this.end)] === "[";
    if (optional) this.next();
    if (!this.eat(tokens.bracketL)) return super.parseSubscript(base, start, location, ...rest);
    const node = this.startNodeAt(start, location);
    Object.assign(node, { object: base, property: this.parseIndices(), computed: true, optional });
    this.expect(tokens.bracketR);
    return this.finishNode(node, "MemberExpression");
  }

  parseIndices(): acorn.Node {
    const list = this.startNode();
    const indices: IndexList["indices"] = [];
    do indices.push(this.parseIndex());
    while (this.eat(tokens.comma));
    const [first] = indices;
    if (indices.length === 1 && first.type !== "Slice" && first.type !== "Ellipsis") return first;
    return this.finishNode(Object.assign(list, { indices }), "IndexList");
  }

  parseIndex(): IndexList["indices"][number] {
    const node = this.startNode();
    if (this.eat(tokens.ellipsis)) return this.finishNode(node, "Ellipsis");
    const lower = this.type === tokens.colon ? null : this.parseMaybeAssign();
    if (lower && this.type !== tokens.colon) return lower;
    this.next();
    const upper = this.parseSliceBound();
    const step = this.eat(tokens.colon) ? this.parseSliceBound() : null;
    return this.finishNode(Object.assign(node, { lower, upper, step }), "Slice");
  }

  parseSliceBound(): acorn.Expression | null {
    const omitted = [tokens.colon, tokens.comma, tokens.bracketR].includes(this.type);
    return omitted ? null : this.parseMaybeAssign();
  }
}

class ErasedParser extends (acorn.Parser as unknown as ParserClass) {
  /** `export { Name }` may name a type, whose declaration has been erased. */
  override checkLocalExport(): void {}
}

function parseWith(Parser: ParserClass, source: string, options: Partial<acorn.Options>): acorn.Program {
  try {
    return new Parser({ ecmaVersion: "latest", sourceType: "module", ...options }, source).parse();
  } catch (error) {
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    throw new SourceError(error.message.replace(/ \(\d+:\d+\)$/, ""), Number(error.pos));
  }
}

/** Parses what a user writes: TypeScript with slices, `...`, comma lists, `@` and `.*`. */
export function parse(source: string): acorn.Program {
  try {
    return parseWith(KindlingParser, source, { locations: true, preserveParens: true });
  } catch (error) {
    throw error instanceof SourceError ? (pythonSyntaxError(source, error.offset) ?? error) : error;
  }
}

/** Parses lowered code whose types have been erased. */
export function parseErased(source: string): acorn.Program {
  return parseWith(ErasedParser, source, { ranges: true });
}

/** Refuses what parses but cannot run. */
export function checkSyntax(program: Program): void {
  walk(program, (node) => {
    if (node.type === "Decorator") throw new SourceError("Decorators are not supported", node.start);
    if (node.type === "Identifier" && node.name.startsWith(PREFIX)) {
      throw new SourceError(`Names that start with ${PREFIX} are reserved`, node.start);
    }
  });
}
