import { addCell, setSource } from "../state/cell-actions.ts";
import { activateTab, activeTab, findTab, useWindow } from "../state/store.ts";
import { addNotebookFor, codeForNotebook } from "./load-code.ts";

let lastActiveId: number | undefined;

useWindow.subscribe((state) => {
  const tab = activeTab(state);
  if (tab && !tab.readOnlyReason) lastActiveId = tab.file.notebookId;
});

/**
 * Adds a cell to the notebook `ownerId`, or else to the last active one, or else to a new one. It shows that notebook
 * and gives its name. `code` names files by their absolute paths, as `loadCodeOf` does.
 */
export async function insertCode(ownerId: number | undefined, code: string): Promise<string> {
  const open = findTab(ownerId ?? lastActiveId);
  const notebookId = open?.file.notebookId ?? (await addNotebookFor(code));
  const source = await codeForNotebook(notebookId, code);
  // A new notebook has an empty cell already.
  if (open) addCell(notebookId, "code");
  const { selectedCellId, file } = findTab(notebookId)!;
  setSource(notebookId, selectedCellId!, source);
  activateTab(notebookId);
  return file.name;
}
