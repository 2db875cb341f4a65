import { ALL_COMMANDS, type Command, COMMANDS, keysOf } from "../../app/protocol/commands.ts";
import { closeWindow, saveTab } from "../notebook/document-actions.ts";
import { notebookActions } from "../notebook/notebook-commands.ts";
import { request } from "./bridge.ts";
import { activateTab, activeTab, attempt, tabIds, useWindow } from "./store.ts";
import { closeTab, showOpened } from "./tab-actions.ts";

function onActiveTab(action: (notebookId: number) => void): () => void {
  return () => {
    const tab = activeTab();
    if (tab) action(tab.file.notebookId);
  };
}

function onEditableTab(action: (notebookId: number) => void): () => void {
  return onActiveTab((notebookId) => {
    if (!activeTab()?.readOnlyReason) action(notebookId);
  });
}

function stepTab(step: number): void {
  const ids = tabIds();
  const next = ids.at((ids.indexOf(useWindow.getState().activeId!) + step) % ids.length);
  if (next !== undefined) activateTab(next);
}

function closeActiveTab(): void {
  const { activeId } = useWindow.getState();
  if (activeId !== undefined) attempt(closeTab(activeId));
}

const actions: Record<Command, () => void> = {
  newNotebook: () => attempt(request("notebook/new", { template: "empty" }).then(showOpened)),
  openTour: () => attempt(request("notebook/new", { template: "tour" }).then(showOpened)),
  open: () =>
    attempt(
      request("file/choose", { purpose: "open", tabId: useWindow.getState().activeId }).then(showOpened),
    ),
  save: onEditableTab((id) => attempt(saveTab(id, false))),
  saveAs: onActiveTab((id) => attempt(saveTab(id, true))),
  closeTab: closeActiveTab,
  closeWindow: () => attempt(closeWindow()),
  ...notebookActions,
  nextTab: () => stepTab(1),
  previousTab: () => stepTab(-1),
};

export function runCommand(command: Command): void {
  actions[command]();
}

export function shortcutText(command: Command): string | undefined {
  return keysOf(command);
}

function commandFor({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): Command | undefined {
  const modifiers = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  const pressed = [...modifiers.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join("+");
  return ALL_COMMANDS.find((command) => COMMANDS[command].shortcuts?.includes(pressed));
}

/** Listens while capturing, ahead of the editor's own bindings. */
export function bindShortcuts(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    runCommand(command);
  };
  window.addEventListener("keydown", onKeyDown, { capture: true });
}
