import { request } from "../state/bridge.ts";
import type { DataTab } from "../state/data-tab.ts";
import { findDataTab } from "../state/store.ts";

/** A tab that has not been shown since the page was loaded knows only what main said of its file. */
export function hasUnsavedEdits({ edits, file }: DataTab): boolean {
  return edits ? edits.count > 0 : file.hasEdits === true;
}

let inFlight: Promise<unknown> = Promise.resolve();

/** For an edit from its last key on, so that saving or closing at once does not miss it. */
export function whileEditing<Result>(work: Promise<Result>): Promise<Result> {
  inFlight = Promise.allSettled([inFlight, work]).then(() => undefined);
  return work;
}

/** A value that is still being typed is taken too, since leaving its input makes the edit. */
export function editsSettled(): Promise<unknown> {
  document.querySelector<HTMLElement>(".cell-input:focus, .value-editor input:focus")?.blur();
  return inFlight;
}

/** Does nothing for a file that has none. */
export async function saveEdits(fileId: number): Promise<void> {
  await editsSettled();
  const tab = findDataTab(fileId);
  if (tab && hasUnsavedEdits(tab)) await saveDataTab(fileId);
}

const saves = new Map<number, Promise<boolean>>();

/** Asks for a name, and gives false when the user cancels. Asked again meanwhile, it is the same save. */
export function saveDataTab(fileId: number): Promise<boolean> {
  const save =
    saves.get(fileId) ??
    editsSettled()
      .then(() => request("file/save", { fileId }))
      .finally(() => saves.delete(fileId));
  saves.set(fileId, save);
  return save;
}
