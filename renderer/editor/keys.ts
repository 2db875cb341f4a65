// An editor's keys: Jupyter's Tab and Shift+Tab, going to a definition, accepting a completion, and leaving the cell.
import { editor, type IKeyboardEvent, type IPosition, KeyCode } from "monaco-editor/editor.js";
import { focusCell } from "../state/selection-actions.ts";
import { type MountedCell, placeCaret } from "./models.ts";
import { ask } from "./service-client.ts";
import { closeWidgets, isWidgetOpen } from "./widgets.ts";

// The arrows move the caret, even inside a call with several signatures. Alt+Up and Alt+Down change the signature.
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
        // Deferred, since Monaco has yet to handle this key press, and would close the hover when it does.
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

const IS_CHOOSING = "isChoosingCompletion";
const MOVES = new Set([KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.PageUp, KeyCode.PageDown]);
/** Keys that narrow the list, accept from it or only modify another key. */
const WITHIN_LIST = /^([\p{ID_Continue}$]|Backspace|Enter|Shift|Control|Alt|Meta)$/u;

// Completions open by themselves, so Enter accepts one only after an arrow key or Ctrl+Space. Tab always accepts.
editor.addKeybindingRules([
  { keybinding: KeyCode.Enter, command: "-acceptSelectedSuggestion" },
  {
    keybinding: KeyCode.Enter,
    command: "acceptSelectedSuggestion",
    when: `${IS_CHOOSING} && suggestWidgetVisible && suggestionMakesTextEdit && textInputFocus`,
  },
]);

function isChoosingAfter({ keyCode, ctrlKey, browserEvent }: IKeyboardEvent, wasChoosing: boolean): boolean {
  if (ctrlKey && keyCode === KeyCode.Space) return true;
  // With no list open, Tab asks for one.
  if (!isWidgetOpen("completions")) return keyCode === KeyCode.Tab;
  return MOVES.has(keyCode) || (wasChoosing && WITHIN_LIST.test(browserEvent.key));
}

/** Lasts as long as the editor. */
export function bindAcceptingKeys(instance: editor.IStandaloneCodeEditor): void {
  const isChoosing = instance.createContextKey<boolean>(IS_CHOOSING, false);
  instance.onKeyDown((event) => isChoosing.set(isChoosingAfter(event, isChoosing.get() === true)));
}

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
