// Jupyter's Tab and Shift+Tab, and VS Code's ways to a definition.
import { editor, type IKeyboardEvent, type IPosition, KeyCode } from "monaco-editor/editor.js";
import { focusCell } from "../state/selection-actions.ts";
import { type MountedCell, placeCaret } from "./models.ts";
import { ask } from "./service-client.ts";
import { isWidgetOpen } from "./widgets.ts";

// The arrows move the caret, even inside a call with several signatures. Alt with them turns the signatures.
editor.addKeybindingRules([
  { keybinding: KeyCode.UpArrow, command: "-showPrevParameterHint" },
  { keybinding: KeyCode.DownArrow, command: "-showNextParameterHint" },
]);

/** Undefined where Tab is to indent, or to accept a completion. */
function tabCommand(instance: editor.ICodeEditor, { shiftKey }: IKeyboardEvent): string | undefined {
  const [selection, ...others] = instance.getSelections()!;
  const before = instance
    .getModel()!
    .getLineContent(selection.startLineNumber)
    .slice(0, selection.startColumn - 1);
  if (others.length > 0 || !selection.isEmpty() || before.trim() === "") return undefined;
  if (!shiftKey)
    return /[^\s;)\]}]$|[,({] $/.test(before) && !isWidgetOpen("completions")
      ? "editor.action.triggerSuggest"
      : undefined;
  if (/[\p{ID_Continue}$*]$/u.test(before)) return "editor.action.showHover";
  return /[(,]\s*$/.test(before) ? "editor.action.triggerParameterHints" : undefined;
}

async function goToDefinition(cell: MountedCell, position: IPosition): Promise<void> {
  const model = cell.editor.getModel()!;
  const found = await ask(cell, model.getValue(), "definition", model.getOffsetAt(position));
  if (!found) return;
  focusCell(cell.notebookId, found.cellId, "editor");
  placeCaret(cell.notebookId, found.cellId, found.offset);
}

/** Gives the function that unbinds them. */
export function bindLanguageKeys(cell: MountedCell): () => void {
  const instance = cell.editor;
  const listeners = [
    instance.onKeyDown((event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const command = event.keyCode === KeyCode.Tab && tabCommand(instance, event);
      if (command) {
        instance.trigger("kindling", "hideSuggestWidget", undefined);
        // Monaco has yet to hear this key, which would close a hover.
        setTimeout(() => instance.trigger("keyboard", command, { focus: "noAutoFocus" }));
      } else if (event.keyCode === KeyCode.F12) void goToDefinition(cell, instance.getPosition()!);
      else return;
      event.preventDefault();
      event.stopPropagation();
    }),
    instance.onMouseUp(({ event, target: { position } }) => {
      const isClick =
        event.leftButton && (event.ctrlKey || event.metaKey) && instance.getSelection()!.isEmpty();
      if (isClick && position) void goToDefinition(cell, position);
    }),
  ];
  return () => listeners.forEach((listener) => listener.dispose());
}
