import { memo, type ReactNode } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { briefText, countText, fullText } from "../../../app/text/numbers.ts";
import { bytesText, shapeText } from "../../ui/format.ts";
import { Cell } from "../table/cell.tsx";
import { NameCell } from "../table/name-cell.tsx";
import type { Surveyed } from "../table/survey.ts";
import { COLUMNS, nonFiniteCount } from "./columns.ts";
import { isData, type MemberRow } from "./member-tree.ts";

type Find = Surveyed<Statistics>["find"];

/** As many as fit in a column of statistics. */
const CHARACTERS = 11;

function Figure(props: { value: number | bigint | null | undefined; dtype: DType; tone: string }): ReactNode {
  const { value, dtype, tone } = props;
  if (value == null) return <Cell className="numeric faint">–</Cell>;
  return (
    <Cell className={`numeric ${tone}`} title={fullText(value, dtype)}>
      {briefText(value, dtype, CHARACTERS)}
    </Cell>
  );
}

function Count({ count, className }: { readonly count: number; readonly className: string }): ReactNode {
  return <Cell className={`numeric ${count === 0 ? "faint" : className}`}>{countText(count)}</Cell>;
}

function TensorFigures({ id, dtype, find }: { id: string; dtype: DType; find: Find }): ReactNode {
  const { value: found, error, isStale } = find(id) ?? {};
  if (!found) {
    return (
      <Cell className="fault" span={6}>
        {error}
      </Cell>
    );
  }
  const tone = isStale ? "stale" : "";
  return (
    <>
      <Figure value={found.min?.value} dtype={dtype} tone={tone} />
      <Figure value={found.max?.value} dtype={dtype} tone={tone} />
      <Figure value={found.mean} dtype="float64" tone={tone} />
      <Figure value={found.deviation} dtype="float64" tone={tone} />
      <Count count={found.zeroCount} className={tone} />
      <Count count={nonFiniteCount(found)} className={`non-finite ${tone}`} />
    </>
  );
}

/** A closed group must not hide a NaN, so it shows their count as soon as there is one. */
function GroupFigures({ members, find }: { members: readonly Member[]; find: Find }): ReactNode {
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
      <Cell span={4} />
      {isComplete ? <Count count={zeros} className="muted" /> : <Cell />}
      {isComplete ? (
        <Count count={nonFinite} className="non-finite" />
      ) : (
        <Cell className="numeric non-finite">{nonFinite > 0 && `≥ ${countText(nonFinite)}`}</Cell>
      )}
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
  const rest = COLUMNS.length - 1;
  if (!children && !first.view) {
    return (
      <Cell className={first.isUnread ? "fault" : "plain-value"} span={rest}>
        {first.text}
      </Cell>
    );
  }
  const count = `${countText(members.length)} members`;
  if (children && !members.some(isData))
    return (
      <Cell className="faint" span={rest}>
        {count}
      </Cell>
    );
  const view = children ? undefined : first.view;
  return (
    <>
      <Cell className={view ? "" : "faint"}>{view ? shapeText(view.shape) : count}</Cell>
      <Cell className="muted">{view?.dtype}</Cell>
      <Count count={elementCount} className={view ? "" : "muted"} />
      <Cell className="numeric muted" title={`${countText(bytes)} bytes`}>
        {bytesText(bytes)}
      </Cell>
      {view ? (
        <TensorFigures {...{ id, find }} dtype={view.dtype} />
      ) : (
        <GroupFigures {...{ members, find }} />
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
