import { type CSSProperties, memo, type ReactNode } from "react";
import { obstacleIn, remarkOn } from "../../../app/protocol/checkpoint-comparison.ts";
import { typeOf } from "../../../app/protocol/judge-pair.ts";
import type { Member } from "../../../app/protocol/data-file.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { briefText, countText } from "../../../app/text/numbers.ts";
import { shapeText } from "../../ui/format.ts";
import { capitalized } from "../file-notices.tsx";
import { NameCell, TableCell } from "../table/cell.tsx";
import type { Column } from "../table/row-table.tsx";
import type { DifferenceRow } from "./difference-rows.ts";

export const DIFFERENCE_COLUMNS: readonly Column[] = [
  { title: "Name", width: "minmax(220px, 4fr)" },
  { title: "Shape", width: "minmax(160px, 1fr)" },
  { title: "Type", width: "130px" },
  { title: "|A−B|/|A|", hint: "In the Euclidean norm", width: "176px", isNumeric: true },
  { title: "Max |A−B|", width: "96px", isNumeric: true },
  { title: "Worst at", width: "minmax(110px, 0.6fr)", isNumeric: true },
  { title: "Differing", width: "minmax(150px, 0.8fr)", isNumeric: true },
];

/** One text if the files agree, and otherwise A's and B's. */
function Both({ row, textOf }: { row: DifferenceRow; textOf: (member: Member) => string }): ReactNode {
  const texts = new Set([row.a, row.b].flatMap((member) => (member ? textOf(member) : [])));
  return <TableCell className={texts.size > 1 ? "fault" : "muted"}>{[...texts].join(" → ")}</TableCell>;
}

/** A matched pair's two names. */
export const namesIn = ({ name, b, match }: DifferenceRow): string =>
  match && b ? `${name} → ${b.name}` : name;

/** What a row says where it has no distances to give. */
export function wordsOn(row: DifferenceRow): string {
  const { a, b, verdicts, sides, operand, finding } = row;
  if (!a || !b) {
    const lone = a ?? b;
    return lone ? `Only in ${a ? "A" : "B"}${lone.text ? `: ${lone.text}` : ""}` : "Still being read";
  }
  if (a.view && b.view && a.text && b.text && finding?.value?.count) return `${a.text} → ${b.text}`;
  if (verdicts.includes("uncompared")) return `Not compared. ${capitalized(obstacleIn(row))}`;
  if (a.view && b.view && !operand) return "The shape has changed";
  const remark = remarkOn(row);
  if (remark) return capitalized(remark);
  const change = sides?.join(" → ");
  if (!operand) return change ?? "The same";
  if (!finding) return "";
  return `The same ${!a.view && a.stored ? "bytes" : "values"}${change ? `, but ${change}` : ""}`;
}

function Distances({ row, longest }: DifferenceCellsProps): ReactNode {
  const { a, finding, verdicts } = row;
  const tone = finding?.isStale ? "stale" : "";
  // A 0-d tensor has its value as text, which says more than a distance.
  if (!a?.view || a.text !== undefined || !finding?.value?.count) {
    const words = wordsOn(row);
    return (
      <TableCell
        className={`${verdicts.includes("same") || verdicts.includes("aside") ? "faint" : "fault"} ${tone}`}
        span={4}
        title={words}
      >
        {words}
      </TableCell>
    );
  }
  const { relative, largest, worst, count } = finding.value;
  const bar = { "--share": Number.isFinite(relative) ? relative / longest : 1 } as CSSProperties;
  return (
    <>
      <TableCell className={`numeric relative ${tone}`} style={bar} title={String(relative)}>
        {briefText(relative)}
      </TableCell>
      <TableCell className={`numeric ${tone}`} title={String(largest)}>
        {briefText(largest)}
      </TableCell>
      <TableCell className={`numeric ${tone}`}>{`[${worst.join(", ")}]`}</TableCell>
      <TableCell
        className={`numeric ${tone}`}
      >{`${countText(count)} of ${countText(elementCount(a.view.shape))}`}</TableCell>
    </>
  );
}

interface DifferenceCellsProps {
  readonly row: DifferenceRow;
  /** The finite |A−B|/|A| that a full bar stands for. */
  readonly longest: number;
}

/** Memoised, so that scrolling draws only the rows that it brings in. */
export const DifferenceCells = memo(function DifferenceCells({
  row,
  longest,
}: DifferenceCellsProps): ReactNode {
  return (
    <>
      <NameCell label={row.name} member={row.a ?? row.b} />
      <Both row={row} textOf={({ view }) => (view ? shapeText(view.shape) : "–")} />
      <Both row={row} textOf={(member) => (member.view ? typeOf(member) : "–")} />
      <Distances row={row} longest={longest} />
    </>
  );
});
