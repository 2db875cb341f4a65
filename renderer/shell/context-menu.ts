import type { ContextMenuName } from "../../app/protocol/commands.ts";
import { request } from "../state/bridge.ts";
import { attempt } from "../state/store.ts";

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
