import type { Example } from "../../app/protocol/examples.ts";
import type { Payload } from "../../app/protocol/ipc.ts";
import type { Theme } from "../../app/protocol/settings.ts";
import type { WindowCommand } from "../../app/protocol/window-commands.ts";
import { closeWindow, saveTab } from "../documents/document-actions.ts";
import { showOpened } from "../documents/open-tabs.ts";
import { saveDataTab, saveEdits } from "../documents/save-data-file.ts";
import { openPalette } from "../palette/palette-store.ts";
import { request } from "../state/bridge.ts";
import { openManual } from "../state/manual.ts";
import { activateTab, activeDataTab, activeTab, attempt, tabIds, useWindow } from "../state/store.ts";
import { focusNextRegion, toggleSidebar } from "./regions.ts";
import { closeTab, moveTab } from "../files/tab-actions.ts";

const KEYS = { undo: "z", redo: "Z", cut: "x", copy: "c", paste: "v", selectAll: "a" };

/**
 * Does for the Edit menu what the action's keys would. A cell, an editor and a grid each have their own meaning for
 * them, and where none takes the keys, the browser acts.
 */
function edit(action: Payload<"window/edit">["action"]): void {
  const key = KEYS[action];
  const letter = key.toUpperCase();
  const press = new KeyboardEvent("keydown", {
    key,
    code: `Key${letter}`,
    // Monaco reads only this.
    keyCode: letter.charCodeAt(0),
    [navigator.userAgent.includes("Macintosh") ? "metaKey" : "ctrlKey"]: true,
    shiftKey: key === letter,
    bubbles: true,
    cancelable: true,
  });
  if ((document.activeElement ?? document.body).dispatchEvent(press))
    attempt(request("window/edit", { action }));
}

function onActiveTab(action: (tabId: number, index: number) => void): () => void {
  return () => {
    const { activeId } = useWindow.getState();
    if (activeId !== undefined) action(activeId, tabIds().indexOf(activeId));
  };
}

function choose(purpose: Payload<"file/choose">["purpose"]): void {
  attempt(request("file/choose", { purpose, tabId: useWindow.getState().activeId }).then(showOpened));
}

function save(chooseName: boolean): void {
  const [tab, dataTab] = [activeTab(), activeDataTab(useWindow.getState())];
  if (dataTab?.loaded) attempt((chooseName ? saveDataTab : saveEdits)(dataTab.file.fileId));
  if (tab && (chooseName || !tab.readOnlyReason)) attempt(saveTab(tab.file.notebookId, chooseName));
}

const setTheme = (theme: Theme): void => attempt(request("settings/set-theme", { theme }));
const zoom = (step: -1 | 0 | 1): void => attempt(request("window/zoom", { step }));

function openExample(template: Example): void {
  attempt(request("notebook/new", { template }).then(showOpened));
}

export const windowActions: Record<WindowCommand, () => void> = {
  newNotebook: () => attempt(request("notebook/new", { template: "empty" }).then(showOpened)),
  open: () => choose("open"),
  openFolder: () => choose("folder"),
  openTree: () => choose("tree"),
  openRecent: () => openPalette("recent"),
  clearRecent: () => attempt(request("settings/clear-recent", {})),
  save: () => save(false),
  saveAs: () => save(true),
  closeTab: onActiveTab((tabId) => attempt(closeTab(tabId))),
  closeFolder: () => {
    useWindow.setState({ folder: undefined });
    attempt(request("folder/close", {}));
  },
  closeWindow: () => attempt(closeWindow()),

  undo: () => edit("undo"),
  redo: () => edit("redo"),
  cut: () => edit("cut"),
  copy: () => edit("copy"),
  paste: () => edit("paste"),
  selectAll: () => edit("selectAll"),

  showPalette: () => openPalette("commands"),
  toggleSidebar,
  nextRegion: () => focusNextRegion(1),
  previousRegion: () => focusNextRegion(-1),
  showTabs: () => openPalette("tabs"),
  nextTab: onActiveTab((_tabId, index) => activateTab(tabIds().at(index + 1) ?? tabIds()[0])),
  previousTab: onActiveTab((_tabId, index) => activateTab(tabIds().at(index - 1)!)),
  moveTabRight: onActiveTab((tabId, index) => moveTab(tabId, index + 1)),
  moveTabLeft: onActiveTab((tabId, index) => moveTab(tabId, index - 1)),
  systemTheme: () => setTheme("system"),
  lightTheme: () => setTheme("light"),
  darkTheme: () => setTheme("dark"),
  zoomIn: () => zoom(1),
  zoomOut: () => zoom(-1),
  resetZoom: () => zoom(0),
  reloadWindow: () => attempt(request("window/reload", {})),
  askAboutStarInNew: () => attempt(request("settings/set-star", { starIsMatmul: false })),
  showManual: () => openManual(),
  openTour: () => openExample("tour"),
  openClassifier: () => openExample("classifier"),
  openNaN: () => openExample("nan"),
  openSvd: () => openExample("svd"),
  openViews: () => openExample("views"),
};
