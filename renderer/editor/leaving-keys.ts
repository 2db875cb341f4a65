// The keys that take the caret out of a cell's editor.
import { type editor, type IKeyboardEvent, KeyCode } from "monaco-editor/editor.js";
import { closeWidgets, isWidgetOpen } from "./widgets.ts";

/** By the top (-1), by the bottom (1) or with Escape (0). */
export type LeavingStep = -1 | 0 | 1;

function hasSelection(instance: editor.ICodeEditor): boolean {
  const selections = instance.getSelections()!;
  return selections.length > 1 || !selections[0].isEmpty();
}

function leavingStep(instance: editor.ICodeEditor, event: IKeyboardEvent): LeavingStep | undefined {
  const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
  if (modified || event.browserEvent.isComposing || isWidgetOpen("completions")) return undefined;
  if (event.keyCode === KeyCode.Escape) return 0;
  if (hasSelection(instance)) return undefined;
  // Compared by height, because a wrapped line takes several rows.
  const { lineNumber, column } = instance.getPosition()!;
  const top = instance.getTopForPosition(lineNumber, column);
  const { endLineNumber, endColumn } = instance.getModel()!.getFullModelRange();
  if (event.keyCode === KeyCode.UpArrow && top === instance.getTopForPosition(1, 1)) return -1;
  if (event.keyCode === KeyCode.DownArrow && top === instance.getTopForPosition(endLineNumber, endColumn))
    return 1;
  return undefined;
}

/** Lasts as long as the editor. */
export function bindLeavingKeys(instance: editor.ICodeEditor, onLeave: (step: LeavingStep) => void): void {
  instance.onKeyDown((event) => {
    const step = leavingStep(instance, event);
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    // Selecting with the pointer brings up a hover that nobody asked for.
    const onlyCloses = step === 0 && isWidgetOpen("any") && !hasSelection(instance);
    closeWidgets(instance);
    if (onlyCloses) return;
    // Otherwise the first key after coming back would replace the selection.
    instance.setPosition(instance.getPosition()!);
    onLeave(step);
  });
}
