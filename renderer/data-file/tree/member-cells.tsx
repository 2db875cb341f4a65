import { Braces, ChevronDown, ChevronRight, Grid3x3, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import { exactText } from "../../../app/protocol/element-text.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { bytesText, countText, shapeText } from "../../shell/format.ts";
import { Cell } from "../table/cell.tsx";
import type { Surveyed } from "../table/survey.ts";
import { COLUMNS, nonFiniteCount } from "./columns.ts";
import type { TreeRow } from "./member-tree.ts";

type Find = Surveyed<Statistics>["find"];

/** Four significant digits in at most eleven characters. A small whole number is given as it is. */
function figureText(value: number): string {
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e7) return String(value);
  return size < 1e-3 || size >= 1e4 ? value.toExponential(3) : value.toPrecision(4);
}

function Figure(props: { value: number | bigint | null | undefined; dtype: DType; tone: string }): ReactNode {
  const { value, dtype, tone } = props;
  if (value == null) return <Cell className="numeric faint">–</Cell>;
  return (
    <Cell className={`numeric ${tone}`} title={exactText(value, dtype)}>
      {figureText(Number(value))}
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
  for (const { accessor, view } of members) {
    const finding = view && find(accessor);
    if (finding?.value && !finding.isStale) {
      zeros += finding.value.zeroCount;
      nonFinite += nonFiniteCount(finding.value);
    } else if (view) isComplete = false;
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

export function MemberCells({ row, find }: { readonly row: TreeRow; readonly find: Find }): ReactNode {
  const { id, label, children, members, elementCount, bytes } = row.node;
  const member = children ? undefined : members[0];
  const plain = member?.view ? undefined : member;
  const GroupIcon = row.isExpanded ? ChevronDown : ChevronRight;
  const PlainIcon = plain?.isUnread ? TriangleAlert : Braces;
  const Icon = children ? GroupIcon : plain ? PlainIcon : Grid3x3;
  const name = (
    <Cell className="name" title={member?.name ?? label}>
      <Icon size={13} className={member?.view && "accent"} aria-hidden />
      <code>{label}</code>
    </Cell>
  );
  if (plain) {
    return (
      <>
        {name}
        <Cell className={plain.isUnread ? "fault" : "plain-value"} span={COLUMNS.length - 1}>
          {plain.text}
        </Cell>
      </>
    );
  }
  const view = member?.view;
  const tone = view ? "" : "muted";
  return (
    <>
      {name}
      <Cell className={view ? "" : "faint"}>
        {view ? shapeText(view.shape) : `${countText(members.length)} members`}
      </Cell>
      <Cell className="muted">{view?.dtype}</Cell>
      <Count count={elementCount} className={tone} />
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
