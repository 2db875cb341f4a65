// The keys that take the caret out of a cell's editor.
import { type editor, type IKeyboardEvent, KeyCode } from "monaco-editor/editor.js";
import { closeWidgets, isWidgetOpen } from "./widgets.ts";

/** By the top (-1), by the bottom (1) or with Escape (0). */
export type LeavingStep = -1 | 0 | 1;

function leavingStep(instance: editor.ICodeEditor, event: IKeyboardEvent): LeavingStep | undefined {
  const selections = instance.getSelections()!;
  const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
  if (modified || event.browserEvent.isComposing || selections.length > 1 || !selections[0].isEmpty())
    return undefined;
  if (isWidgetOpen("completions")) return undefined;
  // Compared by height, because a wrapped line takes several rows.
  const top = instance.getTopForPosition(selections[0].startLineNumber, selections[0].startColumn);
  const { endLineNumber, endColumn } = instance.getModel()!.getFullModelRange();
  if (event.keyCode === KeyCode.UpArrow && top === instance.getTopForPosition(1, 1)) return -1;
  if (event.keyCode === KeyCode.DownArrow && top === instance.getTopForPosition(endLineNumber, endColumn))
    return 1;
  return event.keyCode === KeyCode.Escape ? 0 : undefined;
}

/** Lasts as long as the editor. */
export function bindLeavingKeys(instance: editor.ICodeEditor, onLeave: (step: LeavingStep) => void): void {
  instance.onKeyDown((event) => {
    const step = leavingStep(instance, event);
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const onlyCloses = step === 0 && isWidgetOpen("any");
    closeWidgets(instance);
    if (!onlyCloses) onLeave(step);
  });
}
