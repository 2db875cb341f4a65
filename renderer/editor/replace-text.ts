import type { editor } from "monaco-editor/editor.js";
import { rangeIn } from "./models.ts";

/** One undoable edit of only the part that differs, so that the caret and marks elsewhere stay. */
export function replaceText(model: editor.ITextModel, text: string): void {
  const [before, after] = [model.getValue(), text.replace(/\r\n?|\n/g, model.getEOL())];
  if (before === after) return;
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
