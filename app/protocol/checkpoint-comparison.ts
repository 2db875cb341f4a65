// Whether two files hold the same, member by member. `kindling diff` and the window both take their verdicts from here.
import { countText } from "../text/numbers.ts";
import { type ConvertedInventory, type Match, matchWithSource } from "./conversion.ts";
import { asideTest, comparedMembers, counterpartsOf } from "./counterparts.ts";
import { isFloating } from "./dtype.ts";
import type { Inventory, Member, PlainMember, TensorMember } from "./data-file.ts";
import { literal, visible } from "./plain-text.ts";
import type { Difference, Tolerance } from "./scans.ts";
import { type Detailed, VAST, isVast, withoutNeedlessParts } from "./stored-parts.ts";
import { elementCount } from "./view-geometry.ts";
import type { Operand } from "./view.ts";

export const NO_TOLERANCE: Tolerance = { absolute: 0, relative: 0 };

/** Only tensors of one shape have a difference. */
export function haveOneShape(a: { shape: readonly number[] }, b: { shape: readonly number[] }): boolean {
  return a.shape.join() === b.shape.join();
}

/**
 * In the order of the table. A tensor can be both different and changed, if its type and its values are others. What
 * is aside is metadata that only one of two formats has, which is no difference.
 */
export const VERDICTS = [
  "different",
  "changed",
  "onlyInA",
  "onlyInB",
  "uncompared",
  "same",
  "aside",
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** A member of A and its counterpart in B, or a member that has none. */
export interface Pair {
  readonly id: string;
  readonly name: string;
  readonly a?: Member;
  readonly b?: Member;
  /** What is known without reading any element. */
  readonly verdicts: readonly Verdict[];
  /** How A and B each describe what is not alike in them, their elements apart. */
  readonly sides?: readonly [string, string];
  /** The elements, or an unread member's bytes, that are still to be compared. */
  readonly operand?: Operand;
  /** For a tensor of a GGUF file and its source. */
  readonly match?: Match;
}

const isUncomparable = (member: Member): boolean => !member.view && !!member.isUnread && !member.stored;

export const needsWholeFile = (members: readonly Member[]): boolean => members.some(isUncomparable);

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
function traitsOf(member: Member): (string | undefined)[] {
  const columns =
    member.view && member.columns?.map((name) => (/^[\p{L}\d_]+$/u.test(name) ? name : literal(name)));
  return [
    columns && `with columns ${columns.join(", ")}`,
    member.storedType && `(${member.storedType})`,
    `at ${member.accessor}`,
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

type Judgement = Pick<Pair, "verdicts" | "sides" | "operand">;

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

function judge(a: Member, b: Member, isOneFormat: boolean): Judgement {
  if (isUncomparable(a) || isUncomparable(b)) return { verdicts: ["uncompared"] };
  const [ofA, ofB] = isOneFormat ? [traitsOf(a), traitsOf(b)] : [[], []];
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
  } else if (!a.view || !b.view || !haveOneShape(a.view, b.view)) return { verdicts: ["changed"], sides };
  if (isVast(a) || isVast(b)) return judgeVast(a, b, isOneFormat && sides[0] === sides[1]);
  const [first, second] = [a.view ?? a.stored?.bytes, b.view ?? b.stored?.bytes];
  const operand = first && second && { ...first, minus: second };
  // Another format may have no choice but to hold a quantised or sparse tensor's plain values.
  const isRetyped = isOneFormat && a.view && b.view && typeOf(a) !== typeOf(b);
  return ofA.some(isUnlike) || isRetyped || first?.dtype !== second?.dtype
    ? { verdicts: ["changed"], sides, operand }
    : { verdicts: operand ? [] : ["same"], operand };
}

/** The converter chooses among the types of float, so those do not count. */
function matchedPair(a: TensorMember, b: TensorMember, match: Match): Pair {
  const areAlike = haveOneShape(a.view, b.view) && isFloating(a.view.dtype) === isFloating(b.view.dtype);
  const judgement: Judgement = areAlike
    ? { verdicts: [], operand: { ...a.view, minus: b.view } }
    : { verdicts: ["changed"], sides: [describeMember(a), describeMember(b)] };
  // The embedding has a row of its own too.
  const name = match.how === "tied" ? `${a.name} (tied)` : a.name;
  return { id: `A ${a.accessor} B ${b.accessor}`, name, a, b, match, ...judgement };
}

/** If one file is a GGUF and the other its source, pairs the tensors that were renamed. It gives the rest as they are. */
function pairRenamed(
  first: ConvertedInventory,
  second: ConvertedInventory,
): [Pair[], readonly Member[], readonly Member[]] {
  const [inA, inB] = [comparedMembers(first, second), comparedMembers(second, first)];
  const ordered = <Item>(x: Item, y: Item): [Item, Item] => (first.conversion ? [x, y] : [y, x]);
  const conversion = first.format === second.format ? undefined : (first.conversion ?? second.conversion);
  const matching = conversion && matchWithSource(conversion, ...ordered(inA, inB));
  if (!matching) return [[], inA, inB];
  return [
    matching.matched.map(({ converted, source, match }) => matchedPair(...ordered(converted, source), match)),
    ...ordered(matching.converted, matching.source),
  ];
}

/** In A's order, and then B's. */
function pairMembers(first: Inventory, second: Inventory): Pair[] {
  const isPartial = first.isPartial || second.isPartial;
  const [renamed, inA, inB] = pairRenamed(first, second);
  const isAside = asideTest(first, second);
  const isOneFormat = first.format === second.format;
  const counterparts = counterpartsOf(inA, inB, isOneFormat);
  const paired = new Set(counterparts.values());
  const pairs = inA.flatMap((a): Pair[] => {
    const [b, id, name] = [counterparts.get(a), `A ${a.accessor}`, a.name];
    if (!b) return a.isOptional ? [] : [{ id, name, a, verdicts: [isAside(a) ? "aside" : "onlyInA"] }];
    const pair = { id, name: name || b.name, a, b, ...judge(a, b, isOneFormat) };
    const isSilent = (a.isOptional && b.isOptional) ?? isVast(a);
    return isSilent && pair.verdicts[0] === "same" ? [] : [pair];
  });
  if (isPartial) pairs.push({ id: "rest", name: "(the rest of the files)", verdicts: [] });
  const onlyInB = inB.filter((b) => !paired.has(b) && !b.isOptional);
  return renamed.concat(
    pairs,
    onlyInB.map((b) => ({
      id: `B ${b.accessor}`,
      name: b.name,
      b,
      verdicts: [isAside(b) ? "aside" : "onlyInB"],
    })),
  );
}

/** One comparison of elements that the verdicts wait for. */
export interface PendingScan {
  readonly id: string;
  readonly operand: Operand;
}

/** Compares the files byte for byte. If they are identical, even members that cannot be read are the same. */
function wholeFileScans({ files: inA }: Inventory, { files: inB }: Inventory): PendingScan[] {
  const areAlike = inA.length === inB.length && inA.every((file, place) => haveOneShape(file, inB[place]));
  return areAlike
    ? inA.map((file, place) => ({ id: `file ${place}`, operand: { ...file, minus: inB[place] } }))
    : [];
}

/** What became of a scan: neither field is set until it has ended. */
interface ScanResult {
  readonly value?: Difference;
  readonly error?: string;
  /** Whether it is of contents that have since been replaced. */
  readonly isStale?: boolean;
}

export interface Row<Finding extends ScanResult = ScanResult> extends Pair {
  readonly finding?: Finding;
}

function verdictOn({ value }: ScanResult): Verdict {
  return !value ? "uncompared" : value.count > 0 || value.signedZeroCount > 0 ? "different" : "same";
}

/** Those still to be scanned come just before those that are the same. */
function placeOf({ verdicts }: Row): number {
  return verdicts.length > 0 ? VERDICTS.indexOf(verdicts[0]) : VERDICTS.indexOf("same") - 0.5;
}

/** |A−B|/|A|, or less than any for what is not two tensors. */
export function distanceOf({ a, finding }: Row): number {
  return a?.view && finding?.value ? finding.value.relative : -1;
}

/** The verdicts on two files. Its caller runs the scans, and asks for the rows as often as it likes. */
export class Comparison {
  readonly pairs: readonly Pair[];
  readonly scans: readonly PendingScan[];
  readonly #wholeFiles: readonly PendingScan[];

  constructor(a: Inventory, b: Inventory) {
    this.pairs = pairMembers(a, b);
    this.#wholeFiles = wholeFileScans(a, b);
    this.scans = this.pairs
      .flatMap(({ id, operand }) => (operand ? [{ id, operand }] : []))
      .concat(this.#wholeFiles);
  }

  /** In the order of the verdicts, and within one the furthest apart first. */
  rows<Finding extends ScanResult>(findAny: (id: string) => Finding | undefined): Row<Finding>[] {
    // An old difference is worth showing until it is replaced, but nothing is called the same on old evidence.
    const find = (id: string): Finding | undefined => {
      const finding = findAny(id);
      return finding?.isStale && verdictOn(finding) === "same" ? undefined : finding;
    };
    const areIdentical =
      this.#wholeFiles.length > 0 && this.#wholeFiles.every(({ id }) => verdictOn(find(id) ?? {}) === "same");
    const rows = this.pairs.map((pair): Row<Finding> => {
      if (areIdentical && pair.verdicts[0] === "uncompared") return { ...pair, verdicts: ["same"] };
      const finding = pair.operand && find(pair.id);
      if (!finding) return pair;
      const found = verdictOn(finding);
      const verdicts =
        found === "same" && pair.verdicts.length > 0 ? pair.verdicts : [found, ...pair.verdicts];
      return { ...pair, finding, verdicts };
    });
    // Two that are infinitely far apart tie.
    return withoutNeedlessParts(rows).sort(
      (x, y) => placeOf(x) - placeOf(y) || distanceOf(y) - distanceOf(x) || 0,
    );
  }
}

/** What a scan found that a distance does not tell: bytes that differ, or zeros of the other sign. */
export function remarkOn({ a, operand, finding }: Row): string | undefined {
  if (!operand || !finding?.value) return undefined;
  const { count, signedZeroCount } = finding.value;
  const share = (part: number): string => `${countText(part)} of ${countText(elementCount(operand.shape))}`;
  if (!a?.view && count > 0) return `other ${a?.stored ? "bytes" : "values"}: ${share(count)}`;
  return count === 0 && signedZeroCount > 0
    ? `zeros of the other sign: ${share(signedZeroCount)}`
    : undefined;
}

/** Why a pair was not compared. */
export function obstacleIn({ a, b, finding }: Row): string {
  if (isVast(a) || isVast(b)) return VAST;
  return finding?.error ?? [a, b].find((member) => member && isUncomparable(member))?.text ?? "";
}
