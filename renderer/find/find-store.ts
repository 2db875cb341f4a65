import { create } from "zustand";
import type { Cell } from "../../app/notebook/notebook.ts";
import { editorOf } from "../editor/models.ts";
import type { Tab } from "../state/tab.ts";
import type { Match, FindQuery, SearchResult } from "./search.ts";

/** What to highlight in one cell. */
export interface CellMatches {
  readonly matches: readonly Match[];
  readonly current?: Match;
}

/** A place in the notebook, from which to look for the next match. */
export interface SearchStart {
  readonly cellId: string | undefined;
  readonly offset: number;
}

interface FindState {
  /** The notebook in which the bar is open. */
  readonly notebookId?: number;
  readonly replacing: boolean;
  /** A new object each time that the bar is asked for, so that it takes the focus again. */
  readonly opening?: object;
  readonly query: FindQuery;
  /** The last answer, with what it was an answer to. */
  readonly found?: SearchResult & { readonly query: FindQuery; readonly cells: readonly Cell[] };
  /** The current match is the first at or after this place. */
  readonly place: SearchStart;
  readonly current: number;
  readonly marks: ReadonlyMap<string, CellMatches>;
}

export const NOTHING_FOUND = { found: undefined, current: -1, marks: new Map<string, CellMatches>() };

export const useFind = create<FindState>(() => ({
  replacing: false,
  query: { text: "", replacement: "", matchCase: false, wholeWord: false, regex: false },
  place: { cellId: undefined, offset: 0 },
  ...NOTHING_FOUND,
}));

export function changeQuery(change: Partial<FindQuery>): void {
  useFind.setState(({ query }) => ({ query: { ...query, ...change } }));
}

/** Starts from the caret, with the selected text if it is on one line. */
export function openFind(
  { file: { notebookId }, selectedCellId, readOnlyReason }: Tab,
  replacing: boolean,
): void {
  const editor = selectedCellId === undefined ? undefined : editorOf(notebookId, selectedCellId);
  const before = useFind.getState();
  let place = before.notebookId === notebookId ? before.place : { cellId: selectedCellId, offset: 0 };
  if (editor?.hasTextFocus()) {
    const [model, selection] = [editor.getModel()!, editor.getSelection()!];
    const text = model.getValueInRange(selection);
    if (/^.+$/.test(text)) changeQuery({ text, regex: false });
    place = { cellId: selectedCellId, offset: model.getOffsetAt(selection.getStartPosition()) };
  }
  useFind.setState({
    ...(before.notebookId !== notebookId && NOTHING_FOUND),
    notebookId,
    place,
    replacing: replacing && !readOnlyReason,
    opening: {},
  });
}
