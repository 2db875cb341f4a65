import { type ReactNode, useMemo } from "react";
import type { Pair } from "../../../app/protocol/checkpoint-comparison.ts";
import { overlapText } from "../../../app/protocol/comparison-notes.ts";
import { isCounter, isFromZero } from "../../../app/protocol/comparison-totals.ts";
import type { Difference, Tolerance } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { comparedCode, preludeOf } from "../comparison/comparison-code.ts";
import { wordsOn } from "../comparison/difference-cells.tsx";
import type { DifferenceRow } from "../comparison/difference-rows.ts";
import { RELATIVE } from "../comparison/ranking.ts";
import type { ComparedFiles } from "../member-inspector.tsx";
import { type Measure, type Reading, UNREAD } from "./measure.ts";
import { ModelMap, type ModelMapState, type SearchedList, useModelMap } from "./model-map.tsx";
import type { Place } from "./places.ts";

interface Change {
  readonly title: string;
  /** In terms of `found`, which `differenceOf` gives. */
  readonly code: string;
  readonly of: (found: Difference, elements: number) => number | null;
}

const CHANGES: readonly Change[] = [
  {
    title: RELATIVE,
    code: "found.relative < Infinity ? found.relative : NaN",
    of: (found) => (isFromZero(found) ? null : found.relative),
  },
  { title: "Max |A−B|", code: "found.largest", of: ({ largest }) => largest },
  { title: "|A−B|", code: "found.distance", of: ({ distance }) => distance },
  // Cosines crowd just below 1, where a scale could not tell them apart.
  {
    title: "1 − cosine",
    code: "1 - found.cosine",
    of: ({ cosine }) => (cosine === null ? null : 1 - cosine),
  },
  {
    title: "Share differing",
    code: "found.outside / a.numel()",
    of: ({ outsideCount }, elements) => outsideCount / elements,
  },
];

const codeOf = ({ code }: Change): string => `(a, b) => {
  const found = differenceOf(compare(a, b, atol, rtol));
  if (found.outside === 0) return 0;
  if (found.distance === Infinity) return NaN;
  return ${code};
}`;

function readingOf({ of }: Change, row: DifferenceRow | undefined): Reading {
  if (!row) return UNREAD;
  const { a, b, operand, finding, verdicts, isOverlap } = row;
  if (!a || !b) return { value: "missing", text: wordsOn(row) };
  if (operand && !finding) return UNREAD;
  const isStale = finding?.isStale;
  if (!operand || !finding?.value)
    return { value: verdicts[0] === "same" ? "unchanged" : "none", text: wordsOn(row) };
  if (!verdicts.includes("different"))
    return { value: isOverlap ? "resized" : "unchanged", text: wordsOn(row), isStale };
  const { largest, normA, distance } = finding.value;
  if (largest === Infinity)
    return { value: NaN, text: "A NaN or an infinity that the other file lacks", isStale };
  const value = of(finding.value, elementCount(operand.shape));
  if (value === null)
    return {
      value: "zeros",
      text: `${normA === 0 ? "A" : "B"} is all zeros, and |A−B| is ${distance}`,
      isStale,
    };
  return { value, text: isOverlap ? `${value} in the overlap, ${overlapText(row)}` : String(value), isStale };
}

/** The pairs must not change as scans end, or all names would be placed again each time. */
export function useChangeMap(pairs: readonly Pair[]): ModelMapState {
  return useModelMap(
    useMemo(
      () =>
        pairs.filter(({ a, b }) =>
          [a, b].some((member) => member?.view && !member.isAttribute && !isCounter(member)),
        ),
      [pairs],
    ),
  );
}

interface ChangeMapProps {
  readonly files: ComparedFiles;
  readonly places: readonly Place[];
  readonly list: SearchedList;
  readonly tolerance: Tolerance;
  /** Those that pass the comparison's filter. */
  readonly rows: readonly DifferenceRow[];
}

/** Two files' tensors, coloured by how far apart they are. */
export function ChangeMap({ files, places, list, tolerance, rows }: ChangeMapProps): ReactNode {
  const byId = useMemo(() => new Map(rows.map((row) => [row.id, row])), [rows]);
  const shown = useMemo(() => {
    const kept = places.filter(({ id }) => byId.has(id));
    return kept.length < places.length ? kept : places;
  }, [places, byId]);
  const measures = useMemo(
    () =>
      CHANGES.map((change): Measure => ({
        title: change.title,
        code: codeOf(change),
        startsAtZero: true,
        read: (id) => readingOf(change, byId.get(id)),
      })),
    [byId],
  );
  const source = {
    prelude: preludeOf(files, tolerance),
    argumentsOf: (id: string) => comparedCode(byId.get(id)!),
  };
  return <ModelMap places={shown} {...{ list, measures, source }} />;
}
