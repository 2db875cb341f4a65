// The `torch.load` that the window writes into a notebook, whose path starts at that notebook's folder.
import type { DataFile } from "../../app/protocol/data-file.ts";
import type { SavedNotebook } from "../../app/protocol/ipc.ts";
import { codeOf } from "../data-file/data-tab.ts";
import { setSource } from "../notebook/cell-actions.ts";
import { request } from "../shell/bridge.ts";
import { findTab, useWindow } from "../shell/store.ts";
import { addTabs, idOf } from "../shell/tab-actions.ts";

const loadCode = (path: string): string => codeOf({ path });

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

/** Keeps those paths leading to their files once the notebook is in another folder. Gives whether any cell changed. */
export function movePaths(notebookId: number, moved: SavedNotebook["movedPaths"]): boolean {
  const calls = new Map(
    moved.map(({ from, to }) => [loadCode(from).slice(0, -1), loadCode(to).slice(0, -1)]),
  );
  let hasChanged = false;
  for (const { id, type, source } of findTab(notebookId)?.notebook.cells ?? []) {
    // Short of the closing parenthesis, since options may have been added.
    const next = source.replace(/torch\.load\("(?:[^"\\]|\\.)*"/g, (call) => calls.get(call) ?? call);
    if (type !== "code" || next === source) continue;
    setSource(notebookId, id, next);
    hasChanged = true;
  }
  return hasChanged;
}
