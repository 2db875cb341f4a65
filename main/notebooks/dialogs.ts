import { type BrowserWindow, dialog } from "electron";
import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import type { Result } from "../../app/protocol/ipc.ts";
import { visible } from "../../app/protocol/plain-text.ts";

export async function confirmReplace(window: BrowserWindow, message: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: "warning",
    message,
    detail:
      "Replacing it loses what the file holds now. To keep both, cancel and use Save As with another name.",
    buttons: ["Replace", "Cancel"],
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}

export async function chooseSavePath(
  window: BrowserWindow,
  defaultPath: string,
  { name, extension } = { name: "Notebooks", extension: "ipynb" },
): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath,
    filters: [{ name, extensions: [extension] }],
    properties: ["showOverwriteConfirmation", "createDirectory"],
  });
  if (canceled) return undefined;
  if (extname(filePath).toLowerCase() === `.${extension}`) return filePath;
  // The dialog confirmed only the name that was typed.
  const path = `${filePath}.${extension}`;
  return !existsSync(path) || (await confirmReplace(window, `${visible(basename(path))} already exists.`))
    ? path
    : undefined;
}

export async function askToSave(
  window: BrowserWindow,
  name: string,
): Promise<Result<"notebook/ask-to-save">> {
  const { response } = await dialog.showMessageBox(window, {
    type: "warning",
    message: `Save the changes to ${visible(name)}?`,
    detail: "They will be lost if you don’t.",
    buttons: ["Save", "Don’t Save", "Cancel"],
    defaultId: 0,
    cancelId: 2,
  });
  return (["save", "discard", "cancel"] as const)[response];
}
