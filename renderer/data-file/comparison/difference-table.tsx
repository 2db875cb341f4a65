import { Info } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import {
  distanceOf,
  type Pair,
  type Verdict,
  VERDICTS,
} from "../../../app/protocol/checkpoint-comparison.ts";
import { notesOn } from "../../../app/protocol/comparison-notes.ts";
import type { Inventory } from "../../../app/protocol/data-file.ts";
import { countText } from "../../../app/text/numbers.ts";
import { type ComparedFiles, MemberInspector, PairInspector } from "../member-inspector.tsx";
import { ListAndDetail, matching, useListState } from "../table/list-and-detail.tsx";
import { RowTable } from "../table/row-table.tsx";
import { QueueProgress } from "../table/use-scan-queue.tsx";
import { DIFFERENCE_COLUMNS, DifferenceCells, namesIn } from "./difference-cells.tsx";
import { useDifferenceRows } from "./difference-rows.ts";

const VERDICT_TEXT: Record<Verdict, string> = {
  different: "with other values",
  changed: "with another shape or type",
  onlyInA: "only in A",
  onlyInB: "only in B",
  uncompared: "not compared",
  renamed: "renamed",
  close: "within the tolerance",
  same: "the same",
  aside: "only in one format",
};

function countsOf(rows: readonly Pair[]): Map<Verdict, number> {
  const counts = new Map<Verdict, number>();
  for (const verdict of rows.flatMap(({ verdicts }) => verdicts))
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  return counts;
}

function PairDetail({ pair: { a, b }, files }: { pair: Pair; files: ComparedFiles }): ReactNode {
  if (a?.view && b?.view) return <PairInspector {...files} a={a} b={b} />;
  if (a?.view) return <MemberInspector file={files.fileA} member={a} />;
  return b?.view && <MemberInspector file={files.fileB} member={b} />;
}

interface DifferenceTableProps extends ComparedFiles {
  readonly inA: Inventory;
  readonly inB: Inventory;
  readonly active: boolean;
}

export function DifferenceTable({ inA, inB, active, ...files }: DifferenceTableProps): ReactNode {
  const list = useListState();
  const { query, deferredQuery, inspectedId, inspect } = list;
  const [filter, setFilter] = useState<Verdict>();

  const { rows, queue } = useDifferenceRows(inA, inB, active);
  const counts = useMemo(() => countsOf(rows), [rows]);
  const notes = useMemo(() => notesOn(rows), [rows]);
  const longest = useMemo(() => rows.map(distanceOf).find(Number.isFinite) || 1, [rows]);
  const shownRows = useMemo(
    () => matching(filter ? rows.filter(({ verdicts }) => verdicts.includes(filter)) : rows, deferredQuery),
    [rows, filter, deferredQuery],
  );
  const inspected = useMemo(() => rows.find(({ id }) => id === inspectedId), [rows, inspectedId]);
  const verdicts = VERDICTS.filter((verdict) => counts.has(verdict) || verdict === filter);

  const tools = (
    <>
      <div role="group" aria-label="Show only" className="verdicts">
        {verdicts.map((verdict) => (
          <button
            key={verdict}
            type="button"
            className="button"
            aria-pressed={verdict === filter}
            onClick={() => setFilter(verdict === filter ? undefined : verdict)}
          >
            <b>{countText(counts.get(verdict) ?? 0)}</b> {VERDICT_TEXT[verdict]}
          </button>
        ))}
      </div>
      <QueueProgress queue={queue} subject="comparison" sortsRows />
    </>
  );
  const detail = inspected && {
    title: namesIn(inspected),
    body: active && <PairDetail pair={inspected} files={files} />,
  };
  return (
    <ListAndDetail list={list} tools={tools} detail={detail}>
      {notes.length > 0 && (
        <div role="note" aria-label="How the files are compared" className="banner file-warnings">
          <Info size={14} aria-hidden />
          <div>
            <p>{notes.join(" ")}</p>
          </div>
        </div>
      )}
      <RowTable
        role="grid"
        label="Differences"
        columns={DIFFERENCE_COLUMNS}
        rows={shownRows}
        hint="No member matches."
        orderKey={`${filter} ${query}`}
        onMove={({ id, a, b }) => (a?.view ?? b?.view) && inspect(id)}
        sort={{ title: DIFFERENCE_COLUMNS[3].title, direction: "descending" }}
        onVisible={queue.prefer}
      >
        {(row) => <DifferenceCells row={row} longest={longest} />}
      </RowTable>
    </ListAndDetail>
  );
}
