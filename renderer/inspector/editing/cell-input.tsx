import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { indexOf, sizeOf } from "../../../app/protocol/slicing.ts";
import { commitDraft, setDraft } from "./drafts.ts";
import { withNotice } from "./notices.tsx";
import { type ActionContext, type Draft, editingState, focusPicture, setEditingState } from "./state.ts";

/** As in a spreadsheet, Enter goes on down the column and Tab along the row. */
function advance(
  { inspection }: ActionContext,
  { slicing, selection }: Draft,
  axis: "row" | "column",
  step: number,
): void {
  const place = selection.focus[axis] + step;
  if (place < 0 || place >= sizeOf(slicing)[axis]) return;
  const focus = { ...selection.focus, [axis]: place };
  inspection.setState(({ revealCount }) => ({
    selection: { anchor: focus, focus },
    revealCount: revealCount + 1,
  }));
}

export function CellInput({
  context,
  draft,
}: {
  readonly context: ActionContext;
  readonly draft: Draft;
}): ReactNode {
  const { tensor, inspection } = context;
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current!.focus({ preventScroll: true });
    if (!draft.isTyped) input.current!.select();
  }, [draft]);

  const reopen = (): void => {
    if (editingState(tensor).draft || inspection.getState().slicing !== draft.slicing) return;
    inspection.setState({ selection: draft.selection });
    setDraft(tensor, draft);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    const { key, ctrlKey, metaKey, shiftKey, nativeEvent } = event;
    if (!["Enter", "Tab", "Escape"].includes(key) || nativeEvent.isComposing) return;
    event.preventDefault();
    if (key === "Escape") setEditingState(tensor, { draft: undefined, notice: undefined });
    else {
      const fills = draft.fills || ctrlKey || metaKey;
      void withNotice(tensor, () => commitDraft(tensor, { ...draft, fills }, reopen));
      if (!fills) advance(context, draft, key === "Tab" ? "column" : "row", shiftKey ? -1 : 1);
    }
    focusPicture(tensor);
  };
  const onBlur = (): void => {
    // Switching to another window commits nothing, and Enter, Tab and Escape have closed the draft already.
    if (!document.hasFocus() || editingState(tensor).draft !== draft) return;
    void withNotice(tensor, () => commitDraft(tensor, { ...draft, fills: draft.fills && draft.isTyped }));
  };

  return (
    <input
      ref={input}
      className="cell-input"
      aria-label={
        draft.fills
          ? "Value to fill the selection with"
          : `Value at [${indexOf(draft.slicing, draft.selection.focus).join(", ")}]`
      }
      value={draft.text}
      onChange={({ target }) => setDraft(tensor, { ...draft, text: target.value, isTyped: true })}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
      onPointerDown={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
    />
  );
}
