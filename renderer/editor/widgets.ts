// Completions, signatures and hovers live outside the notebook, where no cell can clip them.
import { editor } from "monaco-editor/editor.js";

export const widgetHost = document.body.appendChild(document.createElement("div"));
// Monaco's styles apply only under its own class.
widgetHost.className = "monaco-editor editor-widgets";

// The list of completions gets the class `visible` only 100 ms after it appears, and keys come sooner than that.
const OPEN = {
  completions: ".suggest-widget",
  any: ".suggest-widget, .parameter-hints-widget.visible, .monaco-hover:not(.hidden)",
};

export function isWidgetOpen(which: keyof typeof OPEN): boolean {
  return [...widgetHost.querySelectorAll(OPEN[which])].some((widget) =>
    widget.checkVisibility({ visibilityProperty: true }),
  );
}

export function closeWidgets(instance: editor.ICodeEditor | undefined): void {
  for (const command of ["hideSuggestWidget", "closeParameterHints", "editor.action.hideHover"]) {
    instance?.trigger("kindling", command, undefined);
  }
}

const closeFocused = (): void => closeWidgets(editor.getEditors().find((each) => each.hasTextFocus()));

// A widget would stay behind when the notebook scrolls, and cover the output when the cell runs.
addEventListener(
  "wheel",
  ({ target }) => !widgetHost.contains(target as Node) && isWidgetOpen("any") && closeFocused(),
  { capture: true, passive: true },
);
addEventListener(
  "keydown",
  ({ key, shiftKey, ctrlKey, metaKey, altKey }) =>
    key === "Enter" && (shiftKey || ctrlKey || metaKey || altKey) && closeFocused(),
  { capture: true },
);
