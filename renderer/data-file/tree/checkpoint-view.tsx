import { ChevronsDownUp, ChevronsUpDown, NotebookPen } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import {
  type DataFile,
  type Member,
  MOST_FULL_TEXT,
  type TensorMember,
} from "../../../app/protocol/data-file.ts";
import { visible } from "../../../app/protocol/plain-text.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { countText } from "../../../app/text/numbers.ts";
import { scan } from "../../scanning/scan.ts";
import { attempt } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { openInNotebook } from "../open-in-notebook.ts";
import { MemberInspector } from "../member-inspector.tsx";
import { ListAndDetail, useListState } from "../table/list-and-detail.tsx";
import { RowTable } from "../table/row-table.tsx";
import type { Job } from "../table/scan-queue.ts";
import { QueueProgress, useScanQueue } from "../table/use-scan-queue.tsx";
import { BY_NAME, columnOf, MEMBER_COLUMNS } from "./columns.ts";
import { MemberCells } from "./member-cells.tsx";
import { inNaturalOrder } from "./member-tree.ts";
import { useTreeRows } from "./use-tree-rows.ts";

function statisticsJob({ accessor, view }: TensorMember): Job<Statistics> {
  return {
    id: accessor,
    elementCount: elementCount(view.shape),
    run: (signal, onProgress) => scan("tensor/statistics", { operand: view }, { signal, onProgress }),
  };
}

interface CheckpointViewProps {
  readonly file: DataFile;
  readonly members: readonly Member[];
  readonly active: boolean;
}

/** The selection and the expanded groups are kept by name, so they survive a reload of the file. */
export function CheckpointView({ file, members, active }: CheckpointViewProps): ReactNode {
  const list = useListState();
  const { query, deferredQuery, inspectedId, inspect } = list;
  const [sort, setSort] = useState(BY_NAME);

  const ordered = useMemo(() => inNaturalOrder(members), [members]);
  const tensors = useMemo(() => ordered.filter((member) => member.view !== undefined), [ordered]);
  const queue = useScanQueue(
    useMemo(() => tensors.map(statisticsJob), [tensors]),
    active,
  );
  const { rows, matchCount, toggle, expandAll } = useTreeRows(ordered, deferredQuery, sort, queue.find);
  const inspected = useMemo(
    () => ordered.find(({ accessor }) => accessor === inspectedId),
    [ordered, inspectedId],
  );
  const { keyOf, isScanned = false } = columnOf(sort);

  const tools = (
    <>
      <Button icon={ChevronsUpDown} label="Expand all" disabled={!!keyOf} onClick={() => expandAll(true)} />
      <Button
        icon={ChevronsDownUp}
        label="Collapse all"
        disabled={!!keyOf}
        onClick={() => expandAll(false)}
      />
      <span role="status" className="list-summary">
        {matchCount < members.length && `${countText(matchCount)} of ${countText(members.length)} match`}
      </span>
      <QueueProgress queue={queue} subject="statistics" sortsRows={isScanned} />
    </>
  );
  const detail = inspected && {
    title: inspected.name,
    body: inspected.view ? (
      active && <MemberInspector file={file} member={inspected} />
    ) : (
      <pre className="full-text" tabIndex={0}>
        {(inspected.fullText ?? inspected.text).split("\n").map(visible).join("\n")}
        {inspected.fullText?.length === MOST_FULL_TEXT && "…"}
      </pre>
    ),
    actions: (
      <Button
        icon={NotebookPen}
        label={`Open this ${inspected.view ? "tensor" : "value"} in a notebook`}
        onClick={() => attempt(openInNotebook(file, inspected))}
      />
    ),
  };
  return (
    <ListAndDetail list={list} tools={tools} detail={detail}>
      <RowTable
        role="treegrid"
        label="Members"
        columns={MEMBER_COLUMNS}
        rows={rows}
        hint={members.length === 0 ? "This file holds no values." : "No name matches."}
        orderKey={`${sort.title} ${sort.direction} ${query}`}
        onMove={({ id, node }) => {
          const [member] = node.members;
          if (!node.children && (member.view ?? member.fullText)) inspect(id);
        }}
        onActivate={(row) => row.node.children && toggle(row)}
        sort={sort}
        onSort={setSort}
        onVisible={queue.prefer}
      >
        {(row) => <MemberCells row={row} find={queue.find} />}
      </RowTable>
    </ListAndDetail>
  );
}
