import type { ReactNode } from "react";
import { create } from "zustand";
import type { DType } from "../../../app/protocol/dtype.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { briefText, countText, fittedText, fullText } from "../../../app/text/numbers.ts";
import "../non-finite.css";
import { MARK_LABELS, NON_FINITE } from "../non-finite.ts";
import type { ScannedPart } from "./use-scopes.ts";

interface Statistic {
  readonly name: string;
  readonly kind: "count" | "element" | "moment";
  readonly of: (statistics: Statistics) => number | bigint | null | undefined;
  /** The class of a count above zero. */
  readonly tone?: string;
}

const STATISTICS: readonly Statistic[] = [
  { name: "Count", kind: "count", of: ({ count }) => count },
  { name: "Min", kind: "element", of: ({ min }) => min?.value },
  { name: "Max", kind: "element", of: ({ max }) => max?.value },
  { name: "Mean", kind: "moment", of: ({ mean }) => mean },
  { name: "Std", kind: "moment", of: ({ deviation }) => deviation },
  { name: "Zeros", kind: "count", of: ({ zeroCount }) => zeroCount },
  ...NON_FINITE.map(({ mark, count, tone }): Statistic => ({
    name: MARK_LABELS[mark],
    kind: "count",
    of: (found) => found[count],
    tone,
  })),
];

function exactStatistic({ kind }: Statistic, value: number | bigint, dtype: DType): string {
  return kind === "count"
    ? countText(Number(value))
    : fullText(value, kind === "element" ? dtype : "float64");
}

function briefStatistic(
  { kind }: Statistic,
  value: number | bigint,
  dtype: DType,
  characters: number,
): string {
  if (kind === "count") return fittedText(countText(Number(value)), Number(value), characters);
  return briefText(value, kind === "element" ? dtype : "float64", characters);
}

interface StatisticsTableProps {
  readonly scopes: readonly ScannedPart[];
  /** The scope that the histogram and the jumps are about. */
  readonly chosen: ScannedPart;
  readonly dtype: DType;
  readonly onChoose: (name: ScannedPart["name"]) => void;
}

/** The characters that fit in a cell, by the number of columns. */
const CHARACTERS = [0, 26, 15, 10];

/** One choice for the window, so that it holds from tensor to tensor. */
const useIsExact = create(() => false);

/** A column for each scope. "Exact" shows the chosen column alone, in full. */
export function StatisticsTable({ scopes, chosen, dtype, onChoose }: StatisticsTableProps): ReactNode {
  const isExact = useIsExact();
  const columns = isExact ? [chosen] : scopes;
  const textOf = isExact ? exactStatistic : briefStatistic;

  const cell = (statistic: Statistic, { name, scanned }: ScannedPart): ReactNode => {
    const value = scanned.value && statistic.of(scanned.value);
    const tone = value === 0 && statistic.kind === "count" ? "hint" : value ? statistic.tone : "";
    return (
      <td
        key={name}
        className={`${tone ?? ""} ${scanned.isCurrent ? "" : "stale"}`}
        colSpan={scopes.length / columns.length}
        title={value == null ? undefined : exactStatistic(statistic, value, dtype)}
      >
        {value == null
          ? scanned.value
            ? "none"
            : "…"
          : textOf(statistic, value, dtype, CHARACTERS[columns.length])}
      </td>
    );
  };

  return (
    <table className="statistics" aria-label="Statistics">
      <thead>
        <tr>
          <td>
            <button
              type="button"
              aria-pressed={isExact}
              title="Show every digit of the chosen column"
              onClick={() => useIsExact.setState(!isExact, true)}
            >
              Exact{" "}
            </button>
          </td>
          {scopes.map(({ name, scanned }) => (
            <th key={name} scope="col" aria-busy={!scanned.isCurrent}>
              <button type="button" aria-pressed={name === chosen.name} onClick={() => onChoose(name)}>
                {name}
              </button>
              {scanned.value && !scanned.isCurrent && <small className="stale-note">stale</small>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {STATISTICS.map((statistic) => (
          <tr key={statistic.name}>
            <th scope="row">{statistic.name}</th>
            {columns.map((scope) => cell(statistic, scope))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
