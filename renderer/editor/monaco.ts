import { editor } from "monaco-editor/editor.js";
import EditorWorker from "monaco-editor/editor/editor.worker.js?worker";
import "monaco-editor/features/bracketMatching/register.js";
import "monaco-editor/features/clipboard/register.js";
import "monaco-editor/features/codeEditor/register.js";
import "monaco-editor/features/codicon/register.js";
import "monaco-editor/features/comment/register.js";
import "monaco-editor/features/cursorUndo/register.js";
import "monaco-editor/features/hover/register.js";
import "monaco-editor/features/lineSelection/register.js";
import "monaco-editor/features/linesOperations/register.js";
import "monaco-editor/features/multicursor/register.js";
import "monaco-editor/features/parameterHints/register.js";
import "monaco-editor/features/snippet/register.js";
import "monaco-editor/editor/contrib/suggest/browser/suggestController.js";
import "monaco-editor/features/wordOperations/register.js";
import "monaco-editor/languages/definitions/markdown/register.js";
// Colours only. The answers come from service/, which knows slices and `.*`.
import "monaco-editor/languages/definitions/typescript/register.js";
import { onThemeChange } from "../ui/theme.ts";
import { editorTheme } from "./themes.ts";
import { widgetHost } from "./widgets.ts";

export const CODE_FONT = '"JetBrains Mono Variable"';

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

function followTheme(): void {
  editor.defineTheme("kindling", editorTheme());
  editor.setTheme("kindling");
}
onThemeChange(followTheme);
followTheme();

/** `.editor-placeholder` repeats these sizes, so that a cell keeps its height when it gets its editor. */
const CELL_OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  fontFamily: `${CODE_FONT}, monospace`,
  fontSize: 12.5,
  lineHeight: 20,
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 12,
  tabSize: 2,
  detectIndentation: false,
  wordWrap: "on",
  // Monaco would also break after a point, and so inside a number or `.*`.
  wordWrapBreakAfterCharacters: " \t,;",
  wrappingIndent: "indent",
  automaticLayout: true,
  scrollBeyondLastLine: false,
  scrollbar: { vertical: "hidden", horizontal: "hidden", handleMouseWheel: false, useShadows: false },
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  folding: false,
  renderLineHighlight: "none",
  guides: { indentation: false },
  bracketPairColorization: { enabled: false },
  matchBrackets: "near",
  editContext: false,
  // A cell's editor never scrolls, and layers of its own would add to the cost of every frame.
  disableLayerHinting: true,
  overflowWidgetsDomNode: widgetHost,
  fixedOverflowWidgets: true,
  wordBasedSuggestions: "off",
  // Makes Monaco work out `suggestionMakesTextEdit`, for the rule in keys.ts.
  acceptSuggestionOnEnter: "smart",
  suggest: { showWords: false, insertMode: "replace" },
  suggestLineHeight: 22,
};

export function createCellEditor(
  host: HTMLElement,
  options: editor.IStandaloneEditorConstructionOptions,
): editor.IStandaloneCodeEditor {
  const created = editor.create(host, { ...CELL_OPTIONS, ...options });
  created.getModel()!.updateOptions({
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  const fitHeight = (): void => {
    host.style.height = `${created.getContentHeight()}px`;
    created.layout();
  };
  created.onDidContentSizeChange(({ contentHeightChanged }) => contentHeightChanged && fitHeight());
  // The window's menu acts on what has the focus, and a right click does not give it.
  created.onContextMenu(({ target: { position } }) => {
    created.focus();
    if (position && !created.getSelections()!.some((selection) => selection.containsPosition(position)))
      created.setPosition(position);
  });
  fitHeight();
  return created;
}
