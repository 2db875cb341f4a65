// Whether two files hold the same, member by member. `kindling diff` and the window both take their verdicts from here.
import { countText } from "../text/numbers.ts";
import { isCounter, isFromZero } from "./comparison-totals.ts";
import type { Match } from "./conversion.ts";
import type { Inventory, Member, TensorMember } from "./data-file.ts";
import { isAmongFiles } from "./folder-files.ts";
import { isUncomparable } from "./judge-pair.ts";
import type { NameEvidence } from "./matching/by-names.ts";
import type { Renaming, Rivalry } from "./matching/leftovers.ts";
import { pairMembers } from "./matching/pair-members.ts";
import { haveOneShape } from "./overlap.ts";
import type { Difference, Tolerance } from "./scans.ts";
import { VAST, isVast, withoutNeedlessParts } from "./stored-parts.ts";
import { elementCount } from "./view-geometry.ts";
import type { Operand } from "./view.ts";

export const NO_TOLERANCE: Tolerance = { absolute: 0, relative: 0 };

export const isExact = ({ absolute, relative }: Tolerance): boolean => absolute === 0 && relative === 0;

/** Undefined for anything but a finite number that is 0 or more. */
export function parseTolerance(text: string): number | undefined {
  const value = text.trim() === "" ? NaN : Number(text);
  return value >= 0 && Number.isFinite(value) ? value : undefined;
}

/** What the user may choose. */
export interface ComparisonSettings {
  readonly tolerance?: Tolerance;
  /** Which prefix is meant, if several fit the other file's names. */
  readonly prefix?: string;
}

/**
 * In the order of the table. A tensor can be both different and changed, if its type and its values are others. What
 * is close differs only within the tolerance, and what is aside is metadata that only one of two formats has. Those two
 * are no difference.
 */
export const VERDICTS = [
  "different",
  "changed",
  "onlyInA",
  "onlyInB",
  "uncompared",
  "renamed",
  "close",
  "same",
  "aside",
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** A member of A and its counterpart in B, or a member that has none. */
export interface Pair {
  readonly id: string;
  readonly name: string;
  /** From 0, in the order of A and then of what only B has. */
  readonly place: number;
  readonly a?: Member;
  readonly b?: Member;
  /** What is known without reading any element. */
  readonly verdicts: readonly Verdict[];
  /** How A and B each describe what is not alike in them, their elements apart. */
  readonly sides?: readonly [string, string];
  /** The elements, or an unread member's bytes, that are still to be compared. */
  readonly operand?: Operand;
  /** Whether that is only the part that both have, of a tensor that has grown or shrunk. */
  readonly isOverlap?: true;
  /** For a tensor of a GGUF file and its source. */
  readonly match?: Match;
  /** For any other two whose names differ. */
  readonly renaming?: Renaming;
  /** For a member that has no counterpart because several would fit. */
  readonly undecided?: Rivalry;
}

/** One comparison of elements that the verdicts wait for. */
export interface PendingScan {
  readonly id: string;
  readonly operand: Operand;
  /** Whether it is of bytes or plain values, to which no tolerance applies. */
  readonly isExact: boolean;
}

export const needsWholeFile = (members: readonly Member[]): boolean => members.some(isUncomparable);

/** Compares the files byte for byte. If they are identical, even members that cannot be read are the same. */
function wholeFileScans({ files: inA }: Inventory, { files: inB }: Inventory): PendingScan[] {
  const areAlike = inA.length === inB.length && inA.every((file, place) => haveOneShape(file, inB[place]));
  return areAlike
    ? inA.map((file, place) => ({
        id: `file ${place}`,
        operand: { ...file, minus: inB[place] },
        isExact: true,
      }))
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

function verdictOn({ value }: ScanResult, tolerance: Tolerance): Verdict {
  if (!value) return "uncompared";
  const isUnequal = value.count > 0 || value.signedZeroCount > 0;
  if (!isUnequal) return "same";
  return isExact(tolerance) || value.outsideCount > 0 ? "different" : "close";
}

/** Those still to be scanned come just before those whose values agree. */
function rankOf({ verdicts, operand, finding }: Row): number {
  const rank = verdicts.length > 0 ? VERDICTS.indexOf(verdicts[0]) : Infinity;
  return verdicts.length === 0 || (operand && !finding)
    ? Math.min(rank, VERDICTS.indexOf("renamed") - 0.5)
    : rank;
}

/** Whether the files differ by this row. */
export const differs = ({ verdicts }: Row): boolean =>
  verdicts.length > 0 && !["uncompared", "close", "same", "aside"].includes(verdicts[0]);

/**
 * Within one verdict: tensors by |A−B|/|A|, then those that were all zeros by |A−B|, and then counters and plain values.
 * A folder's optimiser comes after all its weights.
 */
function standingOf(row: Row): { rank: number; tier: number; distance: number } {
  const found = row.a?.view && !isCounter(row.a) ? row.finding?.value : undefined;
  const tier = !found ? 2 : Number(isFromZero(found));
  const distance = !found ? 0 : isFromZero(found) ? found.distance : found.relative;
  return { rank: rankOf(row), tier: isAmongFiles(row) ? tier + 3 : tier, distance };
}

const areTensors = ({ a, b }: Pair): boolean => !!a?.view && !!b?.view;

/**
 * The verdicts on two files. Its caller runs the scans, and asks for the rows as often as it likes. To find renamed
 * tensors too, it reads the fingerprints of `toFingerprint`, and makes another comparison with them.
 */
export class Comparison {
  readonly pairs: readonly Pair[];
  readonly scans: readonly PendingScan[];
  readonly toFingerprint: readonly TensorMember[];
  readonly #wholeFiles: readonly PendingScan[];

  constructor(a: Inventory, b: Inventory, evidence: NameEvidence = {}) {
    ({ pairs: this.pairs, toFingerprint: this.toFingerprint } = pairMembers(a, b, evidence));
    this.#wholeFiles = wholeFileScans(a, b);
    this.scans = this.pairs
      .flatMap((pair) =>
        pair.operand ? [{ id: pair.id, operand: pair.operand, isExact: !areTensors(pair) }] : [],
      )
      .concat(this.#wholeFiles);
  }

  /** In the order of the verdicts, and within one the furthest apart first. The scans were run with that tolerance. */
  rows<Finding extends ScanResult>(
    find: (id: string) => Finding | undefined,
    tolerance = NO_TOLERANCE,
  ): Row<Finding>[] {
    const areIdentical =
      this.#wholeFiles.length > 0 &&
      this.#wholeFiles.every(
        ({ id }) => !find(id)?.isStale && verdictOn(find(id) ?? {}, NO_TOLERANCE) === "same",
      );
    const rows = this.pairs.map((pair): Row<Finding> => {
      if (areIdentical && pair.verdicts[0] === "uncompared") return { ...pair, verdicts: ["same"] };
      const finding = pair.operand && find(pair.id);
      if (!finding) return pair;
      const found = verdictOn(finding, areTensors(pair) ? tolerance : NO_TOLERANCE);
      if (found !== "same" && found !== "close")
        return { ...pair, finding, verdicts: [found, ...pair.verdicts] };
      // An old difference is worth showing until it is replaced, but nothing is called the same on old evidence.
      if (finding.isStale) return pair;
      const isTold = found === "same" && pair.verdicts.length > 0;
      return { ...pair, finding, verdicts: isTold ? pair.verdicts : [...pair.verdicts, found] };
    });
    // Two that are infinitely far apart tie.
    return withoutNeedlessParts(rows)
      .map((row) => ({ row, ...standingOf(row) }))
      .sort((x, y) => x.rank - y.rank || x.tier - y.tier || y.distance - x.distance || 0)
      .map(({ row }) => row);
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
