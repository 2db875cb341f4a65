// What can be said of a member and its counterpart before any element is read.
import { countText } from "../text/numbers.ts";
import type { Pair } from "./checkpoint-comparison.ts";
import type { Member, PlainMember, TensorMember } from "./data-file.ts";
import { isFloating } from "./dtype.ts";
import { haveOneShape, overlapOf } from "./overlap.ts";
import { literal, visible } from "./plain-text.ts";
import { type Detailed, isVast } from "./stored-parts.ts";
import { elementCount } from "./view-geometry.ts";

export const isUncomparable = (member: Member): boolean =>
  !member.view && !!member.isUnread && !member.stored;

/** Such as "float16" or "Q4_K". */
export const typeOf = ({ view, storedAs }: TensorMember): string =>
  storedAs?.isElementType ? storedAs.type : view.dtype;

export function describeMember(member: Member): string {
  if (member.view) {
    const tensor = `${typeOf(member)} [${member.view.shape.join(", ")}]`;
    // A format that holds only tensors stores a plain number as one.
    return member.text === undefined ? tensor : `${member.text} as ${tensor}`;
  }
  const { description = member.text, bytes } = member.stored ?? {};
  return bytes ? `${description} of ${countText(elementCount(bytes.shape))} bytes` : description;
}

/** What may set apart two members of one value, in the terms of their format. */
function traitsOf(member: Member, isRenamed: boolean): (string | undefined)[] {
  const columns =
    member.view && member.columns?.map((name) => (/^[\p{L}\d_]+$/u.test(name) ? name : literal(name)));
  return [
    columns && `with columns ${columns.join(", ")}`,
    member.storedType && `(${member.storedType})`,
    isRenamed ? undefined : `at ${member.accessor}`,
  ];
}

const EXCERPT_REACH = 20;

function aroundFirstDifference(a: string, b: string): [string, string] | undefined {
  if (a === b) return undefined;
  let place = 0;
  while (a[place] === b[place]) place++;
  const [start, end] = [Math.max(0, place - EXCERPT_REACH), place + EXCERPT_REACH];
  const excerpt = (text: string): string =>
    `${start > 0 ? "…" : ""}${visible(text.slice(start, end))}${end < text.length ? "…" : ""}`;
  return [excerpt(a), excerpt(b)];
}

export type Judgement = Pick<Pair, "verdicts" | "sides" | "operand" | "isOverlap">;

/** For two members that are not tensors: how they differ, if that is known without reading any bytes. */
function judgePlain(a: PlainMember, b: PlainMember, sides: readonly [string, string]): Judgement | undefined {
  if (a.stored || b.stored) {
    if (a.stored?.description !== b.stored?.description) return { verdicts: ["changed"], sides };
    return a.stored?.bytes?.shape[0] === b.stored?.bytes?.shape[0]
      ? undefined
      : { verdicts: ["different"], sides };
  }
  const excerpts = a.fullText && b.fullText && aroundFirstDifference(a.fullText, b.fullText);
  if (excerpts) return { verdicts: ["different"], sides: excerpts };
  if (a.text !== b.text) return { verdicts: ["different"], sides };
  if (a.digest !== b.digest)
    return { verdicts: ["different"], sides: [sides[0], "the same at first, and different further on"] };
  if (a.order && a.order.sorted === b.order?.sorted && a.order.given !== b.order.given)
    return { verdicts: ["changed"], sides: ["keys in one order", "the same keys in another"] };
  return undefined;
}

const isSpelledIn = (value: PlainMember, { parsed }: PlainMember): boolean =>
  parsed?.text === value.text && parsed.digest === value.digest;

/** For a plain value and what another format stores in its place: a tensor, or text. */
function judgeStandIn(a: Member, b: Member, sides: readonly [string, string]): Judgement | undefined {
  if (!a.view && !b.view) return isSpelledIn(a, b) || isSpelledIn(b, a) ? { verdicts: ["same"] } : undefined;
  if (a.view && b.view) return undefined;
  if (a.scalar && b.scalar)
    return a.scalar === b.scalar ? { verdicts: ["same"] } : { verdicts: ["different"], sides };
  const [first, second] = [a.view ?? a.elements, b.view ?? b.elements];
  return first && second && haveOneShape(first, second)
    ? { verdicts: [], operand: { ...first, minus: second } }
    : undefined;
}

/** For two tensors of one shape. Their parts have pairs of their own, which stand for these. */
function judgeVast(a: Detailed, b: Detailed, areAlike: boolean): Judgement {
  const isByParts =
    areAlike && a.vast === "byParts" && b.vast === "byParts" && a.view?.dtype === b.view?.dtype;
  return { verdicts: [isByParts ? "same" : "uncompared"] };
}

/** For two tensors of other shapes. If one has only grown, the part that both have is compared. */
function judgeReshaped(a: Member, b: Member, sides: readonly [string, string]): Judgement {
  const overlap = a.view && b.view && !isVast(a) && !isVast(b) && overlapOf(a.view.shape, b.view.shape);
  if (!overlap) return { verdicts: ["changed"], sides };
  const operand = { ...a.view, shape: overlap, minus: { ...b.view, shape: overlap } };
  return { verdicts: ["changed"], sides, operand, isOverlap: true };
}

/** For a GGUF's tensor and its source. The converter chooses among the types of float, so those do not count. */
export function judgeConverted(a: TensorMember, b: TensorMember): Judgement {
  const sides = [describeMember(a), describeMember(b)] as const;
  if (isFloating(a.view.dtype) !== isFloating(b.view.dtype)) return { verdicts: ["changed"], sides };
  return haveOneShape(a.view, b.view)
    ? { verdicts: [], operand: { ...a.view, minus: b.view } }
    : judgeReshaped(a, b, sides);
}

export function judge(a: Member, b: Member, isOneFormat: boolean, isRenamed: boolean): Judgement {
  if (isUncomparable(a) || isUncomparable(b)) return { verdicts: ["uncompared"] };
  const [ofA, ofB] = isOneFormat ? [traitsOf(a, isRenamed), traitsOf(b, isRenamed)] : [[], []];
  const isUnlike = (_: unknown, place: number): boolean => ofA[place] !== ofB[place];
  const sides = [
    [describeMember(a), ...ofA.filter(isUnlike)].filter(Boolean).join(" "),
    [describeMember(b), ...ofB.filter(isUnlike)].filter(Boolean).join(" "),
  ] as const;
  const standIn = isOneFormat ? undefined : judgeStandIn(a, b, sides);
  if (standIn) return standIn;
  if (!a.view && !b.view) {
    const judgement = judgePlain(a, b, sides);
    if (judgement) return judgement;
  } else if (!a.view || !b.view || !haveOneShape(a.view, b.view)) return judgeReshaped(a, b, sides);
  if (isVast(a) || isVast(b)) return judgeVast(a, b, isOneFormat && !isRenamed && sides[0] === sides[1]);
  const [first, second] = [a.view ?? a.stored?.bytes, b.view ?? b.stored?.bytes];
  const operand = first && second && { ...first, minus: second };
  // Another format may have no choice but to hold a quantised or sparse tensor's plain values.
  const isRetyped = isOneFormat && a.view && b.view && typeOf(a) !== typeOf(b);
  return ofA.some(isUnlike) || isRetyped || first?.dtype !== second?.dtype
    ? { verdicts: ["changed"], sides, operand }
    : { verdicts: operand ? [] : ["same"], operand };
}
