import { request } from "../state/bridge.ts";
import type { DataTab } from "../state/data-tab.ts";

/** A tab that has not been shown since the page was loaded knows only what main said of its file. */
export function hasUnsavedEdits({ edits, file }: DataTab): boolean {
  return edits ? edits.count > 0 : file.hasEdits === true;
}

const saves = new Map<number, Promise<boolean>>();

/** Asks for a name, and gives false when the user cancels. Asked again meanwhile, it is the same save. */
export function saveDataTab(fileId: number): Promise<boolean> {
  const save = saves.get(fileId) ?? request("file/save", { fileId }).finally(() => saves.delete(fileId));
  saves.set(fileId, save);
  return save;
}
