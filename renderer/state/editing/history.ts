import type { Cell } from "../../../app/notebook/notebook.ts";
import { applyChange, type Change } from "./changes.ts";
import { deletedAfter, type DeletedCell } from "./replace-cells.ts";

const MAX_ENTRIES = 500;

export interface CellSelection {
  readonly selectedCellId: string | undefined;
  /** The other end of a selection of several cells. */
  readonly anchorCellId?: string;
}

/** What one undo or redo does, and what it then selects. */
interface UndoEntry {
  readonly changes: readonly Change[];
  readonly selection: CellSelection;
  /** By id, the text that each cell was left with by the edit, split or merge that this reverses. */
  readonly sources?: ReadonlyMap<string, string>;
}

export interface History {
  readonly undo: readonly UndoEntry[];
  readonly redo: readonly UndoEntry[];
  /**
   * The cells that have left the notebook with something in them, oldest first. Unlike `redo`, a new change does not
   * empty it.
   */
  readonly deleted: readonly DeletedCell[];
}

export const EMPTY_HISTORY: History = { undo: [], redo: [], deleted: [] };

/**
 * The part of a notebook that its history works on. Only the history adds, removes and moves cells, so the indexes in
 * its entries stay valid.
 */
export interface Editable {
  readonly cells: readonly Cell[];
  readonly selection: CellSelection;
  readonly history: History;
}

/** Of the cells after a change, those whose text it has changed. */
function rewrittenBy(change: Change, cells: readonly Cell[]): readonly Cell[] {
  if (change.kind === "split") return cells.slice(change.index, change.index + 2);
  return change.kind === "edit" || change.kind === "join" ? [cells[change.index]] : [];
}

function applyEntry(
  state: Editable,
  entry: UndoEntry,
  stacks: (inverse: UndoEntry) => Partial<History>,
): Editable {
  const cells = [...state.cells];
  const listed = (entries: readonly DeletedCell[]): Map<string, DeletedCell> =>
    new Map(entries.map((entry) => [entry.cell.id, entry]));
  let deleted = listed(state.history.deleted);
  const revive = (cell: Cell): Cell => {
    // A cell that was restored and typed in is newer than the copy in an earlier entry.
    const newest = deleted.get(cell.id)?.cell ?? cell;
    deleted.delete(cell.id);
    return newest;
  };
  const sources = new Map<string, string>();
  const changes = entry.changes.map((change) => {
    if (change.kind === "replace") deleted = listed(deletedAfter([...deleted.values()], cells, change));
    const inverse = applyChange(
      cells,
      change.kind === "insert" ? { ...change, cells: change.cells.map(revive) } : change,
    );
    for (const { id, source } of rewrittenBy(change, cells)) sources.set(id, source);
    if (inverse.kind !== "insert") return inverse;
    // In reverse, so that restoring them one by one starts with the topmost.
    for (const [place, cell] of [...inverse.cells.entries()].reverse()) {
      if (cell.source !== "" || cell.outputs.length > 0)
        deleted.set(cell.id, { cell, index: inverse.index + place });
    }
    return inverse;
  });
  const inverse = { changes: changes.reverse(), selection: state.selection, sources };
  const history = { ...state.history, deleted: [...deleted.values()], ...stacks(inverse) };
  return { cells, selection: entry.selection, history };
}

/** Makes the changes as one entry. */
export function applyChanges(
  state: Editable,
  changes: readonly Change[],
  selection = state.selection,
): Editable {
  if (changes.length === 0) return state;
  return applyEntry(state, { changes, selection }, (inverse) => ({
    undo: [...state.history.undo, inverse].slice(-MAX_ENTRIES),
    redo: [],
  }));
}

export function undoOrRedo(state: Editable, direction: "undo" | "redo"): Editable {
  const { history } = state;
  const entry = history[direction].at(-1);
  if (!entry) return state;
  const other = direction === "undo" ? "redo" : "undo";
  return applyEntry(state, entry, (inverse) => ({
    [direction]: history[direction].slice(0, -1),
    [other]: [...history[other], inverse],
  }));
}

/**
 * Shows the cells of the file, as one entry. Changes to the file that follow one another, with nothing done to the
 * notebook between them, share that entry, so a file that is always changing does not fill the history.
 */
export function takeFromFile(state: Editable, cells: readonly Cell[], selection: CellSelection): Editable {
  const last = state.history.undo.at(-1)?.changes[0];
  const isUntouched = last?.kind === "replace" && state.cells.every((cell, at) => cell === last.base?.[at]);
  return applyChanges(
    isUntouched ? undoOrRedo(state, "undo") : state,
    [{ kind: "replace", cells }],
    selection,
  );
}

/** Whether a cell's text is still as it was after the latest change to it that `direction` would reverse. */
export function isUntouchedSince(
  history: History,
  direction: "undo" | "redo",
  { id, source }: Cell,
): boolean {
  return history[direction].findLast(({ sources }) => sources?.has(id))?.sources!.get(id) === source;
}

export function restoreDeleted(state: Editable): Editable {
  const last = state.history.deleted.at(-1);
  if (!last) return state;
  const index = Math.min(last.index, state.cells.length);
  return applyChanges(state, [{ kind: "insert", index, cells: [last.cell] }], {
    selectedCellId: last.cell.id,
  });
}
