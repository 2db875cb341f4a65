import { NotebookPen } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { type DataFile, type Member, MOST_FULL_TEXT } from "../../../app/protocol/data-file.ts";
import { byLayer, isSortedByName } from "../../../app/protocol/file-order.ts";
import { visible } from "../../../app/protocol/plain-text.ts";
import { countText } from "../../../app/text/numbers.ts";
import { insertCode } from "../../documents/insert-code.ts";
import { focusInspector } from "../../inspector/subject.ts";
import { attempt, findDataTab, useWindow } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { usePlotted } from "../series/subjects.ts";
import { StatisticsMap, useStatisticsMap } from "../map/statistics-map.tsx";
import { MemberInspector } from "../member-inspector.tsx";
import { openInNotebook } from "../open-in-notebook.ts";
import { ListAndDetail, useListState } from "../table/list-and-detail.tsx";
import { matching } from "../table/search.ts";
import { QueueProgress } from "../table/use-scan-queue.tsx";
import { BY_NAME, columnOf, IN_FILE_ORDER } from "./columns.ts";
import { FaultBar, SORTED_HINT } from "./fault-bar.tsx";
import type { Fault } from "./first-faults.ts";
import { MemberTable } from "./member-table.tsx";
import { inNaturalOrder } from "./member-tree.ts";
import { goToFault } from "./open-fault.ts";
import { tableCode } from "./table-code.ts";
import { TreeTools } from "./tree-tools.tsx";
import { useStatistics } from "./use-statistics.ts";
import { useTreeRows } from "./use-tree-rows.ts";

/** `optimizer.state.0.exp_avg` is also found as `fc.weight.exp_avg`. */
const searchedText = ({ name, parameter }: Member): string =>
  parameter ? `${name} ${parameter}${name.slice(name.lastIndexOf("."))}` : name;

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
  const [sought, seek] = useState<{ id: string }>();

  const format = useWindow((state) => findDataTab(file.fileId, state)?.loaded?.format ?? "");
  const order = useWindow((state) => findDataTab(file.fileId, state)?.loaded?.order);
  const isSorted = useMemo(() => isSortedByName({ format, members }), [format, members]);
  const byName = useMemo(() => inNaturalOrder(members), [members]);
  const asSaved = useMemo(() => (isSorted ? byLayer(members) : members), [isSorted, members]);
  const tensors = useMemo(() => asSaved.filter((member) => member.view !== undefined), [asSaved]);
  const queue = useStatistics(tensors, active);
  const found = useMemo(
    () => new Set(matching(members, deferredQuery, searchedText)),
    [members, deferredQuery],
  );
  const ordered = sort === IN_FILE_ORDER ? members : byName;
  const matches = useMemo(() => ordered.filter((member) => found.has(member)), [ordered, found]);
  const suspects = useMemo(() => asSaved.filter((member) => found.has(member)), [asSaved, found]);
  const { rows, listed, uncover, toggle, expandAll } = useTreeRows(matches, deferredQuery, sort, queue.find);
  const inspected = useMemo(
    () => members.find(({ accessor }) => accessor === inspectedId),
    [members, inspectedId],
  );
  usePlotted(file.fileId, inspected);
  const map = useStatisticsMap(tensors);
  if (sought && sought.id !== inspectedId) seek(undefined);
  const isNarrowed = found.size < members.length;

  const openFault = (fault: Fault): void => {
    if (isSorted) uncover(fault.member);
    setSort(isSorted ? BY_NAME : IN_FILE_ORDER);
    inspect(fault.member.accessor);
    seek({ id: fault.member.accessor });
    goToFault(file, fault);
    focusInspector();
  };
  const tools = (
    <>
      {map.button}
      {!map.places && (
        <TreeTools
          sort={sort}
          onSort={setSort}
          onExpandAll={expandAll}
          onInsert={() => attempt(insertCode(undefined, tableCode(file, listed(), deferredQuery, sort)))}
        />
      )}
      <span role="status" className="list-summary">
        {isNarrowed && `${countText(found.size)} of ${countText(members.length)} match`}
        {isSorted && sort === IN_FILE_ORDER && (
          <span title={SORTED_HINT}>{isNarrowed && ". "}The names were sorted</span>
        )}
      </span>
      <QueueProgress queue={queue} subject="statistics" sortsRows={columnOf(sort).isScanned ?? false} />
    </>
  );
  const detail = inspected && {
    title: inspected.parameter ? `${inspected.name} (${inspected.parameter})` : inspected.name,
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
      <FaultBar
        members={suspects}
        find={queue.find}
        isGuess={isSorted}
        isByFileName={order === "name"}
        isNarrowed={isNarrowed}
        onOpen={openFault}
      />
      {map.places ? (
        <StatisticsMap file={file} places={map.places} list={list} tensors={tensors} find={queue.find} />
      ) : (
        <MemberTable
          file={file}
          rows={rows}
          find={queue.find}
          hint={members.length === 0 ? "This file holds no values." : "No name matches."}
          orderKey={`${sort.title} ${sort.direction} ${query}`}
          sought={sought}
          sort={sort}
          onSort={setSort}
          onInspect={inspect}
          onToggle={toggle}
          onVisible={queue.prefer}
        />
      )}
    </ListAndDetail>
  );
}
