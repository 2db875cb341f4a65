import { type Cell, type CellOutput, newCell, type Notebook } from "../../app/notebook/notebook.ts";
import type { NotebookChange } from "../../app/protocol/documents.ts";

/** What the change leaves alone stays the same object, which is how the journal knows to skip it. */
export function applyChange(notebook: Notebook, change: NotebookChange): Notebook {
  const { metadata = notebook.metadata, rest = notebook.rest, order } = change;
  if (!order && change.cells.length === 0) return { cells: notebook.cells, metadata, rest };
  const cells = new Map(notebook.cells.map((cell) => [cell.id, cell]));
  for (const { outputs, ...fields } of change.cells) {
    const before = cells.get(fields.id) ?? newCell("code");
    const after = outputs?.map((output) => (typeof output === "number" ? before.outputs[output] : output));
    if (after?.includes(undefined!)) throw new Error(`Cell ${fields.id} has no such output to keep.`);
    cells.set(fields.id, { ...before, ...fields, outputs: (after as CellOutput[]) ?? before.outputs });
  }
  const ordered = (order ?? notebook.cells.map(({ id }) => id)).map((id): Cell => {
    if (!cells.has(id)) throw new Error(`Cell ${id} is not known.`);
    return cells.get(id)!;
  });
  return { cells: ordered, metadata, rest };
}
