import { Code, NotebookPen } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Pair, Verdict } from "../../../app/protocol/checkpoint-comparison.ts";
import { firstDeparture, totalsOf } from "../../../app/protocol/comparison-totals.ts";
import type { Inventory } from "../../../app/protocol/data-file.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import { insertCode } from "../../documents/insert-code.ts";
import { attempt } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { ChangeMap, useChangeMap } from "../map/change-map.tsx";
import { type ComparedFiles, MemberInspector, PairInspector } from "../member-inspector.tsx";
import { openPairInNotebook } from "../open-in-notebook.ts";
import { ListAndDetail, useListState } from "../table/list-and-detail.tsx";
import { RowTable } from "../table/row-table.tsx";
import { matching } from "../table/search.ts";
import { QueueProgress } from "../table/use-scan-queue.tsx";
import { comparisonCode } from "./comparison-code.ts";
import { DifferenceCells, GroupCells, namesIn } from "./difference-cells.tsx";
import { useDifferenceRows } from "./difference-rows.ts";
import { columnsFor } from "./figure-cells.tsx";
import { isGroup, type Order, useLines } from "./listing.ts";
import { FURTHEST_FIRST } from "./ranking.ts";
import { Departure, MatchNotes, OrderChoice, Total } from "./summary-bar.tsx";
import { tagsOf, VerdictFilter } from "./verdict-filter.tsx";

function PairDetail({ pair: { a, b }, files }: { pair: Pair; files: ComparedFiles }): ReactNode {
  if (a?.view && b?.view) return <PairInspector {...files} a={a} b={b} />;
  if (a?.view) return <MemberInspector file={files.fileA} member={a} />;
  return b?.view && <MemberInspector file={files.fileB} member={b} />;
}

interface DifferenceTableProps extends ComparedFiles {
  readonly inA: Inventory;
  readonly inB: Inventory;
  readonly tolerance: Tolerance;
  readonly active: boolean;
}

export function DifferenceTable({ inA, inB, tolerance, active, ...files }: DifferenceTableProps): ReactNode {
  const list = useListState();
  const { query, deferredQuery, inspectedId, inspect } = list;
  const [filter, setFilter] = useState<Verdict>();
  const [order, setOrder] = useState<Order>("Ranked");
  const [sort, setSort] = useState(FURTHEST_FIRST);
  const [prefix, setPrefix] = useState<string>();
  const [sought, seek] = useState<{ id: string }>();

  const { pairs, rows, queue, search } = useDifferenceRows(inA, inB, { tolerance, prefix }, active);
  const map = useChangeMap(pairs);
  const shownRows = useMemo(
    () =>
      matching(filter ? rows.filter((row) => tagsOf(row).includes(filter)) : rows, deferredQuery, namesIn),
    [rows, filter, deferredQuery],
  );
  const { lines, toggle } = useLines(shownRows, order, sort);
  const longest = useMemo(
    () => shownRows.map(({ a, finding }) => a?.view && finding?.value?.relative).find(Number.isFinite) || 1,
    [shownRows],
  );
  const first = useMemo(() => (search ? undefined : firstDeparture(shownRows)), [shownRows, search]);
  const inspected = useMemo(() => rows.find(({ id }) => id === inspectedId), [rows, inspectedId]);

  const shownSort = order === "Ranked" ? sort : undefined;

  const goToFirst = (): void => {
    setOrder("In order");
    inspect(first!.id);
    seek({ id: first!.id });
  };
  const insert = (): void => {
    const groups = lines.flatMap(({ item }) =>
      isGroup(item) && totalsOf(item.rows).tensorCount > 0 ? item.name : [],
    );
    attempt(insertCode(undefined, comparisonCode(files, shownRows, { tolerance, sort: shownSort, groups })));
  };
  const tools = (
    <>
      <VerdictFilter rows={rows} filter={filter} onChange={setFilter} />
      {search ? (
        <QueueProgress queue={search} subject="search for renamed tensors" sortsRows={false} />
      ) : (
        <QueueProgress queue={queue} subject="comparison" sortsRows={order === "Ranked" && !map.places} />
      )}
    </>
  );
  const detail = inspected && {
    title: namesIn(inspected),
    body: active && <PairDetail pair={inspected} files={files} />,
    actions: (
      <Button
        icon={NotebookPen}
        label="Open this pair in a notebook"
        onClick={() => attempt(openPairInNotebook(files.fileA, files.fileB, inspected.a, inspected.b))}
      />
    ),
  };
  return (
    <ListAndDetail list={list} tools={tools} detail={detail}>
      <MatchNotes pairs={pairs} onPrefix={setPrefix} />
      <div className="comparison-summary">
        {map.button}
        {!map.places && <OrderChoice order={order} onChange={setOrder} />}
        <Total rows={shownRows} />
        {first && <Departure name={first.name} onClick={goToFirst} />}
        <span className="spacer" />
        {!map.places && <Button icon={Code} label="Insert the table as code" onClick={insert} />}
      </div>
      {map.places ? (
        <ChangeMap {...{ files, list, tolerance }} places={map.places} rows={shownRows} />
      ) : (
        <RowTable
          role={order === "Groups" ? "treegrid" : "grid"}
          label="Differences"
          columns={columnsFor(tolerance)}
          rows={lines}
          hint="No member matches."
          orderKey={`${order} ${sort.title} ${sort.direction} ${filter} ${query}`}
          sought={sought}
          onMove={({ id, item }) => !isGroup(item) && (item.a?.view ?? item.b?.view) && inspect(id)}
          onActivate={(line) => isGroup(line.item) && toggle(line)}
          sort={shownSort}
          onSort={(next) => {
            setOrder("Ranked");
            setSort(next);
          }}
          onVisible={queue.prefer}
        >
          {({ item, label, isExpanded }) =>
            isGroup(item) ? (
              <GroupCells
                {...{ label, isExpanded, longest }}
                rows={item.rows}
                isFirst={!isExpanded && !!first && item.rows.includes(first)}
              />
            ) : (
              <DifferenceCells {...{ label, longest }} row={item} isFirst={item === first} />
            )
          }
        </RowTable>
      )}
    </ListAndDetail>
  );
}
