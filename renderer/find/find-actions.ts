import type { Cell } from "../../app/notebook/notebook.ts";
import { editorOf, rangeIn } from "../editor/models.ts";
import { cellOrder, indexOfCell } from "../state/cell-order.ts";
import type { Change } from "../state/editing/changes.ts";
import { changeCells } from "../state/editing/edit-notebook.ts";
import { focusCell, selectCell } from "../state/selection-actions.ts";
import { findTab } from "../state/store.ts";
import { type CellMatches, NOTHING_FOUND, type SearchStart, useFind } from "./find-store.ts";
import { scrollToMatch } from "./highlights.ts";
import type { Match, FindQuery } from "./search.ts";
import { searchInTurn } from "./searcher.ts";

/** True from a replacement until the next search ends, which then scrolls to the next match. */
let hasReplaced = false;

function byCell(matches: readonly Match[]): Map<string, Match[]> {
  const groups = new Map<string, Match[]>();
  for (const match of matches) {
    if (!groups.get(match.cellId)?.push(match)) groups.set(match.cellId, [match]);
  }
  return groups;
}

/** Makes the first match from `place` on the current one, going round at the end. */
function goTo(place: SearchStart, show: boolean): void {
  const { notebookId, found } = useFind.getState();
  if (notebookId === undefined || !found) return;
  const { indexes } = cellOrder(found.cells);
  const from = indexes.get(place.cellId ?? "") ?? -1;
  const isAhead = ({ cellId, start }: Match): boolean =>
    (indexes.get(cellId)! - from || start - place.offset) >= 0;
  const current = Math.max(0, found.matches.findIndex(isAhead));
  const match = found.matches.at(current);
  const marks = new Map<string, CellMatches>();
  for (const [cellId, matches] of byCell(found.matches)) marks.set(cellId, { matches, current: match });
  useFind.setState({ place, current: match ? current : -1, marks });
  if (!match || !show) return;
  selectCell(notebookId, match.cellId);
  scrollToMatch(match.cellId);
}

export async function refresh(query: FindQuery, cells: readonly Cell[], signal: AbortSignal): Promise<void> {
  if (query.text === "") return useFind.setState(NOTHING_FOUND);
  const result = await searchInTurn(
    { query, cells: cells.map(({ id, source }) => ({ id, source })) },
    signal,
  );
  if (!result) return;
  const { found, place } = useFind.getState();
  useFind.setState({ found: { ...result, query, cells } });
  // Typing in a cell searches again too, and must not be scrolled away from.
  goTo(place, hasReplaced || found?.query !== query);
  hasReplaced = false;
}

export function stepMatch(direction: 1 | -1): void {
  const { found, current } = useFind.getState();
  const match = found?.matches.at((current + direction) % found.matches.length);
  if (match) goTo({ cellId: match.cellId, offset: match.start }, true);
}

/** Replaces the current match or all of them, as one step of the notebook's history. */
export async function replace(which: "current" | "all"): Promise<void> {
  const { notebookId, query } = useFind.getState();
  const cells = findTab(notebookId)?.notebook.cells;
  // The matches on show may predate the last key press.
  if (cells) await refresh(query, cells, new AbortController().signal);
  const { found, current } = useFind.getState();
  const tab = findTab(notebookId);
  if (!tab || !found?.matches.length || (found.problem && which === "all")) return;
  const chosen = which === "all" ? found.matches : [found.matches[current]];
  const changes = [...byCell(chosen)].flatMap(([cellId, edits]): Change[] => {
    const index = indexOfCell(tab, cellId);
    const base = found.cells[cellOrder(found.cells).indexes.get(cellId)!].source;
    return index < 0 ? [] : [{ kind: "edit", index, base, edits }];
  });
  if (which === "current") {
    const [{ cellId, start, text }] = chosen;
    useFind.setState({ place: { cellId, offset: start + text.length } });
    hasReplaced = true;
  }
  changeCells(tab, changes, "none");
}

/** Leaves the current match selected in its editor. */
export function closeFind(): void {
  const { notebookId, found, current } = useFind.getState();
  useFind.setState({ notebookId: undefined, ...NOTHING_FOUND });
  const cellId = findTab(notebookId)?.selectedCellId;
  if (notebookId === undefined || cellId === undefined) return;
  const match = found?.matches[current];
  const editor = editorOf(notebookId, cellId);
  if (editor && match?.cellId === cellId) editor.setSelection(rangeIn(editor.getModel()!, match));
  focusCell(notebookId, cellId, "editor");
}
