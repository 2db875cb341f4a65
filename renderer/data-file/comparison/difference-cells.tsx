import { memo, type ReactNode } from "react";
import { differs, obstacleIn, type Pair, remarkOn } from "../../../app/protocol/checkpoint-comparison.ts";
import { overlapText } from "../../../app/protocol/comparison-notes.ts";
import { totalsOf } from "../../../app/protocol/comparison-totals.ts";
import type { Member } from "../../../app/protocol/data-file.ts";
import { typeOf } from "../../../app/protocol/judge-pair.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { counted, countText } from "../../../app/text/numbers.ts";
import { shapeText } from "../../ui/format.ts";
import { capitalized } from "../file-notices.tsx";
import { NameCell, TableCell } from "../table/cell.tsx";
import type { DifferenceRow } from "./difference-rows.ts";
import { Figures, type FiguresProps, Words } from "./figure-cells.tsx";

/** One text if the files agree, and otherwise A's and B's. */
function Both({ row, textOf }: { row: DifferenceRow; textOf: (member: Member) => string }): ReactNode {
  const texts = new Set([row.a, row.b].flatMap((member) => (member ? textOf(member) : [])));
  return <TableCell className={texts.size > 1 ? "fault" : "muted"}>{[...texts].join(" → ")}</TableCell>;
}

/** A matched pair's two names. */
export const namesIn = ({ name, b, match, renaming }: Pair): string =>
  b && (match ?? renaming) ? `${name} → ${b.name}` : name;

/** A renamed tensor's label shows the parts of its name that changed, as in `h.0.{attn.q → attention.wq}.weight`. */
function labelOf({ name, b, renaming }: DifferenceRow, label: string): string {
  if (!b || !renaming || renaming.by === "name") return label;
  const [from, to] = [label.split("."), b.name.split(".")];
  const after: string[] = [];
  while (from.length > 1 && to.length > 1 && from.at(-1) === to.at(-1)) {
    after.unshift(from.pop()!);
    to.pop();
  }
  // Whatever prefix B has, the names agree up to the last part that they share.
  const above = name
    .slice(0, name.length - label.length)
    .split(".")
    .slice(0, -1);
  const shared = [...above, ...from].slice(0, -1).findLastIndex((part) => to.slice(0, -1).includes(part));
  const start = shared < 0 ? 0 : to.lastIndexOf([...above, ...from][shared], -2) + 1;
  const before = from.splice(0, Math.max(0, shared + 1 - above.length));
  return [...before, `{${from.join(".")} → ${to.slice(start).join(".")}}`, ...after].join(".");
}

/** What a row says where it has no distances to give. */
export function wordsOn(row: DifferenceRow): string {
  const { a, b, verdicts, sides, operand, finding } = row;
  if (!a || !b) {
    const lone = a ?? b;
    if (row.undecided) return `Only in ${a ? "A" : "B"}, until a prefix is chosen`;
    return lone ? `Only in ${a ? "A" : "B"}${lone.text ? `: ${lone.text}` : ""}` : "Still being read";
  }
  if (a.view && b.view && a.text && b.text && finding?.value?.count) return `${a.text} → ${b.text}`;
  if (verdicts.includes("uncompared")) return `Not compared. ${capitalized(obstacleIn(row))}`;
  if (a.view && b.view && !operand) return "The shape has changed";
  if (verdicts.includes("close")) return "Within the tolerance";
  const remark = remarkOn(row);
  if (remark) return capitalized(remark);
  const change = sides?.join(" → ");
  if (!operand) return change ?? (row.renaming ? "The same, under another name" : "The same");
  if (!finding) return "";
  if (row.isOverlap) return `The same values in the overlap, ${overlapText(row)}`;
  if (verdicts[0] === "renamed" && !change) return "The same values, under another name";
  return `The same ${!a.view && a.stored ? "bytes" : "values"}${change ? `, but ${change}` : ""}`;
}

interface LineProps extends Pick<FiguresProps, "longest"> {
  readonly label: string;
  /** Whether it is, or hides, the first tensor in the file's order to differ. */
  readonly isFirst: boolean;
}

interface DifferenceCellsProps extends LineProps {
  readonly row: DifferenceRow;
}

/** Whether the files differ by more than this row's name. */
const isFault = (row: DifferenceRow): boolean =>
  (differs(row) && row.verdicts[0] !== "renamed") || row.verdicts[0] === "uncompared";

/** Memoised, so that scrolling draws only the rows that it brings in. */
export const DifferenceCells = memo(function DifferenceCells(props: DifferenceCellsProps): ReactNode {
  const { row, label, longest, isFirst } = props;
  const { a, b, operand, finding, verdicts, isOverlap } = row;
  const tone = `${finding?.isStale ? "stale" : ""} ${isFirst ? "first-to-differ" : ""}`;
  return (
    <>
      <NameCell label={labelOf(row, label) + (isOverlap ? overlapText(row) : "")} member={a ?? b} />
      <Both row={row} textOf={({ view }) => (view ? shapeText(view.shape, { isCompact: isOverlap }) : "–")} />
      <Both row={row} textOf={(member) => (member.view ? typeOf(member) : "–")} />
      {/* A 0-d tensor has its value as text, which says more than a distance. */}
      {a?.view && a.text === undefined && finding?.value?.count ? (
        <Figures
          found={finding.value}
          elements={elementCount(operand!.shape)}
          longest={longest}
          tone={verdicts.includes("close") ? `faint ${tone}` : tone}
        />
      ) : (
        <Words words={wordsOn(row)} tone={`${isFault(row) ? "fault" : "faint"} ${tone}`} />
      )}
    </>
  );
});

interface GroupCellsProps extends LineProps {
  readonly rows: readonly DifferenceRow[];
  readonly isExpanded: boolean | undefined;
}

/** As is a frozen layer in a float32 copy of a bfloat16 model. */
const isOnlyRetyped = ({ verdicts, operand, isOverlap }: DifferenceRow): boolean =>
  verdicts[0] === "changed" && !!operand && !isOverlap;

export const GroupCells = memo(function GroupCells({
  rows,
  label,
  isExpanded,
  longest,
  isFirst,
}: GroupCellsProps): ReactNode {
  const totals = totalsOf(rows);
  const faultCount = rows.filter((row) => isFault(row) && !isOnlyRetyped(row)).length;
  const [side] = ["A", "B"].filter((letter) =>
    rows.every(({ verdicts }) => verdicts[0] === `onlyIn${letter}`),
  );
  const tone = `${totals.isPartial ? "stale" : ""} ${isFirst ? "first-to-differ" : ""}`;
  const agreement =
    totals.isPartial || totals.tensorCount === 0
      ? ""
      : `The same values${faultCount > 0 ? ", where both have them" : ""}`;
  return (
    <>
      <NameCell label={label} member={undefined} isExpanded={isExpanded} />
      <TableCell className={faultCount > 0 ? "muted" : "faint"} span={2}>
        {faultCount > 0 && !side
          ? `${countText(faultCount)} of ${countText(rows.length)} differ`
          : counted(rows.length, "member")}
      </TableCell>
      {totals.count > 0 ? (
        <Figures
          found={totals}
          elements={totals.elementCount}
          longest={longest}
          tone={faultCount > 0 ? tone : `faint ${tone}`}
        />
      ) : (
        <Words words={side ? `Only in ${side}` : agreement} tone={side ? "fault" : "faint"} />
      )}
    </>
  );
});
