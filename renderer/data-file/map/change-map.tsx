import { type ReactNode, useMemo } from "react";
import type { Pair } from "../../../app/protocol/checkpoint-comparison.ts";
import type { Difference } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { loadCodeOf } from "../../state/data-tab.ts";
import { comparedCode } from "../comparison/comparison-code.ts";
import { wordsOn } from "../comparison/difference-cells.tsx";
import type { DifferenceRow } from "../comparison/difference-rows.ts";
import type { ComparedFiles } from "../member-inspector.tsx";
import { type Measure, type Reading, UNREAD } from "./measure.ts";
import { ModelMap, type ModelMapState, type SearchedList, useModelMap } from "./model-map.tsx";
import type { Place } from "./places.ts";

interface Change {
  readonly title: string;
  readonly code: string;
  readonly of: (found: Difference, elements: number) => number | null;
}

const CHANGES: readonly Change[] = [
  {
    title: "|A−B|/|A|",
    code: "{\n  const distance = gap(a, b).norm().item();\n  return distance === 0 ? 0 : distance / finite(a).abs().norm().item();\n}",
    of: ({ relative }) => relative,
  },
  { title: "Max |A−B|", code: "gap(a, b).max().item()", of: ({ largest }) => largest },
  { title: "|A−B|", code: "gap(a, b).norm().item()", of: ({ distance }) => distance },
  // Cosines crowd just below 1, where a scale could not tell them apart.
  {
    title: "1 − cosine",
    code: "gap(unit(a), unit(b)).norm().item() ** 2 / 2",
    of: ({ cosine }) => (cosine === null ? null : 1 - cosine),
  },
  {
    title: "Share differing",
    code: "gap(a, b).ne(0).double().mean().item()",
    of: ({ count }, elements) => count / elements,
  },
];

const HELPERS_CODE = `const wide = (x) => x.to(x.dtype.startsWith("complex") ? "complex128" : "float64");
const finite = (x) => wide(x).maskedFill(x.isfinite().logicalNot(), 0);
const unit = (x) => finite(x).div(finite(x).abs().norm());
// NaN equals NaN, and an infinity itself.
const gap = (a, b) => wide(a).sub(wide(b)).abs()
  .maskedFill(wide(a).eq(wide(b)).logicalOr(a.isnan().logicalAnd(b.isnan())), 0);`;

function readingOf({ of }: Change, row: DifferenceRow | undefined): Reading {
  if (!row) return UNREAD;
  const { a, b, operand, finding, verdicts } = row;
  if (!a || !b) return { value: "missing", text: wordsOn(row) };
  if (operand && !finding) return UNREAD;
  const isStale = finding?.isStale;
  if (!operand || !finding?.value)
    return { value: verdicts[0] === "same" ? "unchanged" : "none", text: wordsOn(row) };
  if (!verdicts.includes("different")) return { value: "unchanged", text: wordsOn(row), isStale };
  if (finding.value.largest === Infinity)
    return { value: NaN, text: "A NaN or an infinity that the other file lacks", isStale };
  const value = of(finding.value, elementCount(operand.shape));
  if (value === null) return { value: "none", text: "One side is all zeros", isStale };
  return { value, text: String(value), isStale };
}

/** The pairs must not change as scans end, or all names would be placed again each time. */
export function useChangeMap(pairs: readonly Pair[]): ModelMapState {
  return useModelMap(
    useMemo(
      () => pairs.filter(({ a, b }) => [a, b].some((member) => member?.view && !member.isAttribute)),
      [pairs],
    ),
  );
}

interface ChangeMapProps {
  readonly files: ComparedFiles;
  readonly places: readonly Place[];
  readonly list: SearchedList;
  /** Those that pass the comparison's filter. */
  readonly rows: readonly DifferenceRow[];
}

/** Two files' tensors, coloured by how far apart they are. */
export function ChangeMap({ files, places, list, rows }: ChangeMapProps): ReactNode {
  const byId = useMemo(() => new Map(rows.map((row) => [row.id, row])), [rows]);
  const shown = useMemo(() => {
    const kept = places.filter(({ id }) => byId.has(id));
    return kept.length < places.length ? kept : places;
  }, [places, byId]);
  const measures = useMemo(
    () =>
      CHANGES.map((change): Measure => ({
        title: change.title,
        code: `(a, b) => ${change.code}`,
        read: (id) => readingOf(change, byId.get(id)),
      })),
    [byId],
  );
  const source = {
    prelude: `const fileA = ${loadCodeOf(files.fileA)};\nconst fileB = ${loadCodeOf(files.fileB)};\n${HELPERS_CODE}`,
    argumentsOf: (id: string) => comparedCode(byId.get(id)!),
  };
  return <ModelMap places={shown} {...{ list, measures, source }} />;
}
