// Gives a loop of plain arithmetic a second version, without the tests for tensors. They cost little in themselves, but
// V8 does not peel a loop with a branch that has never run. It then hoists no checks, and boxes a running sum on every
// turn.
//
// A guard chooses the version as the loop starts, and looks for getters and setters without calling them. The plain
// version works on local copies of its variables. Every 16,384 turns it writes them back and polls.
//
// Such a loop may call a notebook's plain functions. Each carries a guard of its own, which the loop's guard asks.
import { type Code, glue } from "./code.ts";
import { findPlainFunction, findPlainLoop, isLoop, type Loop, type PlainLoop } from "./find-plain-loop.ts";
import { helper, IS_STORED, PREFIX } from "./helpers.ts";
import { lowerCondition } from "./lower-conditions.ts";
import type { Lowering, Rule } from "./lowering.ts";
import { pollInLoop } from "./poll-in-loops.ts";
import { BINDING_OF, PLAIN_IF } from "./rewrite-names.ts";
import { childrenOf, type FunctionNode, type SyntaxNode } from "./syntax.ts";

const FITS = `${PREFIX}fits`;
const AVOIDED = `${PREFIX}avoided`;

/** A local variable, which V8 can keep in a register, that stands in for a name from outside. */
function copyOf(name: string): string {
  return `${PREFIX}copy_${name}`;
}

function depthOfLoops(node: SyntaxNode): number {
  return (
    Number(isLoop(node)) + childrenOf(node).reduce((most, child) => Math.max(most, depthOfLoops(child)), 0)
  );
}

/**
 * Makes the copies, and tells whether each fits its role. An array is read through only if the loop starts once.
 * `avoided` is code for the names that no function may read, since only their copies will be up to date.
 */
function testOf(loop: SyntaxNode, plain: PlainLoop, startsOnce: boolean, avoided: string): string {
  const { roles, mathMembers, readsLength } = plain;
  const math = helper("math");
  const tests = [...roles].flatMap(([name, role]) => {
    const copy = copyOf(name);
    const read = `(${copy} = ${name})`;
    if (role === "Math") {
      // A member that is not built in may be a getter, so it is not even read.
      const members = [...mathMembers].map(
        (member) => `${math}.${member} !== void 0 && ${copy}.${member} === ${math}.${member}`,
      );
      return [`${read} === ${math}.Math`, ...members];
    }
    if (role === "function") return [`${BINDING_OF}(${name})?.isPlain(${avoided})`, read];
    const isStored = `${IS_STORED}(${name})`;
    if (role === 0)
      return [
        isStored,
        `(typeof ${read} === "number" || typeof ${copy} === "boolean" || ${copy} === void 0)`,
      ];
    if (startsOnce)
      return [isStored, `${helper("holdsNumbers")}(${read}, ${role}, ${depthOfLoops(loop) > role})`];
    return role === 1
      ? [isStored, `${helper(readsLength ? "isMeasurable" : "isTypedArray")}(${read})`]
      : "false";
  });
  return tests.join(" && ") || "true";
}

/** The statement that starts a plain function, from which linking takes its guard. Empty for any other function. */
export function plainGuardOf(node: FunctionNode, lowering: Lowering): string {
  const plain = lowering.isRunOnce && findPlainFunction(node);
  if (!plain) return "";
  const names = [...plain.roles.keys()];
  const tests = [
    ...names.map((name) => `!${AVOIDED}.includes("${name}")`),
    testOf(node, plain, false, AVOIDED),
  ];
  return `${PLAIN_IF}((${[AVOIDED, ...names.map(copyOf)].join(", ")}) => ${tests.join(" && ")}); `;
}

function plainRule({ mentions, roles }: PlainLoop, writeBack: string): Rule {
  const scalars = [...roles].flatMap(([name, role]) => (role === 0 ? copyOf(name) : []));
  const rule: Rule = (node, lowering) => {
    if (node.type === "Identifier")
      return mentions.has(node) ? glue(node.start)`${copyOf(node.name)}` : undefined;
    const code = isLoop(node)
      ? pollInLoop(node, lowering, { rule, testRule: rule, writeBack, scalars })
      : lowering.rewriteChildren(node, () => rule);
    return lowering.terminate(node, code);
  };
  return rule;
}

export function lowerLoop(node: Loop, lowering: Lowering): Code | undefined {
  const general = pollInLoop(node, lowering, { testRule: lowerCondition });
  const plain = lowering.labelled.has(node) ? undefined : findPlainLoop(node);
  if (!plain) return general;
  const at = glue(node.start);
  const writeBack = [...plain.written].map((name) => `${name} = ${copyOf(name)}; `).join("");
  const variables = [`${FITS} = false`, ...[...plain.roles.keys()].map(copyOf)].join(", ");
  // The guard may throw for a name that does not exist yet or is a constant. The general version then runs, and gives
  // the error at the right moment.
  const test = testOf(node, plain, lowering.isRunOnce, JSON.stringify([...plain.written]));
  const guard = `try { if (${test}) { ${writeBack}${FITS} = true; } } catch {}`;
  const fast = at`try { ${lowering.lower(node, plainRule(plain, writeBack))} } finally { ${writeBack}}`;
  const fallback = lowering.terminate(node, general) ?? lowering.copy(node);
  return at`{ var ${variables}; ${guard} if (${FITS}) ${fast} else ${fallback} }`;
}
