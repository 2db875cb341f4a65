import { memo, type ReactNode } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { briefText, countText, fullText } from "../../../app/text/numbers.ts";
import { nonFiniteCount } from "../../inspector/non-finite.ts";
import { bytesText, shapeText } from "../../ui/format.ts";
import { listedType, storedText } from "../stored-form.ts";
import { NameCell, TableCell } from "../table/cell.tsx";
import type { QueueState } from "../table/scan-queue.ts";
import { MEMBER_COLUMNS } from "./columns.ts";
import { isData, type MemberRow } from "./member-tree.ts";

type Find = QueueState<Statistics>["find"];

/** As many as fit in a column of statistics. */
const CHARACTERS = 11;

function Statistic(props: {
  value: number | bigint | null | undefined;
  dtype: DType;
  tone: string;
}): ReactNode {
  const { value, dtype, tone } = props;
  if (value == null) return <TableCell className="numeric faint">–</TableCell>;
  return (
    <TableCell className={`numeric ${tone}`} title={fullText(value, dtype)}>
      {briefText(value, dtype, CHARACTERS)}
    </TableCell>
  );
}

function Count({ count, className }: { readonly count: number; readonly className: string }): ReactNode {
  return <TableCell className={`numeric ${count === 0 ? "faint" : className}`}>{countText(count)}</TableCell>;
}

function TensorStatistics({ id, dtype, find }: { id: string; dtype: DType; find: Find }): ReactNode {
  const { value: found, error, isStale } = find(id) ?? {};
  if (!found) {
    return (
      <TableCell className="fault" span={6}>
        {error}
      </TableCell>
    );
  }
  const tone = isStale ? "stale" : "";
  return (
    <>
      <Count count={nonFiniteCount(found)} className={`non-finite ${tone}`} />
      <Statistic value={found.min?.value} dtype={dtype} tone={tone} />
      <Statistic value={found.max?.value} dtype={dtype} tone={tone} />
      <Statistic value={found.mean} dtype="float64" tone={tone} />
      <Statistic value={found.deviation} dtype="float64" tone={tone} />
      <Count count={found.zeroCount} className={tone} />
    </>
  );
}

/** A closed group must not hide a NaN, so it shows their count as soon as there is one. */
function GroupStatistics({ members, find }: { members: readonly Member[]; find: Find }): ReactNode {
  let [zeros, nonFinite, isComplete] = [0, 0, true];
  for (const { accessor } of members.filter(isData)) {
    const finding = find(accessor);
    if (finding?.value && !finding.isStale) {
      zeros += finding.value.zeroCount;
      nonFinite += nonFiniteCount(finding.value);
    } else isComplete = false;
  }
  return (
    <>
      {isComplete ? (
        <Count count={nonFinite} className="non-finite" />
      ) : (
        <TableCell className="numeric non-finite">{nonFinite > 0 && `≥ ${countText(nonFinite)}`}</TableCell>
      )}
      <TableCell span={4} />
      {isComplete ? <Count count={zeros} className="muted" /> : <TableCell />}
    </>
  );
}

interface MemberCellsProps {
  readonly row: MemberRow;
  readonly find: Find;
}

function Details({ row, find }: MemberCellsProps): ReactNode {
  const { id, children, members, elementCount, bytes } = row.node;
  const [first] = members;
  const rest = MEMBER_COLUMNS.length - 1;
  if (!children && !first.view) {
    return (
      <TableCell className={first.isUnread ? "fault" : "plain-value"} span={rest}>
        {first.text}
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
        <TensorStatistics {...{ id, find }} dtype={view.dtype} />
      ) : (
        <GroupStatistics {...{ members, find }} />
      )}
    </>
  );
}

/** Memoised, so that scrolling draws only the rows that it brings in. */
export const MemberCells = memo(function MemberCells({ row, find }: MemberCellsProps): ReactNode {
  const { label, children, members } = row.node;
  const member = children ? undefined : members[0];
  return (
    <>
      <NameCell label={label} member={member} isExpanded={row.isExpanded} />
      <Details row={row} find={find} />
    </>
  );
});
