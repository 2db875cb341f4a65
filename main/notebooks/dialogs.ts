import { type BrowserWindow, dialog } from "electron";
import { existsSync } from "node:fs";
import { basename } from "node:path";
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

/** A name that ends in none of `extensions` is given the first. */
export async function chooseSavePath(
  window: BrowserWindow,
  defaultPath: string,
  extensions: readonly string[],
  { title, kind }: { readonly title?: string; readonly kind?: string },
): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title,
    defaultPath,
    filters: kind === undefined ? [] : [{ name: kind, extensions: extensions.map((each) => each.slice(1)) }],
    properties: ["showOverwriteConfirmation", "createDirectory"],
  });
  if (canceled) return undefined;
  const isComplete = extensions.some((each) => filePath.toLowerCase().endsWith(each.toLowerCase()));
  if (isComplete || extensions.length === 0) return filePath;
  // The dialog confirmed only the name that was typed.
  const path = filePath + extensions[0];
  return !existsSync(path) || (await confirmReplace(window, `${visible(basename(path))} already exists.`))
    ? path
    : undefined;
}

const MOST_NAMED = 10;

/** One question for all of these files. */
export async function askToSave(
  window: BrowserWindow,
  ...names: readonly string[]
): Promise<"save" | "discard" | "cancel"> {
  const isOne = names.length === 1;
  const rest = names.length > MOST_NAMED ? [`and ${names.length - MOST_NAMED} more`] : [];
  const list = isOne ? [] : [...names.slice(0, MOST_NAMED).map(visible), ...rest, ""];
  const { response } = await dialog.showMessageBox(window, {
    type: "warning",
    message: `Save the changes to ${isOne ? visible(names[0]) : `these ${names.length} files`}?`,
    detail: [...list, "They will be lost if you don’t."].join("\n"),
    buttons: [isOne ? "Save" : "Save All", "Don’t Save", "Cancel"],
    defaultId: 0,
    cancelId: 2,
  });
  return (["save", "discard", "cancel"] as const)[response];
}
