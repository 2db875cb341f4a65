import type { DType } from "../../../app/protocol/dtype.ts";
import { fullText } from "../../../app/protocol/element-text.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { countText } from "../../ui/format.ts";

export interface Figure {
  readonly name: string;
  readonly kind: "count" | "element" | "moment";
  readonly of: (statistics: Statistics) => number | bigint | null | undefined;
  /** The class that draws the eye to a count above zero. */
  readonly alarm?: string;
}

export const FIGURES: readonly Figure[] = [
  { name: "Count", kind: "count", of: ({ count }) => count },
  { name: "Min", kind: "element", of: ({ min }) => min?.value },
  { name: "Max", kind: "element", of: ({ max }) => max?.value },
  { name: "Mean", kind: "moment", of: ({ mean }) => mean },
  { name: "Std", kind: "moment", of: ({ deviation }) => deviation },
  { name: "Zeros", kind: "count", of: ({ zeroCount }) => zeroCount },
  { name: "NaN", kind: "count", of: ({ nanCount }) => nanCount, alarm: "nan" },
  { name: "+Inf", kind: "count", of: (found) => found.positiveInfinityCount, alarm: "infinite" },
  { name: "-Inf", kind: "count", of: (found) => found.negativeInfinityCount, alarm: "infinite" },
];

/** A figure in full. The magnitude of a complex element is a float64, whatever its parts are. */
export function exactFigure({ kind }: Figure, value: number | bigint, dtype: DType): string {
  if (kind === "count") return countText(Number(value));
  return fullText(value, kind === "element" && dtype !== "complex64" ? dtype : "float64");
}

/** A figure in full if that takes at most `mostCharacters` characters, and otherwise rounded. Zeros stay, to show that it is. */
export function figureText(
  figure: Figure,
  value: number | bigint,
  dtype: DType,
  mostCharacters: number,
): string {
  const exact = exactFigure(figure, value, dtype);
  if (exact.length <= mostCharacters) return exact;
  const brief = Number(value).toPrecision(5);
  return brief.length <= mostCharacters && !brief.startsWith("0.000")
    ? brief
    : Number(value).toExponential(mostCharacters > 11 ? 4 : 2);
}
