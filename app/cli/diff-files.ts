// What `kindling diff` prints.
import { type Row, type Verdict, obstacleIn, remarkOn } from "../protocol/checkpoint-comparison.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { briefText, counted, countText } from "../text/numbers.ts";
import { shapeText } from "../torch/layout/shape.ts";
import { withOptionsAsFlags } from "./read-options.ts";
import { printable, textTable } from "./text-table.ts";

function rankedCells({ name, a, finding }: Row): string[][] {
  if (!a?.view || !finding?.value?.count) return [];
  const { relative, largest, worst, count } = finding.value;
  const { shape } = a.view;
  const figures = [briefText(relative), briefText(largest), shapeText(worst)];
  return [[name, shapeText(shape), ...figures, `${countText(count)} of ${countText(elementCount(shape))}`]];
}

function otherCells(row: Row): string[][] {
  const { name, a, b, sides } = row;
  if (!a || !b) return [[name, ...[a, b].map((member) => (member ? "present" : "missing"))]];
  const remark = remarkOn(row);
  return [...(sides ? [[name, ...sides]] : []), ...(remark ? [[name, "", remark]] : [])];
}

function block(header: string[], cells: string[][], textColumns: number): string[] {
  return cells.length > 0
    ? [
        textTable(
          header,
          cells.map((row) => row.map(printable)),
          textColumns,
        ),
      ]
    : [];
}

interface DiffReport {
  readonly report: string;
  readonly exitCode: 0 | 1 | 2;
}

export function diffReport(rows: readonly Row[] | null): DiffReport {
  if (!rows) return { report: "The files are identical, byte for byte", exitCode: 0 };
  const having = (verdict: Verdict): Row[] => rows.filter(({ verdicts }) => verdicts[0] === verdict);
  const [same, uncompared] = [having("same"), having("uncompared")];
  const differing = rows.length - same.length - uncompared.length;
  const totals = [
    `${counted(differing, "member")} different`,
    `${countText(same.length)} the same`,
    ...(uncompared.length > 0 ? [`${countText(uncompared.length)} not compared`] : []),
  ];
  const blocks = [
    ...block(
      ["Name", "Shape", "|A-B|/|A|", "Max |A-B|", "Worst at", "Differing"],
      rows.flatMap(rankedCells),
      2,
    ),
    ...block(["Name", "In A", "In B"], rows.flatMap(otherCells), 3),
    ...block(
      ["Not compared", "Why"],
      uncompared.map((row) => [row.name, withOptionsAsFlags(obstacleIn(row))]),
      2,
    ),
    totals.join(", "),
  ];
  return { report: blocks.join("\n\n"), exitCode: uncompared.length > 0 ? 2 : differing > 0 ? 1 : 0 };
}
