import type { Cell } from "../../app/notebook/notebook.ts";
import type { NotebookChange } from "../../app/protocol/documents.ts";
import { isModified, type Tab } from "../state/tab.ts";

/** What a reloaded page gets by other means, or does without. An undo history can hold many outputs. */
const NOT_KEPT = new Set(["file", "notebook", "readOnlyReason", "history", "focusRequest", "reveal"]);

/** Immer keeps what has not changed the same object, so no value is looked into. */
function changedFields(before: object | undefined, after: object): [string, unknown][] {
  const [old, next] = [before ?? {}, after] as Record<string, unknown>[];
  return Object.keys({ ...old, ...next })
    .filter((key) => old[key] !== next[key])
    .map((key) => [key, next[key]]);
}

function cellChange(before: Cell | undefined, after: Cell): NotebookChange["cells"][number] {
  const change = { ...Object.fromEntries(changedFields(before, after)), id: after.id };
  if (!before || before.outputs === after.outputs) return change;
  const places = new Map(before.outputs.map((output, place) => [output, place]));
  return { ...change, outputs: after.outputs.map((output) => places.get(output) ?? { ...output }) };
}

/** With no `before`, the change holds everything. */
export function describeChange(before: Partial<Tab> | undefined, tab: Tab, heard: number): NotebookChange {
  const { cells, metadata, rest } = tab.notebook;
  const old = before?.notebook;
  const isSameOrder =
    old?.cells.length === cells.length && cells.every(({ id }, at) => id === old.cells[at].id);
  const byId = new Map(isSameOrder ? [] : old?.cells.map((cell) => [cell.id, cell]));
  return {
    modified: isModified(tab),
    heard,
    order: isSameOrder ? undefined : cells.map(({ id }) => id),
    metadata: metadata === old?.metadata ? undefined : metadata,
    rest: rest === old?.rest ? undefined : rest,
    cells: cells.flatMap((cell, index) => {
      const earlier = isSameOrder ? old.cells[index] : byId.get(cell.id);
      return earlier === cell ? [] : cellChange(earlier, cell);
    }),
    state: Object.fromEntries(changedFields(before, tab).filter(([key]) => !NOT_KEPT.has(key))),
  };
}
