import { memo, type ReactNode } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import { briefText, countText, fullText } from "../../../app/text/numbers.ts";
import "../../inspector/non-finite.css";
import { NON_FINITE } from "../../inspector/non-finite.ts";
import { bytesText, shapeText } from "../../ui/format.ts";
import { listedType, storedText } from "../stored-form.ts";
import { NameCell, TableCell } from "../table/cell.tsx";
import { MEMBER_COLUMNS } from "./columns.ts";
import { isData, type MemberRow, parameterOf } from "./member-tree.ts";
import { type Figures, pooled } from "../../../app/protocol/pooled.ts";
import type { Find } from "./use-statistics.ts";

function Statistic(props: {
  value: number | bigint | null | undefined;
  dtype: DType;
  tone: string;
}): ReactNode {
  const { value, dtype, tone } = props;
  if (value == null) return <TableCell className="numeric faint">–</TableCell>;
  return (
    <TableCell className={`numeric ${tone}`} title={fullText(value, dtype)}>
      {briefText(value, dtype)}
    </TableCell>
  );
}

function Count({ count, className }: { readonly count: number; readonly className: string }): ReactNode {
  return <TableCell className={`numeric ${count === 0 ? "faint" : className}`}>{countText(count)}</TableCell>;
}

const STATISTIC_COUNT = MEMBER_COLUMNS.filter(({ isScanned }) => isScanned).length;

function FigureCells({ found, dtype, tone }: { found: Figures; dtype: DType; tone: string }): ReactNode {
  return (
    <>
      {NON_FINITE.map((kind) => (
        <Count
          key={kind.mark}
          count={found[kind.count]}
          className={tone === "muted" ? tone : `${kind.tone} ${tone}`}
        />
      ))}
      <Statistic value={found.min?.value} dtype={dtype} tone={tone} />
      <Statistic value={found.max?.value} dtype={dtype} tone={tone} />
      <Statistic value={found.mean} dtype="float64" tone={tone} />
      <Statistic value={found.deviation} dtype="float64" tone={tone} />
      <Count count={found.zeroCount} className={tone} />
    </>
  );
}

function TensorStatistics({ member, dtype, find }: { member: Member; dtype: DType; find: Find }): ReactNode {
  const { value: found, error, isStale } = find(member.accessor) ?? {};
  // An attribute's NaN is a fill value, and no alarm.
  const tone = isData(member) ? "" : "muted";
  if (found) return <FigureCells found={found} dtype={dtype} tone={isStale ? "stale" : tone} />;
  return (
    <TableCell className="fault" span={STATISTIC_COUNT}>
      {error}
    </TableCell>
  );
}

/** A closed group must not hide a NaN, so it shows their count as soon as there is one. */
function GroupStatistics({ members, find }: { members: readonly Member[]; find: Find }): ReactNode {
  const tensors = members.filter(isData);
  const findings = tensors.map(({ accessor }) => find(accessor));
  if (findings.every((finding) => finding?.value)) {
    const types = new Set(tensors.map(({ view }) => view!.dtype));
    return (
      <FigureCells
        found={pooled(findings.map((finding) => finding!.value!))}
        dtype={types.size === 1 ? [...types][0] : "float64"}
        tone={findings.some((finding) => finding!.isStale) ? "stale" : "pooled"}
      />
    );
  }
  const sofar = pooled(
    findings.flatMap((finding) => (finding?.value && !finding.isStale ? finding.value : [])),
  );
  return (
    <>
      {NON_FINITE.map(({ mark, count, tone }) => (
        <TableCell key={mark} className={`numeric ${sofar[count] > 0 ? tone : ""}`}>
          {sofar[count] > 0 && `≥ ${countText(sofar[count])}`}
        </TableCell>
      ))}
      <TableCell span={STATISTIC_COUNT - NON_FINITE.length} />
    </>
  );
}

interface MemberCellsProps {
  readonly row: MemberRow;
  readonly find: Find;
  /** Takes the place of a plain value. */
  readonly editor: ReactNode;
}

function Details({ row, find, editor }: MemberCellsProps): ReactNode {
  const { children, members, elementCount, bytes } = row.node;
  const [first] = members;
  const rest = MEMBER_COLUMNS.length - 1;
  if (!children && !first.view) {
    return (
      <TableCell className={first.isUnread ? "fault" : "plain-value"} span={rest}>
        {editor || first.text}
      </TableCell>
    );
  }
  const count = `${countText(members.length)} members`;
  if (children && !members.some(isData))
    return (
      <TableCell className="faint" span={rest}>
        {count}
      </TableCell>
    );
  const tensor = !children && first.view ? first : undefined;
  const [view, stored] = [tensor?.view, tensor && storedText(tensor)];
  return (
    <>
      <TableCell className={view ? "" : "faint"}>{view ? shapeText(view.shape) : count}</TableCell>
      <TableCell className="muted" title={stored && `${view?.dtype}, stored as ${stored}`}>
        {tensor && listedType(tensor)}
      </TableCell>
      <Count count={elementCount} className={view ? "" : "muted"} />
      <TableCell className="numeric muted" title={`${countText(bytes)} bytes`}>
        {bytesText(bytes)}
      </TableCell>
      {view ? (
        <TensorStatistics member={first} find={find} dtype={view.dtype} />
      ) : (
        <GroupStatistics {...{ members, find }} />
      )}
    </>
  );
}

/** Memoised, so that scrolling draws only the rows that it brings in. */
export const MemberCells = memo(function MemberCells({ row, find, editor }: MemberCellsProps): ReactNode {
  const { label, children, members } = row.node;
  const member = children ? undefined : members[0];
  return (
    <>
      <NameCell
        label={label}
        member={member}
        isExpanded={row.isExpanded}
        note={parameterOf(row.node)}
        isEdited={members.some(({ isEdited }) => isEdited)}
      />
      <Details row={row} find={find} editor={editor} />
    </>
  );
});
