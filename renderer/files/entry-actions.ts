// What can be done with a file or a folder in Files. `path` leads to it from the folder that is shown.
import type { Opened } from "../../app/protocol/ipc.ts";
import { setComparison } from "../data-file/data-actions.ts";
import { openInNotebook } from "../data-file/open-in-notebook.ts";
import { addTabs, idOf, showOpened } from "../documents/open-tabs.ts";
import { request } from "../state/bridge.ts";
import { activateTab, findDataTab, tabIds, useWindow } from "../state/store.ts";
import { parentOf, placeOf, shownFolder, useHeldFolder } from "./shown-folder.ts";
import { closeTab, moveTab } from "./tab-actions.ts";

type Path = readonly string[];

const rootNow = (): string | undefined => shownFolder(useWindow.getState(), useHeldFolder.getState().path);

/** Files then stays where it is, though the new tab may lie in a folder further down. */
async function open(path: Path): Promise<Opened> {
  useHeldFolder.setState({ path: rootNow() });
  return request("folder/open", placeOf(path));
}

/** A new tab takes the place of the last preview. */
export async function previewEntry(path: Path): Promise<void> {
  const opened = await open(path);
  const tabId = opened.files.map(idOf).at(0);
  if (tabId === undefined) return addTabs(opened);
  if (tabIds().includes(tabId)) return activateTab(tabId);
  const { previewId } = useWindow.getState();
  showOpened(opened);
  useWindow.setState({ previewId: tabId });
  if (previewId === undefined || !tabIds().includes(previewId)) return;
  moveTab(tabId, tabIds().indexOf(previewId));
  await closeTab(previewId);
}

export async function openEntry(path: Path): Promise<void> {
  showOpened(await open(path));
}

export async function compareWithEntry(fileId: number, path: Path): Promise<void> {
  const opened = await open(path);
  addTabs(opened);
  const otherId = opened.files.map(idOf).at(0);
  if (otherId !== undefined && otherId !== fileId && findDataTab(otherId))
    setComparison(fileId, { otherId, swapped: false });
}

/** Main names a file to a notebook by its tab, so it has one meanwhile. */
export async function openEntryInNotebook(path: Path): Promise<void> {
  const opened = await open(path);
  const file = opened.files.at(0);
  const isNew = !file || !tabIds().includes(idOf(file));
  if (isNew) addTabs(opened);
  if (!file || !("fileId" in file)) return;
  await openInNotebook(file);
  if (isNew) await closeTab(file.fileId);
}

export async function enterFolder(path: Path): Promise<void> {
  addTabs(await request("folder/enter", placeOf(path)));
}

export async function goUp(): Promise<void> {
  if (useWindow.getState().folder) addTabs(await request("folder/enter", { up: 1, path: [] }));
  else useHeldFolder.setState({ path: parentOf(rootNow()!) });
}
