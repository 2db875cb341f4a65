import { type RefObject, useEffect } from "react";
import type { NotebookCommand } from "../../../app/protocol/notebook-commands.ts";
import { shortcutText } from "../../ui/keys.ts";
import { listen } from "../../ui/listen.ts";
import { notebookActions } from "../notebook-commands.ts";
import { createKeyReader } from "./bindings.ts";

function run(event: KeyboardEvent, command: NotebookCommand): void {
  event.preventDefault();
  event.stopPropagation();
  notebookActions[command]();
}

/** Binds the keys of the active notebook. */
export function useNotebookKeys(ref: RefObject<HTMLElement | null>, active: boolean): void {
  useEffect(() => {
    if (!active) return;
    const read = createKeyReader();
    const ahead = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      const keys = shortcutText(event);
      if (event.isComposing || target.closest("dialog, [role=dialog]")) return;
      if (keys === "Ctrl+F" || keys === "Ctrl+H") return run(event, keys === "Ctrl+F" ? "find" : "replace");
      const commandMode = target.matches(".cell, .cells");
      const command = read(event, commandMode);
      if (!command || !(commandMode || (target.closest(".cell") && !target.matches("input")))) return;
      if (keys !== "Ctrl+C" || getSelection()!.isCollapsed) run(event, command);
    };
    // Last, so that a grid or a list of completions can use Escape first.
    const behind = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (
        event.key === "Escape" &&
        !event.defaultPrevented &&
        (target === document.body || ref.current!.contains(target)) &&
        !target.closest(".editor")
      )
        run(event, "leaveEditor");
    };
    const stops = [
      listen(window, { keydown: ahead }, { capture: true }),
      listen(window, { keydown: behind }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [ref, active]);
}
