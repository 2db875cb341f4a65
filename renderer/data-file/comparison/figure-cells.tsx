// The columns of a comparison's table, and the cells that a tensor and a group have alike.
import type { CSSProperties, ReactNode } from "react";
import { isExact } from "../../../app/protocol/checkpoint-comparison.ts";
import {
  cosineText,
  type Distances,
  isFromZero,
  relativeText,
} from "../../../app/protocol/comparison-totals.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import { briefText, compactText, countText } from "../../../app/text/numbers.ts";
import { TableCell } from "../table/cell.tsx";
import type { Column } from "../table/row-table.tsx";
import { RELATIVE } from "./ranking.ts";

const FIGURE_COUNT = 5;

export const columnsFor = (tolerance: Tolerance): Column[] => [
  { title: "Name" },
  { title: "Shape" },
  { title: "Type" },
  { title: RELATIVE, hint: "In the Euclidean norm", least: 124, isNumeric: true },
  { title: "Cosine", hint: "Cosine similarity: A·B / (|A| |B|)", isNumeric: true },
  { title: "Max |A−B|", isNumeric: true },
  { title: "Worst at", isNumeric: true },
  isExact(tolerance)
    ? { title: "Differing", hint: "How many elements differ", isNumeric: true }
    : { title: "Outside", hint: "How many elements are outside the tolerance", isNumeric: true },
];

/** Rounded down, so that only all is 100%. */
function shareText(count: number, total: number): string {
  if (total < 1e5) return `${countText(count)} of ${countText(total)}`;
  if (count < Math.max(1e4, total / 1000)) return `${countText(count)} of ${compactText(total)}`;
  return `${Math.floor((1000 * count) / total) / 10}%`;
}

export interface FiguresProps {
  readonly found: Distances & { readonly outsideCount: number; readonly worst?: readonly number[] };
  readonly elements: number;
  /** The finite |A−B|/|A| that a full bar stands for. */
  readonly longest: number;
  readonly tone: string;
}

export function Figures({ found, elements, longest, tone }: FiguresProps): ReactNode {
  const { relative, cosine, largest, worst, outsideCount } = found;
  const bar = { "--share": isFromZero(found) ? 0 : Math.min(1, relative / longest) } as CSSProperties;
  const className = `numeric ${tone}`;
  return (
    <>
      <TableCell
        className={`${className} relative`}
        style={bar}
        title={isFromZero(found) ? `A is all zeros, and |A−B| is ${found.distance}` : String(relative)}
      >
        {relativeText(found)}
      </TableCell>
      <TableCell className={className} title={String(cosine ?? "A norm is 0, or the distance is infinite")}>
        {cosineText(cosine)}
      </TableCell>
      <TableCell className={className} title={String(largest)}>
        {briefText(largest)}
      </TableCell>
      <TableCell className={className}>{worst && `[${worst.join(", ")}]`}</TableCell>
      <TableCell className={className} title={`${countText(outsideCount)} of ${countText(elements)}`}>
        {shareText(outsideCount, elements)}
      </TableCell>
    </>
  );
}

export function Words({ words, tone }: { readonly words: string; readonly tone: string }): ReactNode {
  return (
    <TableCell className={tone} span={FIGURE_COUNT} title={words}>
      {words}
    </TableCell>
  );
}
