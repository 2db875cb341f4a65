import type { Cell } from "../../app/notebook/notebook.ts";
import { headingsOf } from "../notebook/markdown/headings.ts";
import type { CellRun } from "../state/tab.ts";

export interface OutlineSection {
  readonly cellId: string;
  /** Its place among the headings of its cell. */
  readonly heading: number;
  readonly text: string;
  /** How many headings it lies under, whatever levels they skip. */
  readonly depth: number;
}

export function sectionsOf(cells: readonly Cell[]): OutlineSection[] {
  let levels: number[] = [];
  return cells.flatMap((cell) =>
    headingsOf(cell).map(({ level, text }, heading) => {
      levels = [...levels.filter((outer) => outer < level), level];
      return { cellId: cell.id, heading, text, depth: levels.length - 1 };
    }),
  );
}

const BY_URGENCY = ["running", "error", "queued"] as const;

type SectionState = (typeof BY_URGENCY)[number];

/** By the index of a section: which holds the selected cell (or -1), and the most urgent state among each one's cells. */
export function sectionStates(
  sections: readonly OutlineSection[],
  cellIds: readonly string[],
  runs: ReadonlyMap<string, CellRun> | undefined,
  selectedCellId: string | undefined,
): { current: number; states: Map<number, SectionState> } {
  const lastOfCell = new Map(sections.map(({ cellId }, index) => [cellId, index]));
  const states = new Map<number, SectionState>();
  let [section, current] = [-1, -1];
  for (const cellId of cellIds) {
    section = lastOfCell.get(cellId) ?? section;
    if (cellId === selectedCellId)
      current = section - (lastOfCell.has(cellId) ? sections[section].heading : 0);
    const state = BY_URGENCY.find(
      (state) => state === states.get(section) || state === runs?.get(cellId)?.state,
    );
    if (state) states.set(section, state);
  }
  return { current, states };
}
