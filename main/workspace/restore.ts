import { existsSync } from "node:fs";
import { dirname, parse } from "node:path";
import { readNotebookFile } from "../../app/formats/notebook-file.ts";
import type { Notebook } from "../../app/notebook/notebook.ts";
import type { Session, SessionTab, UnsavedNotebook } from "../recovery/session.ts";
import type { Workspace } from "./workspace.ts";

/** Outputs reach the journal later than text. A cell whose own never did takes those in the file. */
async function withOutputs({ notebook, bareCellIds }: UnsavedNotebook, path?: string): Promise<Notebook> {
  if (path === undefined || !bareCellIds?.size) return notebook;
  const onDisk = await readNotebookFile(path).catch(() => undefined);
  const stored = new Map(onDisk?.notebook.cells.map((cell) => [cell.id, cell]));
  const cells = notebook.cells.map((cell) => {
    const saved = bareCellIds.has(cell.id) ? stored.get(cell.id) : undefined;
    return saved?.type === cell.type ? { ...saved, source: cell.source } : cell;
  });
  return { ...notebook, cells };
}

/** Gives the new tab's id. */
async function restoreTab(
  workspace: Workspace,
  { path, unsaved, runningCellId, edits, options = {} }: SessionTab,
  failures: string[],
): Promise<number | undefined> {
  if (!unsaved) {
    if (path === undefined) return undefined;
    if (edits) {
      // A tab of their own, even if the file has gone, or another Kindling had edits of it too.
      const document = workspace.addData(path);
      document.options = options;
      await document.restoreEdits(edits);
      return document.id;
    }
    const opened = await workspace.open([path], { folders: "asTabs", isRecent: false });
    failures.push(...opened.failures);
    const file = opened.files.at(0);
    if (file && "fileId" in file) workspace.dataFile(file.fileId).options = options;
    if (!file || "fileId" in file) return file?.fileId;
    if (!file.recovered) workspace.get(file.notebookId).markRecovered({ modified: false, runningCellId });
    return file.notebookId;
  }
  const notebook = await withOutputs(unsaved, path);
  // Two Kindlings may have had one file open. Both sets of changes come back, the second without the file.
  const rival = path === undefined ? undefined : workspace.find(path);
  if (rival && !rival.modified) workspace.close(rival.id);
  const name = rival ? `${parse(unsaved.name).name} (recovered).ipynb` : unsaved.name;
  const folder = path === undefined ? unsaved.folder : dirname(path);
  // No stamp, so that the file's contents are compared with those that the changes were made to.
  const origin =
    path === undefined || rival?.modified
      ? { name, folder: folder !== undefined && existsSync(folder) ? folder : workspace.defaultFolder }
      : { path, stamp: "", digest: unsaved.digest ?? "" };
  const document = workspace.add(notebook, origin);
  document.markRecovered({ modified: unsaved.modified, runningCellId });
  return document.id;
}

/** Opens the tabs of journals, the first of which says what is in front. Gives what would not open. */
export async function restoreSessions(workspace: Workspace, sessions: readonly Session[]): Promise<string[]> {
  const failures: string[] = [];
  for (const { tabs, activeId, folder } of sessions) {
    if (folder !== undefined && !workspace.folder)
      await workspace.open([folder], { folders: "inFiles", isRecent: false });
    for (const tab of tabs) {
      const id = await restoreTab(workspace, tab, failures);
      if (tab.id === activeId) workspace.activeId ??= id;
    }
  }
  return failures;
}
