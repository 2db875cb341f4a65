// Putting the cells of the file in the place of all those that are shown, and taking that back.
import { type Cell, newCellId } from "../../../app/notebook/notebook.ts";

export interface Replacement {
  readonly kind: "replace";
  readonly cells: readonly Cell[];
  /** In an undo or a redo: the cells as the opposite step left them, which tells what has been typed or run since. */
  readonly base?: readonly Cell[];
}

export interface DeletedCell {
  readonly cell: Cell;
  readonly index: number;
}

const byId = (cells: readonly Cell[] = []): Map<string, Cell> =>
  new Map(cells.map((cell) => [cell.id, cell]));

/** Changes `cells` in place. Old results never take the place of newer ones. */
export function replaceCells(cells: Cell[], change: Replacement): Replacement {
  const [shown, base] = [byId(cells), byId(change.base)];
  const incoming = change.cells.map((cell) => {
    const [now, then] = [shown.get(cell.id), base.get(cell.id)];
    const hasRun = now && then && now.executionCount !== null && now.outputs !== then.outputs;
    return hasRun && cell.type === "code"
      ? { ...cell, outputs: now.outputs, executionCount: now.executionCount }
      : cell;
  });
  return { kind: "replace", cells: cells.splice(0, cells.length, ...incoming), base: incoming };
}

/**
 * What can be restored once `change` has replaced `outgoing`: also the cells that the file has dropped, and the text
 * typed since, which an undo would otherwise leave to redo alone. None has the id of a cell in the notebook.
 */
export function deletedAfter(
  deleted: readonly DeletedCell[],
  outgoing: readonly Cell[],
  change: Replacement,
): DeletedCell[] {
  const [incoming, base] = [byId(change.cells), byId(change.base)];
  const copy = (cell: Cell, index: number): DeletedCell => ({ cell: { ...cell, id: newCellId() }, index });
  const earlier = deleted.flatMap(({ cell, index }) => {
    const namesake = incoming.get(cell.id);
    if (!namesake) return { cell, index };
    return namesake.source === cell.source ? [] : copy(cell, index);
  });
  const leaving = outgoing.flatMap((cell, index) => {
    if (cell.source === "" && cell.outputs.length === 0) return [];
    if (change.base) return base.get(cell.id)?.source === cell.source ? [] : copy(cell, index);
    return incoming.has(cell.id) ? [] : { cell, index };
  });
  // In reverse, so that restoring them one by one starts with the topmost.
  return [...earlier, ...leaving.reverse()];
}
