import type { BrowserWindow } from "electron";
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { compareWithDisk, writeNotebookFile } from "../../app/formats/notebook-file.ts";
import { parseNotebook } from "../../app/notebook/parse.ts";
import type { SavedNotebook } from "../../app/protocol/ipc.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { saveFailure } from "../../app/engine/error-message.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { movedPaths } from "./data-path.ts";
import { chooseSavePath, confirmReplace } from "./dialogs.ts";
import type { NotebookDocument } from "./document.ts";

async function targetPath(
  window: BrowserWindow,
  { file, folder, name }: NotebookDocument,
  chooseName: boolean,
): Promise<string | undefined> {
  if (!file || chooseName)
    return chooseSavePath(window, join(folder, name), [".ipynb"], { kind: "Notebooks" });
  // Writing a file that has been deleted loses nothing.
  if ((await compareWithDisk(file))?.kind !== "changed") return file.path;
  return (await confirmReplace(window, `Another program has changed ${visible(name)}.`))
    ? file.path
    : undefined;
}

/** Gives null when the user cancels. */
export async function saveNotebook(
  window: BrowserWindow,
  workspace: Workspace,
  document: NotebookDocument,
  text: string,
  chooseName: boolean,
): Promise<SavedNotebook | null> {
  const path = await targetPath(window, document, chooseName);
  if (path === undefined) return null;
  const { folder, file } = document;
  try {
    const holder = workspace.find(await realpath(path).catch(() => path));
    if (holder && holder !== document) throw new Error("It is open in another tab. Close that tab first.");
    // Parsed first, so that nothing is written that would not open again.
    const notebook = parseNotebook(text);
    await document.save(notebook, () => writeNotebookFile(path, text));
    return { ...document.describe(), movedPaths: movedPaths(notebook, folder, document.folder, !file) };
  } catch (error) {
    throw saveFailure(path, error);
  }
}
