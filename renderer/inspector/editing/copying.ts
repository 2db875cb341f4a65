// The actions that put a selection or an edit on the clipboard or into a notebook.
import { MAX_TEXT_ELEMENTS } from "../../../app/protocol/edits.ts";
import { columnsOf } from "../../../app/protocol/labels.ts";
import { boxOf, partOf, selectedSlicing, stackOf } from "../../../app/protocol/slicing.ts";
import { elementCount, valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { counted, countText } from "../../../app/text/numbers.ts";
import { withUnsavedEdits } from "../../documents/edits-as-code.ts";
import { insertCode } from "../../documents/insert-code.ts";
import { request } from "../../state/bridge.ts";
import { tensorVariables } from "../../state/find-tensor.ts";
import type { Shown } from "../../state/shown.ts";
import { findTab } from "../../state/store.ts";
import { editCode, selectionCode, tensorCode } from "../../documents/tensor-code.ts";
import { namesAcross } from "./placing.ts";
import { type ActionContext, editingState } from "./state.ts";

/** A result has no name, so its code lists its elements, up to this many. */
const MOST_SPELLED_OUT = 1000;
export const NAME_IT =
  "This result has no name for code to use. Give it one, as in const y = …, and inspect that.";

export async function copyValues({ tensor, inspection }: ActionContext, withNames: boolean): Promise<string> {
  const { slicing, selection } = inspection.getState();
  const operand = stackOf(tensor.operand, selectedSlicing(slicing, selection));
  const count = elementCount(operand.shape);
  if (count > MAX_TEXT_ELEMENTS)
    throw new Error(
      `${counted(count, "element")} are selected, and the clipboard takes at most ${countText(MAX_TEXT_ELEMENTS)}. Export them as CSV or .npy.`,
    );
  const { first, size } = boxOf(selection);
  const names = withNames
    ? namesAcross(columnsOf(tensor.labels), slicing)?.slice(first.column, first.column + size.column)
    : undefined;
  await request("clipboard/write", { text: await request("values/text", { operand, names }) });
  return `Copied ${counted(count, "element")}.`;
}

/** A cell's result has no name of its own, so it takes that of a variable with the same view. */
export function nameOf({ code, notebookId, operand }: Shown): string | undefined {
  const tab = findTab(notebookId);
  if (code !== undefined || !tab) return code;
  return tensorVariables(tab).find(({ view }) => JSON.stringify(view) === JSON.stringify(operand))?.code;
}

export async function codeOfSelection({ tensor, inspection }: ActionContext): Promise<string> {
  const { slicing, selection } = inspection.getState();
  const picks = selectedSlicing(slicing, selection);
  const name = nameOf(tensor);
  if (name !== undefined) return selectionCode(name, picks, tensor.operand.shape);
  const part = partOf(tensor.operand, picks);
  if (elementCount(part.shape) > MOST_SPELLED_OUT) throw new Error(NAME_IT);
  return tensorCode(await request("tensor/tile", { view: part }), part.shape, valueTypeOf(part));
}

export function codeOfLastEdit({ tensor }: ActionContext): string {
  const name = nameOf(tensor);
  if (name === undefined) throw new Error(NAME_IT);
  return editCode(name, tensor.operand, editingState(tensor).lastEdit!);
}

export async function copyCode(code: string): Promise<string> {
  const text = await withUnsavedEdits(code);
  await request("clipboard/write", { text });
  return text.length <= 60 ? `Copied ${text}` : "Copied as code.";
}

export async function addAsCell({ tensor }: ActionContext, code: string): Promise<string> {
  return `Added a cell to ${await insertCode(tensor.notebookId, code)}.`;
}
