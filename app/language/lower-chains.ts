import type { CallExpression, ChainExpression, MemberExpression, UnaryExpression } from "acorn";
import { type Code, glue, join } from "./code.ts";
import { helper } from "./helpers.ts";
import { dependentsOf, prepareArguments } from "./lower-arguments.ts";
import { holdIndex, lowerTarget, mayIndexTensor, placeOf, readIndex } from "./lower-indexing.ts";
import type { Lowering } from "./lowering.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

type Link = MemberExpression | CallExpression;

/** What is done with the end of a chain. */
type Use = "read" | "call" | "delete";

function splitChain(chain: ChainExpression): { base: SyntaxNode; links: Link[] } {
  const links: Link[] = [];
  let base: SyntaxNode = chain.expression;
  for (let node = unwrap(base); node.type === "MemberExpression" || node.type === "CallExpression";) {
    links.unshift(node);
    base = node.type === "MemberExpression" ? node.object : node.callee;
    node = unwrap(base);
  }
  return { base, links };
}

function accessPlainly(object: Code, link: MemberExpression, lowering: Lowering): Code {
  const at = glue(lowering.tokenAfter(link.object));
  return link.computed
    ? at`${object}[${lowering.lower(link.property)}]`
    : at`${object}.${lowering.copy(link.property)}`;
}

/** Reads a method and binds it, for a call that a test will separate from the read. */
function accessBound(object: Code, link: MemberExpression, lowering: Lowering): Code {
  const origin = lowering.tokenAfter(link.object);
  const bind = (method: Code, receiver: string): Code =>
    glue(origin)`${helper("bind")}(${method}, ${receiver})`;
  if (link.object.type === "Super") return bind(accessPlainly(object, link, lowering), "this");
  if (mayIndexTensor(link)) {
    const held = holdIndex(object, link, lowering);
    return bind(placeOf(held, origin), held.object);
  }
  const receiver = lowering.temporary();
  return bind(accessPlainly(glue(origin)`(${receiver} = ${object})`, link, lowering), receiver);
}

function cutsChain(link: Link, lowering: Lowering): boolean {
  const isRewritten =
    link.type === "MemberExpression" ? mayIndexTensor(link) : dependentsOf(link) !== undefined;
  return isRewritten || lowering.tuples.has(link);
}

/** A lowered index or a check would cut a chain in two, so a chain that has one gets explicit tests for its `?.`. */
export function lowerChain(chain: ChainExpression, lowering: Lowering, use: Use = "read"): Code | undefined {
  const { base, links } = splitChain(chain);
  if (!links.some((link) => cutsChain(link, lowering))) {
    return lowering.rewriteChildren(chain);
  }
  for (const link of links) if (link.type === "CallExpression") prepareArguments(link, lowering);
  const tests: Code[] = [];
  let value =
    links[0].type === "CallExpression" && unwrap(base).type === "ChainExpression"
      ? lowering.lower(base, lowerCallee)
      : lowering.lowerUnnamed(base);
  links.forEach((link, i) => {
    const origin = lowering.tokenAfter(link.type === "CallExpression" ? link.callee : link.object);
    const at = glue(origin);
    const next = links.at(i + 1);
    if (link.optional) {
      const name = lowering.temporary();
      tests.push(at`(${name} = ${value}) == null`);
      value = at`${name}`;
    }
    if (link.type === "CallExpression") {
      const items = link.arguments.map((argument) => lowering.lower(argument));
      value = at`${value}(${join(origin, items, ", ")})`;
    } else if (next ? next.type === "CallExpression" && next.optional : use === "call") {
      value = accessBound(value, link, lowering);
    } else if (!mayIndexTensor(link) || (!next && use === "delete")) {
      value = accessPlainly(value, link, lowering);
    } else if (next?.type === "CallExpression") {
      value = placeOf(holdIndex(value, link, lowering), origin);
    } else {
      value = readIndex(value, link, lowering);
    }
    value = lowering.wrap(link, value);
  });
  const [skipped, operator] = use === "delete" ? ["true", "delete "] : ["void 0", ""];
  return glue(chain.start)`(${join(chain.start, tests, " || ")} ? ${skipped} : ${operator}${value})`;
}

/** Lowers what is called or used as a template's tag, keeping its `this`. */
export function lowerCallee(node: SyntaxNode, lowering: Lowering): Code | undefined {
  const inner = unwrap(node);
  if (inner.type !== "ChainExpression") return lowerTarget(node, lowering);
  const chain = lowerChain(inner, lowering, "call");
  return chain && glue(node.start)`(${chain})`;
}

/** A tensor has no elements to delete, so the last access of the operand stays JavaScript's. */
export function lowerDelete(node: UnaryExpression, lowering: Lowering): Code | undefined {
  const operand = unwrap(node.argument);
  if (operand.type === "MemberExpression") {
    const member = lowering.rewriteChildren(operand);
    return member && glue(node.start)`delete ${member}`;
  }
  return operand.type === "ChainExpression" &&
    splitChain(operand).links.some((link) => cutsChain(link, lowering))
    ? lowerChain(operand, lowering, "delete")
    : lowering.rewriteChildren(node);
}
