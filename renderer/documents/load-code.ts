// The `torch.load` that the window writes into a notebook, whose path starts at that notebook's folder.
import { replaceLoadedPaths } from "../../app/notebook/load-paths.ts";
import type { DataFile } from "../../app/protocol/data-file.ts";
import type { SavedNotebook } from "../../app/protocol/ipc.ts";
import { literal } from "../../app/protocol/plain-text.ts";
import { request } from "../state/bridge.ts";
import { setSource } from "../state/cell-actions.ts";
import { loadCodeOf } from "../state/data-tab.ts";
import { findTab, showProblem, useWindow } from "../state/store.ts";
import { addTabs, idOf } from "./open-tabs.ts";

const loadCode = (path: string): string => loadCodeOf({ path });

function fileLoadedBy(code: string): DataFile | undefined {
  return useWindow.getState().dataTabs.find(({ file }) => code.startsWith(loadCode(file.path)))?.file;
}

/** Adds an empty notebook, which works near the file that `code` loads, if any. */
export async function addNotebookFor(code: string): Promise<number> {
  const opened = await request("notebook/new", { template: "empty", fileId: fileLoadedBy(code)?.fileId });
  addTabs(opened);
  return idOf(opened.files[0]);
}

/** A data tab's code has an absolute path, which this gives as the notebook should name it. */
export async function codeForNotebook(notebookId: number, code: string): Promise<string> {
  const file = fileLoadedBy(code);
  if (!file) return code;
  const path = await request("notebook/name-data-file", { notebookId, fileId: file.fileId });
  return loadCode(path) + code.slice(loadCode(file.path).length);
}

/** Keeps the paths in `torch.load` leading to their files once the notebook is in another folder. Gives whether any cell changed. */
export function movePaths(notebookId: number, moved: SavedNotebook["movedPaths"]): boolean {
  const literals = new Map(moved.map(({ from, to }) => [from, literal(to)]));
  let hasChanged = false;
  for (const { id, type, source } of findTab(notebookId)?.notebook.cells ?? []) {
    const next = replaceLoadedPaths(source, (path) => literals.get(path));
    if (type !== "code" || next === source) continue;
    setSource(notebookId, id, next);
    hasChanged = true;
  }
  if (hasChanged) {
    const changes = moved.map(({ from, to }) => `${literal(from)} is now ${literal(to)}`);
    showProblem(`The notebook is in another folder, so in torch.load, ${changes.join(", and ")}.`);
  }
  return hasChanged;
}
