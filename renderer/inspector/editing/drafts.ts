// Typing a value into a cell, from the first key to the edit.
import { indexOf, partOf } from "../../../app/protocol/slicing.ts";
import { request } from "../../state/bridge.ts";
import type { Shown } from "../../state/shown.ts";
import { asEdit, checkEditable, readTyped, write } from "./edits.ts";
import { type Draft, editingState, type ActionContext, setEditingState } from "./state.ts";

export function setDraft(tensor: Shown, draft: Draft | undefined): void {
  setEditingState(tensor, { draft });
}

/** Without `typed`, the draft starts as the focused cell's exact value. */
export async function startDraft(
  { tensor, inspection }: ActionContext,
  fills: boolean,
  typed?: string,
): Promise<void> {
  checkEditable(tensor);
  const { slicing, selection, revealCount } = inspection.getState();
  const draft = { slicing, selection, fills, text: typed ?? "", isTyped: typed !== undefined };
  setDraft(tensor, draft);
  inspection.setState({ revealCount: revealCount + 1, playing: false });
  if (draft.isTyped) return;
  const text = await request("values/text", {
    operand: partOf(tensor.operand, indexOf(slicing, selection.focus)),
  });
  if (editingState(tensor).draft === draft) setDraft(tensor, { ...draft, text });
}

/** The draft is closed at once, so that the next key starts another. If its text is refused, `onRefused` may bring it back. */
export async function commitDraft(
  tensor: Shown,
  draft: Draft,
  onRefused?: () => void,
): Promise<string | undefined> {
  const { slicing, selection, fills, text, isTyped } = draft;
  setDraft(tensor, undefined);
  if (!isTyped && !fills) return undefined;
  const block = readTyped(tensor, text);
  block.catch(() => onRefused?.());
  const place = fills ? selection : { anchor: selection.focus, focus: selection.focus };
  return asEdit(
    tensor,
    block.then((values) => write(tensor, slicing, place, values)),
  );
}
