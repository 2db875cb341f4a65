import { ALL_COMMANDS, type Command, COMMANDS, type ContextMenuName } from "../../app/protocol/commands.ts";
import { notebookActions } from "../notebook/notebook-commands.ts";
import { closePalette } from "../palette/palette-store.ts";
import { request } from "../state/bridge.ts";
import { onCommand, runCommand } from "../state/commands.ts";
import { closeManual, useManual } from "../state/manual.ts";
import { attempt } from "../state/store.ts";
import { shortcutText } from "../ui/keys.ts";
import { windowActions } from "./window-commands.ts";

/** The commands that make sense while the manual covers the window. Any other closes it. */
const WITHIN_MANUAL = /^(Edit\/clipboard|View\/(palette|appearance|zoom))$/;

export function bindCommands(): void {
  const actions: Record<Command, () => void> = { ...windowActions, ...notebookActions };
  onCommand((command) => {
    closePalette();
    if (useManual.getState().isOpen && !WITHIN_MANUAL.test(COMMANDS[command].menu)) {
      closeManual();
      if (command === "showManual" || command === "closeTab") return;
    }
    actions[command]();
  });
}

/** Listens while capturing, ahead of the editor's own bindings, and again at the end for the keys that yield. */
export function bindShortcuts(): void {
  const onKeyDown = (event: KeyboardEvent, isLast: boolean): void => {
    const pressed = shortcutText(event);
    const command = ALL_COMMANDS.find((each) => COMMANDS[each].shortcuts?.includes(pressed));
    if (!command || event.defaultPrevented || (COMMANDS[command].yields && !isLast)) return;
    event.preventDefault();
    event.stopPropagation();
    runCommand(command);
  };
  window.addEventListener("keydown", (event) => onKeyDown(event, false), { capture: true });
  window.addEventListener("keydown", (event) => onKeyDown(event, true));
}

function menuFor(target: Element): ContextMenuName | undefined {
  if (target.closest(".editor") || target.matches("input:read-write, textarea")) return "field";
  const selection = getSelection()!;
  if (!selection.isCollapsed && selection.containsNode(target, true)) return "selectedText";
  return target.closest(".cell") ? "cell" : undefined;
}

/** For every right click that has no menu of its own, as the inspector's picture has. */
export function bindContextMenu(): void {
  window.addEventListener("contextmenu", ({ target, defaultPrevented }) => {
    const name = !defaultPrevented && menuFor(target as Element);
    if (name) attempt(request("window/context-menu", { name }));
  });
}
