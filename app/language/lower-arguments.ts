// Arguments whose value alone would mislead.
//
// JavaScript forgets how a number was written, so a literal such as `128.0` or `128` goes to the tensor library as a
// `FloatingLiteral` or a bigint, after a check that the callee is one of the library's operations. And JavaScript sees
// a 0-d tensor as an object, so where one goes to `includes`, `get` and their kind, to `new Set` or to `switch`, it is
// swapped for the key that it stands for.
import type { CallExpression, NewExpression, SwitchStatement } from "acorn";
import { isComparison, isText, mayBeTensor, notationOf } from "./classify.ts";
import { type Code, glue } from "./code.ts";
import { recipientOf } from "./find-tuples.ts";
import { helper, type Notation, PREFIX, WRAPPING_CALL } from "./helpers.ts";
import { markMask } from "./lower-operators.ts";
import type { Lowering } from "./lowering.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

const TAKES_KEY = /^(?:includes|indexOf|lastIndexOf|has|get|set|add|delete)$/;
const TAKES_MASK = /^(?:where|masked[A-Z]\w+|logical[A-Z]\w+)$/;
const TYPED_ARRAY = /^(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array$/;
const TESTS_NUMBER = /^(?:isNaN|isFinite|isInteger|isSafeInteger)$/;

function isNamed(node: SyntaxNode | undefined, ...names: string[]): boolean {
  return node?.type === "Identifier" && names.includes(node.name);
}

function memberNameOf(node: SyntaxNode): string | undefined {
  if (node.type !== "MemberExpression") return undefined;
  const { computed, property } = node;
  if (computed)
    return property.type === "Literal" && typeof property.value === "string" ? property.value : undefined;
  return property.type === "Identifier" ? property.name : undefined;
}

/** For `Number.isNaN`, "isNaN". */
function numberTestOf(node: SyntaxNode): string | undefined {
  const name = memberNameOf(unwrap(node)) ?? "";
  return TESTS_NUMBER.test(name) && isNamed(recipientOf(node), "Number") ? name : undefined;
}

/** The literals among arguments and their options whose notation can matter to a function of this name. */
function literalsIn(given: readonly SyntaxNode[], name: string): [SyntaxNode, Notation][] {
  const values = given.flatMap((node): SyntaxNode[] =>
    node.type === "ObjectExpression"
      ? node.properties.flatMap((property) => (property.type === "Property" ? [property.value] : []))
      : [node],
  );
  return values.flatMap((node): [SyntaxNode, Notation][] => {
    const notation = notationOf(node);
    const isFraction = node.type === "Literal" && !Number.isInteger(node.value);
    // As an argument, 1e9 is more often a count or a unit of time than a float.
    const matters = notation === "integer" ? WRAPPING_CALL.test(name) : notation === "point" && !isFraction;
    return notation && matters ? [[node, notation]] : [];
  });
}

/** The arguments of a call that depend on who receives it. */
interface Dependents {
  readonly recipient: SyntaxNode;
  /** Null where the recipient is the function itself. */
  readonly method: string | null;
  readonly literals: readonly [SyntaxNode, Notation][];
  readonly key: SyntaxNode | undefined;
  readonly masks: readonly SyntaxNode[];
}

export function dependentsOf(call: CallExpression): Dependents | undefined {
  const callee = unwrap(call.callee);
  const method = memberNameOf(callee) ?? null;
  const name = callee.type === "Identifier" ? callee.name : method;
  const recipient = recipientOf(callee);
  if (name === null || !recipient || recipient.type === "Super" || isNamed(recipient, "Math", "eval")) return;
  // The recipient goes into a temporary, whose name an anonymous function would take.
  if (!mayBeTensor(recipient) && recipient.type !== "ArrayExpression") return;
  const literals = literalsIn(call.arguments, name);
  const first = call.arguments.at(0);
  const takesKey = method !== null && TAKES_KEY.test(method) && first?.type !== "SpreadElement";
  const key = takesKey && first && !isText(first) ? first : undefined;
  const masks = TAKES_MASK.test(name) ? call.arguments.filter(isComparison) : [];
  return key || literals.length + masks.length > 0 ? { recipient, method, literals, key, masks } : undefined;
}

function scalarOf(node: SyntaxNode, code: Code | string, test?: string): Code {
  return glue(node.start)`(${helper("scalarOf")}((${code})${test ? `, "${test}"` : ""}))`;
}

/** Arranges for a call's arguments to be wrapped when they are lowered. It may take a temporary. */
export function prepareArguments(call: CallExpression, lowering: Lowering): void {
  const dependents = dependentsOf(call);
  if (dependents) {
    const { recipient, method, literals, key, masks } = dependents;
    const held = lowering.temporary();
    const both = `${held}, ${JSON.stringify(method)}`;
    lowering.wrapLater(recipient, (code) => glue(recipient.start)`(${held} = (${code}))`);
    for (const [node, notation] of literals)
      lowering.wrapLater(
        node,
        (code) => glue(node.start)`${helper("literal")}(${both}, ${code}, "${notation}")`,
      );
    for (const node of masks) {
      markMask(node, lowering);
      lowering.wrapLater(node, (code) => glue(node.start)`${helper("maskFor")}(${both}, ${code})`);
    }
    if (key) lowering.wrapLater(key, (code) => glue(key.start)`${helper("keyFor")}(${both}, ${code})`);
  }
  const [test, first] = [numberTestOf(call.callee), call.arguments.at(0)];
  if (test && first && first.type !== "SpreadElement" && mayBeTensor(first))
    lowering.wrapLater(first, (code) => scalarOf(first, code, test));
  // As in `losses.some(Number.isNaN)`.
  const passed =
    first &&
    /^(?:some|every|filter|map|find(?:Last)?(?:Index)?)$/.test(memberNameOf(unwrap(call.callee)) ?? "") &&
    numberTestOf(first);
  if (passed) {
    const item = `${PREFIX}item`;
    lowering.wrapLater(
      first,
      (code) => glue(first.start)`(${item}) => (${code})(${scalarOf(first, item, passed)})`,
    );
  }
}

export function lowerNew(node: NewExpression, lowering: Lowering): Code | undefined {
  const [items] = node.arguments;
  // V8 makes a list of an iterator's items first.
  if (
    node.callee.type === "Identifier" &&
    TYPED_ARRAY.test(node.callee.name) &&
    items &&
    items.type !== "SpreadElement" &&
    mayBeTensor(items)
  )
    lowering.wrapLater(items, (code) => glue(items.start)`${helper("listed")}(${code})`);
  const code = lowering.rewriteChildren(node);
  if (!isNamed(node.callee, "Map", "Set") || node.arguments.length === 0) return code;
  return glue(node.start)`(${helper("noteKeys")}(${code ?? lowering.copy(node)}))`;
}

export function lowerSwitch(node: SwitchStatement, lowering: Lowering): Code | undefined {
  for (const value of [node.discriminant, ...node.cases.map(({ test }) => test)])
    if (value && mayBeTensor(value)) lowering.wrapLater(value, (code) => scalarOf(value, code));
  return lowering.rewriteChildren(node);
}
