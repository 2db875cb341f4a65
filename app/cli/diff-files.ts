// What `kindling diff` prints.
import {
  type Row,
  type Verdict,
  describeMember,
  obstacleIn,
  remarkOn,
  typeOf,
} from "../protocol/checkpoint-comparison.ts";
import { notesOn } from "../protocol/comparison-notes.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { briefText, counted, countText } from "../text/numbers.ts";
import { shapeText } from "../torch/layout/shape.ts";
import { withOptionsAsFlags } from "./read-options.ts";
import { printable, textTable } from "./text-table.ts";

const isRanked = ({ a, finding }: Row): boolean => !!a?.view && !!finding?.value?.count;

/** Between a model and its quantised copy nearly every type differs, and would otherwise take a row of its own. */
const needsTypes = ({ a, b, match }: Row): boolean =>
  !!match || [a, b].some((member) => member?.view && member.storedAs?.isElementType);

function rankedCells({ name, a, b, finding }: Row, withTypes: boolean): string[][] {
  if (!a?.view || !finding?.value?.count) return [];
  const types = withTypes ? [typeOf(a), b?.view ? typeOf(b) : ""] : [];
  const { relative, largest, worst, count } = finding.value;
  const { shape } = a.view;
  const figures = [briefText(relative), briefText(largest), shapeText(worst)];
  return [
    [
      name,
      shapeText(shape),
      ...types,
      ...figures,
      `${countText(count)} of ${countText(elementCount(shape))}`,
    ],
  ];
}

function otherCells(row: Row, withTypes: boolean): string[][] {
  const { name, a, b, sides, verdicts } = row;
  if (verdicts[0] === "aside") return [];
  if (!a || !b) return [[name, ...[a, b].map((member) => (member ? "present" : "missing"))]];
  const remark = remarkOn(row);
  const isTold =
    withTypes &&
    isRanked(row) &&
    !!b.view &&
    sides?.[0] === describeMember(a) &&
    sides[1] === describeMember(b);
  return [...(sides && !isTold ? [[name, ...sides]] : []), ...(remark ? [[name, "", remark]] : [])];
}

/** One row for each kind of tensor, with N for the number of a layer or an expert. */
function matchedCells(rows: readonly Row[]): string[][] {
  const kinds = new Map<string, { names: string[]; count: number }>();
  for (const { a, b, match } of rows) {
    if (!a || !b || !match) continue;
    const names = [a, b].map(({ name }) => name.replace(/(?<=[.[])\d+(?=[.\]])/g, "N"));
    const key = names.join(" ");
    kinds.set(key, { names, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return [...kinds.keys()].sort().map((key) => [...kinds.get(key)!.names, countText(kinds.get(key)!.count)]);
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
  const differing = rows.length - same.length - uncompared.length - having("aside").length;
  const withTypes = rows.some((row) => isRanked(row) && needsTypes(row));
  const types = withTypes ? ["Type in A", "Type in B"] : [];
  const notes = notesOn(rows);
  const totals = [
    `${counted(differing, "member")} different`,
    `${countText(same.length)} the same`,
    ...(uncompared.length > 0 ? [`${countText(uncompared.length)} not compared`] : []),
  ];
  const blocks = [
    ...block(
      ["Name", "Shape", ...types, "|A-B|/|A|", "Max |A-B|", "Worst at", "Differing"],
      rows.flatMap((row) => rankedCells(row, withTypes)),
      2 + types.length,
    ),
    ...block(
      ["Name", "In A", "In B"],
      rows.flatMap((row) => otherCells(row, withTypes)),
      3,
    ),
    ...block(
      ["Not compared", "Why"],
      uncompared.map((row) => [row.name, withOptionsAsFlags(obstacleIn(row))]),
      2,
    ),
    ...block(["Matched in A", "With, in B", "Pairs"], matchedCells(rows), 2),
    ...(notes.length > 0 ? [notes.join("\n")] : []),
    totals.join(", "),
  ];
  return { report: blocks.join("\n\n"), exitCode: uncompared.length > 0 ? 2 : differing > 0 ? 1 : 0 };
}
