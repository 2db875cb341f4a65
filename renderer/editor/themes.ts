import type { editor } from "monaco-editor/editor.js";

type Palette = Record<
  | "text"
  | "faint"
  | "comment"
  | "keyword"
  | "string"
  | "number"
  | "type"
  | "selection"
  | "background"
  | "widget"
  | "line"
  | "accent"
  | "danger",
  string
>;

function theme(base: editor.BuiltinTheme, palette: Palette): editor.IStandaloneThemeData {
  const tokens = {
    "": palette.text,
    comment: palette.comment,
    keyword: palette.keyword,
    string: palette.string,
    regexp: palette.string,
    number: palette.number,
    type: palette.type,
  };
  return {
    base,
    inherit: false,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      "editor.background": palette.background,
      "editor.foreground": palette.text,
      "editor.selectionBackground": palette.selection,
      "editor.inactiveSelectionBackground": `${palette.selection}60`,
      "editorLineNumber.foreground": palette.faint,
      "editorLineNumber.activeForeground": palette.faint,
      "editorBracketMatch.background": `${palette.faint}50`,
      "editorBracketMatch.border": "#00000000",
      "editorError.foreground": palette.danger,
      "editorWidget.background": palette.widget,
      "editorWidget.foreground": palette.text,
      "editorWidget.border": palette.line,
      "editorHoverWidget.border": palette.line,
      "editorSuggestWidget.selectedBackground": palette.selection,
      "editorSuggestWidget.selectedForeground": palette.text,
      "editorSuggestWidget.selectedIconForeground": palette.text,
      "editorSuggestWidget.focusHighlightForeground": palette.accent,
      "list.highlightForeground": palette.accent,
      "textCodeBlock.background": `${palette.faint}30`,
      "symbolIcon.methodForeground": palette.keyword,
      "symbolIcon.functionForeground": palette.keyword,
      "symbolIcon.fieldForeground": palette.type,
      "symbolIcon.variableForeground": palette.type,
    },
  };
}

// Monaco takes only literal colours. Each background is `--code` in shell/theme.css.
export const LIGHT_THEME = theme("vs", {
  background: "#f8f7f5",
  text: "#25231f",
  faint: "#b0aba2",
  comment: "#76716a",
  keyword: "#a23e8c",
  string: "#2d7542",
  number: "#b4500f",
  type: "#1f66a8",
  selection: "#cfe0f5",
  widget: "#ffffff",
  line: "#cbc7be",
  accent: "#c9510c",
  danger: "#c22f36",
});

export const DARK_THEME = theme("vs-dark", {
  background: "#232326",
  text: "#e3e1dd",
  faint: "#5f5f66",
  comment: "#8f8e94",
  keyword: "#d79bd0",
  string: "#9ccc94",
  number: "#f2ac73",
  type: "#86b9ec",
  selection: "#35496a",
  widget: "#1b1b1d",
  line: "#4a4a51",
  accent: "#f08c4a",
  danger: "#f2818a",
});
