import * as Menu from "@radix-ui/react-dropdown-menu";
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useEffect, useState } from "react";
import { useInspectionStore } from "../inspection.ts";
import { ActionMenu } from "./action-menu.tsx";
import { type SelectionAction, actionFor, COPY, EDIT_CELL, PASTE, perform } from "./actions.ts";
import { CellInput } from "./cell-input.tsx";
import { startDraft } from "./drafts.ts";
import { Notices, withNotice } from "./notices.tsx";
import {
  editingKey,
  forgetEditingState,
  type ActionContext,
  setEditingState,
  useEditingState,
} from "./state.ts";

interface EditingProps extends Omit<ActionContext, "inspection"> {
  readonly children: (overlay: ReactNode) => ReactNode;
}

/** An event that the picture has used, or that belongs to a control in it, is not for the selection. */
function isForSelection({ target, nativeEvent }: SyntheticEvent): boolean {
  return !nativeEvent.defaultPrevented && !(target as Element).closest("input, button, select");
}

/** Gives a picture its keys and its menu for editing, copying and exporting. */
export function Editing({ tensor, scale, children }: EditingProps): ReactNode {
  const context = { tensor, scale, inspection: useInspectionStore() };
  const { draft, notice } = useEditingState(tensor);
  const [menuAt, setMenuAt] = useState<{ left: number; top: number }>();
  const key = editingKey(tensor);
  useEffect(() => () => forgetEditingState(key), [key]);

  const on = (action: SelectionAction | undefined) => (event: SyntheticEvent) => {
    if (!action || !isForSelection(event)) return;
    event.preventDefault();
    perform(action, context);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const startsNumber = /^[\d.-]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (event.key === "Escape" && notice?.tone === "refused") setEditingState(tensor, { notice: undefined });
    else if (startsNumber && isForSelection(event)) {
      event.preventDefault();
      void withNotice(tensor, () =>
        startDraft(context, false, (draft?.isTyped ? draft.text : "") + event.key),
      );
    } else on(actionFor(event.nativeEvent))(event);
  };

  return (
    <div className="editing" data-editing={key}>
      <div
        className="editing-picture"
        onKeyDown={onKeyDown}
        onCopy={on(COPY)}
        onPaste={on(PASTE)}
        onDoubleClick={on(EDIT_CELL)}
        onContextMenu={(event) => {
          if (!isForSelection(event)) return;
          event.preventDefault();
          const { left, top } = event.currentTarget.getBoundingClientRect();
          setMenuAt({ left: event.clientX - left, top: event.clientY - top });
        }}
      >
        {children(draft && <CellInput context={context} draft={draft} />)}
      </div>
      <Notices tensor={tensor} />
      <Menu.Root modal={false} open={menuAt !== undefined} onOpenChange={() => setMenuAt(undefined)}>
        <Menu.Trigger
          className="menu-anchor"
          style={menuAt}
          tabIndex={-1}
          aria-label="Selection"
          aria-hidden
        />
        <ActionMenu context={context} align="start" />
      </Menu.Root>
    </div>
  );
}
