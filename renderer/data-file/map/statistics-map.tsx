import { type ReactNode, useMemo } from "react";
import type { DataFile, TensorMember } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import { normOf } from "../../../app/protocol/pooled.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { countText, fullText } from "../../../app/text/numbers.ts";
import { STATISTICS_CODE } from "../../documents/figures-code.ts";
import { nonFiniteCount } from "../../inspector/non-finite.ts";
import { loadCodeOf } from "../../state/data-tab.ts";
import type { QueueState } from "../table/scan-queue.ts";
import { type Measure, type Reading, UNREAD } from "./measure.ts";
import { ModelMap, type ModelMapState, type SearchedList, useModelMap } from "./model-map.tsx";
import type { Place } from "./places.ts";

interface Statistic {
  readonly title: string;
  /** In terms of `found`, which `statisticsOf` gives. */
  readonly code: string;
  readonly of: (found: Statistics) => number | bigint | null | undefined;
  /** An element is written in its tensor's type. A count is shown even for a tensor that holds a NaN. */
  readonly kind?: "element" | "count";
}

const STATISTICS: readonly Statistic[] = [
  { title: "Std", code: "found.std", of: ({ deviation }) => deviation },
  { title: "Mean", code: "found.mean", of: ({ mean }) => mean },
  { title: "Min", code: "found.min", of: ({ min }) => min?.value, kind: "element" },
  { title: "Max", code: "found.max", of: ({ max }) => max?.value, kind: "element" },
  {
    title: "Max |x|",
    code: "Math.max(-Number(found.min), Number(found.max))",
    of: ({ min, max }) => min && max && (-min.value > max.value ? -min.value : max.value),
    kind: "element",
  },
  { title: "Norm", code: "found.norm", of: normOf },
  {
    title: "Share of zeros",
    code: "found.zeros / found.elements",
    of: ({ zeroCount, count }) => (count > 0 ? zeroCount / count : null),
  },
  { title: "NaN", code: "found.nan", of: ({ nanCount }) => nanCount, kind: "count" },
  {
    title: "+Inf",
    code: "found.positiveInfinity",
    of: (found) => found.positiveInfinityCount,
    kind: "count",
  },
  {
    title: "-Inf",
    code: "found.negativeInfinity",
    of: (found) => found.negativeInfinityCount,
    kind: "count",
  },
  { title: "Elements", code: "found.elements", of: ({ count }) => count, kind: "count" },
];

const codeOf = ({ code, kind }: Statistic): string => `(x) => {
  const found = statisticsOf([x]);
  return ${kind === "count" ? code : `found.nan > 0 ? NaN : Number(${code})`};
}`;

/** A statistic of the finite elements looks healthy whatever else is there, so a NaN takes the cell. */
function readingOf({ of, kind }: Statistic, found: Statistics, dtype: DType): Reading {
  const value = of(found);
  if (kind === "count") return { value: Number(value), text: countText(Number(value)) };
  const text = value == null ? "Too few finite elements" : fullText(value, kind ? dtype : "float64");
  if (found.nanCount > 0) return { value: NaN, text: `${text}, apart from ${countText(found.nanCount)} NaN` };
  const infinite = nonFiniteCount(found);
  return {
    value: value == null ? "none" : Number(value),
    text: infinite > 0 ? `${text}, apart from ${countText(infinite)} infinite` : text,
  };
}

export function useStatisticsMap(tensors: readonly TensorMember[]): ModelMapState {
  return useModelMap(
    useMemo(
      () => tensors.flatMap(({ accessor, name, isAttribute }) => (isAttribute ? [] : { id: accessor, name })),
      [tensors],
    ),
  );
}

interface StatisticsMapProps {
  readonly file: DataFile;
  readonly places: readonly Place[];
  readonly list: SearchedList;
  readonly tensors: readonly TensorMember[];
  readonly find: QueueState<Statistics>["find"];
}

/** A file's tensors, coloured by a statistic. */
export function StatisticsMap({ file, places, list, tensors, find }: StatisticsMapProps): ReactNode {
  const members = useMemo(() => new Map(tensors.map((tensor) => [tensor.accessor, tensor])), [tensors]);
  const measures = useMemo(
    () =>
      STATISTICS.map((statistic): Measure => ({
        title: statistic.title,
        code: codeOf(statistic),
        read: (id) => {
          const { value, error, isStale } = find(id) ?? {};
          if (value) return { ...readingOf(statistic, value, members.get(id)!.view.dtype), isStale };
          return error === undefined ? UNREAD : { value: "none", text: error };
        },
      })),
    [members, find],
  );
  const source = {
    prelude: `const file = ${loadCodeOf(file)};\n${STATISTICS_CODE}`,
    argumentsOf: (id: string) => (id.startsWith("(") ? undefined : [`file${id}`]),
  };
  return <ModelMap {...{ places, list, measures, source }} />;
}
