// The notebook's changes to a cell's text, such as a split, as entries in its editor's own history.
import type { editor } from "monaco-editor/editor.js";
import { rangeIn } from "./models.ts";

/** A model's text, with the version that an undo or a redo comes back to. */
interface State {
  readonly version: number;
  readonly text: string;
}

interface Replacement {
  readonly from: State;
  readonly to: State;
}

const replacements = new WeakMap<editor.ITextModel, Replacement[]>();

function stateOf(model: editor.ITextModel): State {
  return { version: model.getAlternativeVersionId(), text: model.getValue() };
}

function remember(model: editor.ITextModel, replacement: Replacement): void {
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
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // An edit cannot start or end inside a surrogate pair.
  if (/[\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  const range = rangeIn(model, { start: head, end: before.length - tail });
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: after.slice(head, after.length - tail) }], () => null);
  model.pushStackElement();
}

/** Text that takes a replacement back, or makes it again, moves through the history and adds nothing to it. */
export function replaceText(model: editor.ITextModel, text: string): void {
  const [from, wanted] = [stateOf(model), text.replace(/\r\n?|\n/g, model.getEOL())];
  if (from.text === wanted) return;
  const direction = (["undo", "redo"] as const).find((each) => replacementAhead(model, each) === wanted);
  if (direction) return void model[direction]();
  editInto(model, from.text, wanted);
  remember(model, { from, to: stateOf(model) });
}
