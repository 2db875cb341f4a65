// A poll costs more than the body of a tight loop, and its call keeps V8 from optimising the loop around it.
// So an innermost loop is polled from outside where that is possible.
import type { ForStatement, WhileStatement } from "acorn";
import { type Code, glue } from "./code.ts";
import type { Loop } from "./find-plain-loop.ts";
import { helper, PREFIX } from "./helpers.ts";
import { FLAGS, makesCalls, pollBefore } from "./insert-safepoints.ts";
import type { Lowering, Rule } from "./lowering.ts";
import { childrenOf, contains, type SyntaxNode, unwrap } from "./syntax.ts";

const TURNS_BETWEEN_POLLS = 16384;
const END = `${PREFIX}end`;
const TURNS = `${PREFIX}turns`;

/** How to lower the parts of a loop. */
interface Manner {
  readonly rule?: Rule;
  readonly testRule: Rule;
  /** Only for a `PlainLoop`: the statements that write its local copies back, so that a poll publishes current values. */
  readonly writeBack?: string;
  /** Those of the copies that hold no array or function. */
  readonly scalars?: readonly string[];
}

function targetOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "AssignmentExpression") return unwrap(node.left);
  if (node.type === "UpdateExpression") return unwrap(node.argument);
  return node.type === "VariableDeclarator" ? node.id : undefined;
}

function mayWrite(node: SyntaxNode, name: string): boolean {
  return contains(node, (part) => {
    const target = targetOf(part);
    return target?.type === "Identifier" && target.name === name;
  });
}

/** Recognises a plain `for (let i = 0; i < bound; i++)` whose bound is fixed. */
function findCount(
  loop: ForStatement,
): { counter: SyntaxNode; operator: string; bound: SyntaxNode } | undefined {
  const { init, test, update, body } = loop;
  if (init?.type !== "VariableDeclaration" || test?.type !== "BinaryExpression") return;
  const [{ id, init: start }] = init.declarations;
  if (id.type !== "Identifier" || init.declarations.length > 1 || mayWrite(body, id.name)) return;
  const isCounter = (node: SyntaxNode): boolean => node.type === "Identifier" && node.name === id.name;
  if (start?.type !== "Literal" || typeof start.value !== "number" || start.value > 2 ** 32) return;
  if (update?.type !== "UpdateExpression" || update.operator !== "++" || !isCounter(update.argument)) return;
  // Writing an element can lengthen an array.
  const writesElements = contains(body, (part) => targetOf(part)?.type === "MemberExpression");
  const varies = (node: SyntaxNode): boolean =>
    node.type === "Identifier"
      ? mayWrite(loop, node.name)
      : node.type === "CallExpression" ||
        (node.type === "MemberExpression" && (node.computed || writesElements));
  if (!isCounter(test.left) || !["<", "<="].includes(test.operator) || contains(test.right, varies)) return;
  return { counter: test.left, operator: test.operator, bound: test.right };
}

function isInnermost(loop: Loop): boolean {
  return !childrenOf(loop).some((part) => contains(part, ({ type }) => /^(For|While|DoWhile)/.test(type)));
}

/**
 * A function that V8 inlines brings its tests for tensors, so the loop is not peeled and its variables stay boxed. That
 * is avoided if V8 can see that they start as numbers.
 */
function withNumbers(loop: Loop, stretch: Code, scalars: readonly string[] = []): Code {
  if (scalars.length === 0 || !isInnermost(loop) || !makesCalls(loop)) return stretch;
  const test = scalars.map((name) => `typeof ${name} === "number"`).join(" && ");
  const conversions = scalars.map((name) => `${name} = +${name}; `).join("");
  return glue(loop.start)`if (${test}) { ${conversions}${stretch} } else ${stretch}`;
}

/** Runs a plain loop in stretches, and polls between them. */
function pollOutside(loop: ForStatement | WhileStatement, lowering: Lowering, manner: Manner): Code {
  const at = glue(loop.start);
  const lower = (node?: SyntaxNode | null): Code => (node ? lowering.lower(node, manner.rule) : []);
  const { init, update } = loop.type === "ForStatement" ? loop : {};
  const repeat = (setup: Code | string, test: Code, hasEnded: Code | string): Code => {
    const first = init && init.type !== "VariableDeclaration" ? at`(${lower(init)})` : lower(init);
    const poll = `${manner.writeBack ?? ""}if (${FLAGS} !== 0) ${helper("safepoint")}();`;
    const stretch = at`for (; ${test}; ${lower(update)}) { ${lower(loop.body)} }`;
    return at`{ ${first}; for (;;) { ${poll} ${setup}; ${withNumbers(loop, stretch, manner.scalars)} if (${hasEnded}) break; } }`;
  };
  const count = loop.type === "ForStatement" && findCount(loop);
  if (!count) {
    const test = loop.test ? at` && (${lowering.lower(loop.test, manner.testRule)})` : [];
    return repeat(`let ${TURNS} = ${TURNS_BETWEEN_POLLS}`, at`--${TURNS} !== 0${test}`, `${TURNS} !== 0`);
  }
  const bound = at`(${lower(count.bound)})`;
  const next = at`${lower(count.counter)} + ${String(TURNS_BETWEEN_POLLS)}`;
  const isWithin = (limit: Code | string): Code => at`${lower(count.counter)} ${count.operator} ${limit}`;
  const setup = at`const ${END} = ${next} < ${bound} ? ${next} : ${bound}`;
  return repeat(setup, isWithin(END), at`${isWithin(END)} || !(${isWithin(bound)})`);
}

/** Lowers a loop, with what lets the main thread be heard in it. */
export function pollInLoop(loop: Loop, lowering: Lowering, manner: Manner): Code | undefined {
  const { rule, testRule, writeBack } = manner;
  const isPlain = writeBack !== undefined;
  if (lowering.stoppable && isPlain && loop.type !== "DoWhileStatement")
    return pollOutside(loop, lowering, manner);
  const { isInLoop, isInTry } = lowering.frame;
  const mayEnd = loop.test && loop.test.type !== "Literal";
  // The loop around it polls. Should this one never end, Stop interrupts it as it does a regex.
  const isCovered = !isPlain && isInnermost(loop) && mayEnd && isInLoop && !isInTry && !makesCalls(loop);
  return lowering.rewriteChildren(loop, (child) => {
    if (child === loop.body)
      return isCovered ? (rule ?? false) : (body) => pollBefore(body, lowering, rule, writeBack);
    // A declaration in the head takes no semicolon of its own.
    if (child.type === "VariableDeclaration")
      return (head) => lowering.rewriteChildren(head, () => rule ?? false);
    return (child === loop.test ? testRule : rule) ?? false;
  });
}
