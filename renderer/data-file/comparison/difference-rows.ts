import {
  furthestFirst,
  haveOneShape,
  haveOtherColumns,
  pairByName,
} from "../../../app/protocol/checkpoint-comparison.ts";
import type { Member } from "../../../app/protocol/data-file.ts";
import type { Difference } from "../../../app/protocol/scans.ts";
import type { Finding, Surveyed } from "../table/survey.ts";
import { inNaturalOrder } from "../tree/member-tree.ts";

/** In the order of the table. A tensor can be both different and changed, if its type and its values are others. */
export const VERDICTS = ["different", "changed", "onlyInA", "onlyInB", "unread", "same"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** The members of one name. */
export interface Pair {
  readonly id: string;
  readonly name: string;
  readonly a?: Member;
  readonly b?: Member;
  /** Whether both are tensors of one shape. */
  readonly isScanned: boolean;
  /** What is known without reading any element. */
  readonly verdicts: readonly Verdict[];
}

export interface DifferenceRow extends Pair {
  readonly finding?: Finding<Difference>;
}

function pairOf(id: string, a: Member, b: Member): Pair {
  const pair = { id, name: a.name, a, b, isScanned: false };
  if (a.view && b.view && haveOneShape(a.view, b.view)) {
    const isChanged = a.view.dtype !== b.view.dtype || haveOtherColumns(a, b);
    return { ...pair, isScanned: true, verdicts: isChanged ? ["changed"] : [] };
  }
  if (a.view || b.view) return { ...pair, verdicts: ["changed"] };
  if (a.isUnread && b.isUnread) return { ...pair, verdicts: ["unread"] };
  return { ...pair, verdicts: [a.text === b.text && a.digest === b.digest ? "same" : "different"] };
}

/** Members that share a name, as "a.b" and b within a do, are numbered in turn. */
function byName(members: readonly Member[]): Map<string, Member> {
  const counts = new Map<string, number>();
  return new Map(
    inNaturalOrder(members).map((member) => {
      const count = counts.get(member.name) ?? 0;
      counts.set(member.name, count + 1);
      return [`${count} ${member.name}`, member];
    }),
  );
}

export function pairsOf(inA: readonly Member[], inB: readonly Member[]): Pair[] {
  const [ofA, ofB] = [byName(inA), byName(inB)];
  const { pairs, onlyInA, onlyInB } = pairByName(ofA, ofB);
  const alone = (id: string, verdict: Verdict): Pair => {
    const [a, b] = [ofA.get(id), ofB.get(id)];
    return { id, name: (a ?? b)!.name, a, b, isScanned: false, verdicts: [verdict] };
  };
  return [
    ...pairs.map(({ name, a, b }) => pairOf(name, a, b)),
    ...onlyInA.map((id) => alone(id, "onlyInA")),
    ...onlyInB.map((id) => alone(id, "onlyInB")),
  ];
}

function rowOf(pair: Pair, finding: Finding<Difference> | undefined): DifferenceRow {
  if (!finding) return pair;
  const found: Verdict = !finding.value ? "unread" : finding.value.count > 0 ? "different" : "same";
  const verdicts = found === "same" && pair.verdicts.length > 0 ? pair.verdicts : [found, ...pair.verdicts];
  return { ...pair, finding, verdicts };
}

/** Those still to be scanned come just before those that are the same. */
function placeOf({ verdicts }: DifferenceRow): number {
  return verdicts.length > 0 ? VERDICTS.indexOf(verdicts[0]) : VERDICTS.indexOf("same") - 0.5;
}

/** Plain values come after every tensor. */
function distanceOf({ finding }: DifferenceRow): Pick<Difference, "relative"> {
  return finding?.value ?? { relative: -1 };
}

interface Ranking {
  readonly rows: readonly DifferenceRow[];
  readonly counts: ReadonlyMap<Verdict, number>;
  /** The largest finite |A−B|/|A|. */
  readonly longest: number;
}

export function rankPairs(pairs: readonly Pair[], find: Surveyed<Difference>["find"]): Ranking {
  const all = pairs.map((pair) => rowOf(pair, find(pair.id)));
  const counts = new Map<Verdict, number>();
  for (const verdict of all.flatMap(({ verdicts }) => verdicts))
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const rows = all.sort((x, y) => placeOf(x) - placeOf(y) || furthestFirst(distanceOf(x), distanceOf(y)));
  return { rows, counts, longest: rows.map((row) => distanceOf(row).relative).find(Number.isFinite) ?? 1 };
}
