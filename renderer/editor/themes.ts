import { rgb } from "d3-color";
import type { editor } from "monaco-editor/editor.js";
import { isDark, themeValue } from "../ui/theme.ts";

/** The editor's colours in the present theme. Monaco takes only literal ones, so it needs them again after a change. */
export function editorTheme(): editor.IStandaloneThemeData {
  const pick = (light: string, dark: string): string => (isDark() ? dark : light);
  const hex = (name: string): string => rgb(themeValue(name)).formatHex();
  const [background, widget, line] = ["code", "page", "line-strong"].map(hex);
  const [text, accent, danger] = ["text", "accent", "danger"].map(hex);
  const [faint, selection] = [pick("#b0aba2", "#5f5f66"), pick("#cfe0f5", "#35496a")];
  const tokens = {
    "": text,
    comment: pick("#76716a", "#8f8e94"),
    keyword: pick("#a23e8c", "#d79bd0"),
    string: pick("#2d7542", "#9ccc94"),
    regexp: pick("#2d7542", "#9ccc94"),
    number: pick("#b4500f", "#f2ac73"),
    type: pick("#1f66a8", "#86b9ec"),
  };
  return {
    base: isDark() ? "vs-dark" : "vs",
    inherit: false,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      "editor.background": background,
      "editor.foreground": text,
      "editor.selectionBackground": selection,
      "editor.inactiveSelectionBackground": `${selection}60`,
      "editorLineNumber.foreground": faint,
      "editorLineNumber.activeForeground": faint,
      "editorBracketMatch.background": `${faint}50`,
      "editorBracketMatch.border": "#00000000",
      "editorError.foreground": danger,
      "editorWidget.background": widget,
      "editorWidget.foreground": text,
      "editorWidget.border": line,
      "editorHoverWidget.border": line,
      "editorSuggestWidget.selectedBackground": selection,
      "editorSuggestWidget.selectedForeground": text,
      "editorSuggestWidget.selectedIconForeground": text,
      "editorSuggestWidget.focusHighlightForeground": accent,
      "list.highlightForeground": accent,
      "textCodeBlock.background": `${faint}30`,
      "symbolIcon.methodForeground": tokens.keyword,
      "symbolIcon.functionForeground": tokens.keyword,
      "symbolIcon.fieldForeground": tokens.type,
      "symbolIcon.variableForeground": tokens.type,
    },
  };
}
