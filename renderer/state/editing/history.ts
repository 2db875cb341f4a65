import type { Cell } from "../../../app/notebook/notebook.ts";
import { applyChange, type Change } from "./changes.ts";
import { deletedAfter, type DeletedCell } from "./replace-cells.ts";

const MAX_STEPS = 500;

export interface Selection {
  readonly selectedCellId: string | undefined;
  /** The other end of a selection of several cells. */
  readonly anchorCellId?: string;
}

/** What one undo or redo does, and what it then selects. */
interface Step {
  readonly changes: readonly Change[];
  readonly selection: Selection;
  /** By id, the text that each cell was left with by the edit, split or merge that this reverses. */
  readonly sources?: ReadonlyMap<string, string>;
}

export interface History {
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
  /** The cells that have left the notebook with something in them, oldest first. It outlasts `redo`. */
  readonly deleted: readonly DeletedCell[];
}

export const EMPTY_HISTORY: History = { undo: [], redo: [], deleted: [] };

/** The part of a notebook that its history works on. Cells come, go and move in no other way, so indexes stay true. */
export interface Editable {
  readonly cells: readonly Cell[];
  readonly selection: Selection;
  readonly history: History;
}

/** Of the cells after a change, those whose text it has changed. */
function rewrittenBy(change: Change, cells: readonly Cell[]): readonly Cell[] {
  if (change.kind === "split") return cells.slice(change.index, change.index + 2);
  return change.kind === "edit" || change.kind === "join" ? [cells[change.index]] : [];
}

function take(state: Editable, step: Step, stacks: (inverse: Step) => Partial<History>): Editable {
  const cells = [...state.cells];
  const listed = (entries: readonly DeletedCell[]): Map<string, DeletedCell> =>
    new Map(entries.map((entry) => [entry.cell.id, entry]));
  let deleted = listed(state.history.deleted);
  const revive = (cell: Cell): Cell => {
    // A cell that was restored and typed in is newer than the copy in an earlier step.
    const newest = deleted.get(cell.id)?.cell ?? cell;
    deleted.delete(cell.id);
    return newest;
  };
  const sources = new Map<string, string>();
  const changes = step.changes.map((change) => {
    if (change.kind === "replace") deleted = listed(deletedAfter([...deleted.values()], cells, change));
    const inverse = applyChange(
      cells,
      change.kind === "insert" ? { ...change, cells: change.cells.map(revive) } : change,
    );
    for (const { id, source } of rewrittenBy(change, cells)) sources.set(id, source);
    if (inverse.kind !== "insert") return inverse;
    // The last first, so that they come back from the top down.
    for (const [place, cell] of [...inverse.cells.entries()].reverse()) {
      if (cell.source !== "" || cell.outputs.length > 0)
        deleted.set(cell.id, { cell, index: inverse.index + place });
    }
    return inverse;
  });
  const inverse = { changes: changes.reverse(), selection: state.selection, sources };
  const history = { ...state.history, deleted: [...deleted.values()], ...stacks(inverse) };
  return { cells, selection: step.selection, history };
}

/** Makes the changes as one step. */
export function perform(state: Editable, changes: readonly Change[], selection = state.selection): Editable {
  if (changes.length === 0) return state;
  return take(state, { changes, selection }, (inverse) => ({
    undo: [...state.history.undo, inverse].slice(-MAX_STEPS),
    redo: [],
  }));
}

export function travel(state: Editable, direction: "undo" | "redo"): Editable {
  const { history } = state;
  const step = history[direction].at(-1);
  if (!step) return state;
  const other = direction === "undo" ? "redo" : "undo";
  return take(state, step, (inverse) => ({
    [direction]: history[direction].slice(0, -1),
    [other]: [...history[other], inverse],
  }));
}

/**
 * Shows the cells of the file, as one step. Changes to the file that follow one another, with nothing done to the
 * notebook between them, share that step, so a file that is always changing does not fill the history.
 */
export function takeFromFile(state: Editable, cells: readonly Cell[], selection: Selection): Editable {
  const last = state.history.undo.at(-1)?.changes[0];
  const isUntouched = last?.kind === "replace" && state.cells.every((cell, at) => cell === last.base?.[at]);
  return perform(isUntouched ? travel(state, "undo") : state, [{ kind: "replace", cells }], selection);
}

/** Whether a cell's text is as it was left by a change that this direction comes to reverse. */
export function hasLeft(history: History, direction: "undo" | "redo", { id, source }: Cell): boolean {
  return history[direction].findLast(({ sources }) => sources?.has(id))?.sources!.get(id) === source;
}

export function restoreDeleted(state: Editable): Editable {
  const last = state.history.deleted.at(-1);
  if (!last) return state;
  const index = Math.min(last.index, state.cells.length);
  return perform(state, [{ kind: "insert", index, cells: [last.cell] }], { selectedCellId: last.cell.id });
}
