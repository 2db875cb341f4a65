import * as Menu from "@radix-ui/react-dropdown-menu";
import { ChevronRight, Ellipsis } from "lucide-react";
import { Fragment, type ReactNode, useRef } from "react";
import { useInspectionStore } from "../inspection.ts";
import { ACTION_GROUPS, EXPORT_GROUPS, perform, type SelectionAction } from "./actions.ts";
import "./editing.css";
import { readOnlyReason } from "./edits.ts";
import { type ActionContext, focusPicture } from "./state.ts";

const EDGE_PIXELS = 8;

interface ItemsProps {
  readonly context: ActionContext;
  readonly groups: typeof ACTION_GROUPS;
  readonly onChoose: (action: SelectionAction) => void;
}

function Items({ context, groups, onChoose }: ItemsProps): ReactNode {
  const isReadOnly = readOnlyReason(context.tensor) !== undefined;
  return groups.map((actions, index) => (
    <Fragment key={index}>
      {index > 0 && <Menu.Separator />}
      {actions.map((action) => (
        <Menu.Item
          key={action.label}
          disabled={(action.writes && isReadOnly) || action.isOffered?.(context) === false}
          onSelect={() => onChoose(action)}
        >
          {action.label} {action.keys && <kbd>{action.keys[0]}</kbd>}
        </Menu.Item>
      ))}
    </Fragment>
  ));
}

/** The contents of a `Menu.Root`. */
export function ActionMenu({
  context,
  align,
}: {
  readonly context: ActionContext;
  readonly align: "start" | "end";
}): ReactNode {
  const chosen = useRef<SelectionAction>(undefined);
  const onChoose = (action: SelectionAction): void => void (chosen.current = action);
  // An action runs only once the menu has closed, since the action may move the focus.
  const onClosed = (event: Event): void => {
    const action = chosen.current;
    chosen.current = undefined;
    event.preventDefault();
    if (document.activeElement === document.body || action) focusPicture(context.tensor);
    if (action) perform(action, context);
  };
  const reason = readOnlyReason(context.tensor);
  return (
    <Menu.Portal>
      <Menu.Content
        className="action-menu"
        align={align}
        sideOffset={2}
        collisionPadding={EDGE_PIXELS}
        loop
        onCloseAutoFocus={onClosed}
      >
        {reason && <Menu.Label className="hint">{reason}</Menu.Label>}
        <Items context={context} groups={ACTION_GROUPS} onChoose={onChoose} />
        <Menu.Separator />
        <Menu.Sub>
          <Menu.SubTrigger>
            Export <ChevronRight size={14} aria-hidden />
          </Menu.SubTrigger>
          <Menu.Portal>
            <Menu.SubContent
              className="action-menu"
              sideOffset={4}
              alignOffset={-5}
              collisionPadding={EDGE_PIXELS}
              loop
            >
              <Items context={context} groups={EXPORT_GROUPS} onChoose={onChoose} />
            </Menu.SubContent>
          </Menu.Portal>
        </Menu.Sub>
      </Menu.Content>
    </Menu.Portal>
  );
}

const LABEL = "Edit, copy or export";

export function SelectionMenu({ tensor, scale }: Omit<ActionContext, "inspection">): ReactNode {
  const inspection = useInspectionStore();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button icon-only" aria-label={LABEL} title={LABEL}>
        <Ellipsis size={14} aria-hidden />
      </Menu.Trigger>
      <ActionMenu context={{ tensor, scale, inspection }} align="end" />
    </Menu.Root>
  );
}
