// The list opens unasked, so Enter takes from it only once the user has turned to it. Tab always does.
import { editor, type IKeyboardEvent, KeyCode } from "monaco-editor/editor.js";
import { isWidgetOpen } from "../widgets.ts";

const IS_CHOOSING = "isChoosingCompletion";
const MOVES = new Set([KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.PageUp, KeyCode.PageDown]);
/** Keys that narrow the list, accept from it or only modify another key. */
const WITHIN_LIST = /^([\p{ID_Continue}$]|Backspace|Enter|Shift|Control|Alt|Meta)$/u;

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
