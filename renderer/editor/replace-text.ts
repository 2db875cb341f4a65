// The notebook's changes to a cell's text, such as a split, as entries in its editor's own history.
import type { editor } from "monaco-editor/editor.js";
import { changedRange } from "../state/editing/text-edits.ts";
import { rangeIn } from "./models.ts";

/** A model's text, with the version that an undo or a redo comes back to. */
interface TextVersion {
  readonly version: number;
  readonly text: string;
}

interface TextReplacement {
  readonly from: TextVersion;
  readonly to: TextVersion;
}

const replacements = new WeakMap<editor.ITextModel, TextReplacement[]>();

function versionOf(model: editor.ITextModel): TextVersion {
  return { version: model.getAlternativeVersionId(), text: model.getValue() };
}

function remember(model: editor.ITextModel, replacement: TextReplacement): void {
  if (replacements.get(model)?.push(replacement)) return;
  replacements.set(model, [replacement]);
  let last = model.getAlternativeVersionId();
  model.onDidChangeContent(({ isUndoing, isRedoing }) => {
    // A new edit drops what had been undone.
    if (!isUndoing && !isRedoing)
      replacements.set(
        model,
        replacements.get(model)!.filter(({ to }) => to.version <= last),
      );
    last = model.getAlternativeVersionId();
  });
}

/** The text that the model's next undo or redo would give, if that is a replacement and not typing. */
export function replacementAhead(model: editor.ITextModel, direction: "undo" | "redo"): string | undefined {
  const [here, there] = direction === "undo" ? (["to", "from"] as const) : (["from", "to"] as const);
  const version = model.getAlternativeVersionId();
  return replacements.get(model)?.find((each) => each[here].version === version)?.[there].text;
}

/** One undoable edit of only the part that differs, so that the caret and marks elsewhere stay. */
function editInto(model: editor.ITextModel, before: string, after: string): void {
  const { start, end } = changedRange(before, after);
  let [head, tail] = [start, before.length - end];
  // An edit cannot start or end inside a surrogate pair.
  if (/[\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  const range = rangeIn(model, { start: head, end: before.length - tail });
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: after.slice(head, after.length - tail) }], () => null);
  model.pushStackElement();
}

/** If `text` is what an undo or a redo would give, that is used, so that the editor's history gains no entry. */
export function replaceText(model: editor.ITextModel, text: string): void {
  const [from, wanted] = [versionOf(model), text.replace(/\r\n?|\n/g, model.getEOL())];
  if (from.text === wanted) return;
  const direction = (["undo", "redo"] as const).find((each) => replacementAhead(model, each) === wanted);
  if (direction) return void model[direction]();
  editInto(model, from.text, wanted);
  remember(model, { from, to: versionOf(model) });
}
