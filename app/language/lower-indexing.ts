import type { MemberExpression } from "acorn";
import { isPrimitive, isText } from "./classify.ts";
import { type Code, glue, join } from "./code.ts";
import { helper } from "./helpers.ts";
import { anyIsObject } from "./lower-operators.ts";
import type { Lowering } from "./lowering.ts";
import { type IndexList, isWrapper, SourceError, type SyntaxNode } from "./syntax.ts";

/** Whether a member access could be a tensor's index. */
export function mayIndexTensor(node: MemberExpression): boolean {
  return node.computed && node.object.type !== "Super" && !isText(node.property);
}

/** Lowers a list that JavaScript alone will see, as in `super[i, j]`, where the comma is an operator. */
export function lowerPlainList(list: IndexList, lowering: Lowering): Code {
  const slice = list.indices.find((index) => index.type === "Slice" || index.type === "Ellipsis");
  if (slice) throw new SourceError("A slice cannot be used here", slice.start);
  return glue(list.start)`(${lowering.rewriteChildren(list) ?? lowering.copy(list)})`;
}

function lowerList(list: IndexList, lowering: Lowering): Code {
  const indices = list.indices.map((index) => {
    const at = glue(index.start);
    if (index.type === "Ellipsis") return at`${helper("ellipsis")}`;
    if (index.type !== "Slice") return lowering.lower(index);
    const bounds = [index.lower, index.upper, index.step].map((part) =>
      part ? lowering.lower(part) : at`null`,
    );
    return at`${helper("slice")}(${join(index.start, bounds, ", ")})`;
  });
  return glue(list.start)`[${join(list.start, indices, ", ")}]`;
}

/** Reads an index of `object`, which is already lowered. */
export function readIndex(object: Code, node: MemberExpression, lowering: Lowering): Code {
  const origin = lowering.tokenAfter(node.object);
  const property = node.property as SyntaxNode;
  if (property.type === "IndexList") {
    return glue(origin)`(${helper("readList")}(${object}, ${lowerList(property, lowering)}))`;
  }
  const target = lowering.holdCode(object, origin);
  const key = lowering.hold(property);
  const value = lowering.temporary();
  const both = `${target.name}, ${key.name}`;
  // Tensors have no integer properties, so the plain read comes first and arrays never reach a helper.
  const plain = `(${value} = ${target.name}[${key.name}]) !== void 0 ? ${value} : ${helper("readMissing")}(${both})`;
  const byObject = isPrimitive(property)
    ? ""
    : `${anyIsObject([key.name])} ? ${helper("readByObject")}(${both}) : `;
  return glue(origin)`(${target.setup}${key.setup}${byObject}${plain})`;
}

/** An index whose object and key have been evaluated into variables. */
interface HeldIndex {
  /** Ends in a test, which is true when `object` has been swapped for a reference into a tensor. */
  readonly redirect: Code;
  readonly object: string;
  readonly key: string;
}

/**
 * Prepares `object[key]` as a place that JavaScript itself can assign, update or call, so that the order of
 * evaluation and `this` need no imitation. For a tensor, the place becomes that `member` of a reference.
 */
export function holdIndex(
  object: Code,
  node: MemberExpression,
  lowering: Lowering,
  member: "value" | "operand" = "value",
): HeldIndex {
  const origin = lowering.tokenAfter(node.object);
  const property = node.property as SyntaxNode;
  const isList = property.type === "IndexList";
  const target = lowering.holdCode(object, origin);
  const key = lowering.holdCode(
    isList ? lowerList(property, lowering) : lowering.lowerUnnamed(property),
    origin,
  );
  const both = `${target.name}, ${key.name}`;
  const indices = isList ? key.name : `[${key.name}]`;
  const swap = `(${target.name} = ${helper("reference")}(${target.name}, ${indices}), ${key.name} = "${member}")`;
  const test = isList
    ? `(${helper("takesList")}(${both}) ? ${swap} : (${key.name} = ${key.name}.pop(), false))`
    : `!${helper("isArray")}(${target.name}) && ${helper("takesIndex")}(${both}) && ${swap}`;
  return { redirect: glue(origin)`${target.setup}${key.setup}${test}`, object: target.name, key: key.name };
}

export function placeOf({ redirect, object, key }: HeldIndex, origin: number): Code {
  return glue(origin)`(${redirect}, ${object})[${key}]`;
}

/** Lowers the target of an assignment, or one part of a destructuring pattern. */
export function lowerTarget(node: SyntaxNode, lowering: Lowering): Code | undefined {
  if (node.type === "MemberExpression" && mayIndexTensor(node)) {
    const held = holdIndex(lowering.lowerUnnamed(node.object), node, lowering);
    return placeOf(held, lowering.tokenAfter(node.object));
  }
  if (isWrapper(node) || ["ArrayPattern", "ObjectPattern", "RestElement"].includes(node.type)) {
    return lowering.rewriteChildren(node, () => lowerTarget);
  }
  if (node.type === "Property" || node.type === "AssignmentPattern") {
    const target = node.type === "Property" ? node.value : node.left;
    return lowering.rewriteChildren(node, (child) => child === target && lowerTarget);
  }
  return lowering.rewrite(node);
}
