import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { NO_TOLERANCE } from "../../../app/protocol/checkpoint-comparison.ts";
import type { Member } from "../../../app/protocol/data-file.ts";
import type { Difference } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { scan } from "../../inspector/scanning/scan.ts";
import { countText } from "../../shell/format.ts";
import { MemberInspector } from "../member-inspector.tsx";
import { ListAndDetail } from "../table/list-and-detail.tsx";
import { matching } from "../table/matching.ts";
import { RowTable } from "../table/row-table.tsx";
import { SearchBox } from "../table/search-box.tsx";
import { SurveyProgress } from "../table/survey-progress.tsx";
import type { Job } from "../table/survey.ts";
import { useSurvey } from "../table/use-survey.ts";
import { COLUMNS, DifferenceCells } from "./difference-cells.tsx";
import { type Pair, pairsOf, rankPairs, type Verdict, VERDICTS } from "./difference-rows.ts";
import { type ComparedFiles, PairInspector } from "./pair-inspector.tsx";

const VERDICT_TEXT: Record<Verdict, string> = {
  different: "with other values",
  changed: "with another shape or type",
  onlyInA: "only in A",
  onlyInB: "only in B",
  unread: "not compared",
  same: "the same",
};

function differenceJob({ id, a, b }: Pair): Job<Difference> {
  const operand = { ...a!.view!, minus: b!.view! };
  return {
    id,
    elementCount: elementCount(operand.shape),
    run: (signal, onProgress) =>
      scan("tensor/difference", { operand, tolerance: NO_TOLERANCE }, { signal, onProgress }),
  };
}

function PairDetail({ pair: { a, b }, files }: { pair: Pair; files: ComparedFiles }): ReactNode {
  if (a?.view && b?.view) return <PairInspector {...files} a={a} b={b} />;
  if (a?.view) return <MemberInspector file={files.fileA} member={a} />;
  return b?.view && <MemberInspector file={files.fileB} member={b} />;
}

interface DifferenceTableProps extends ComparedFiles {
  readonly inA: readonly Member[];
  readonly inB: readonly Member[];
  readonly active: boolean;
}

export function DifferenceTable({ inA, inB, active, ...files }: DifferenceTableProps): ReactNode {
  const [query, setQuery] = useState("");
  const [filter, setFilter] = useState<Verdict>();
  const [selectedId, setSelectedId] = useState<string>();
  const [inspectedId, setInspectedId] = useState<string>();

  const pairs = useMemo(() => pairsOf(inA, inB), [inA, inB]);
  const jobs = useMemo(() => pairs.filter(({ isScanned }) => isScanned).map(differenceJob), [pairs]);
  const survey = useSurvey(jobs, active);
  const { rows, counts, longest } = useMemo(() => rankPairs(pairs, survey.find), [pairs, survey.find]);
  const deferredQuery = useDeferredValue(query);
  const shownRows = useMemo(
    () => matching(filter ? rows.filter(({ verdicts }) => verdicts.includes(filter)) : rows, deferredQuery),
    [rows, filter, deferredQuery],
  );
  const inspected = useMemo(() => pairs.find(({ id }) => id === inspectedId), [pairs, inspectedId]);
  const verdicts = VERDICTS.filter((verdict) => counts.has(verdict) || verdict === filter);

  const list = (
    <>
      <div className="list-bar">
        <SearchBox query={query} onChange={setQuery} />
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
        <SurveyProgress survey={survey} subject="comparison" sortsRows />
      </div>
      <RowTable
        role="grid"
        label="Differences"
        columns={COLUMNS}
        rows={shownRows}
        cellsOf={(row) => <DifferenceCells row={row} longest={longest} />}
        hint="No member matches."
        orderKey={`${filter} ${query}`}
        selectedId={selectedId}
        onSelect={({ id, a, b }) => {
          setSelectedId(id);
          if (a?.view ?? b?.view) setInspectedId(id);
        }}
        sort={{ title: COLUMNS[3].title, direction: "descending" }}
        onVisible={survey.prefer}
      />
    </>
  );
  const detail = inspected && {
    title: inspected.name,
    body: active && <PairDetail pair={inspected} files={files} />,
  };
  return <ListAndDetail list={list} detail={detail} onClose={() => setInspectedId(undefined)} />;
}
