import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { GRADIENT, MAX_PATH_LENGTH, pathCode } from "../../app/protocol/variable-path.ts";
import { focusInspector } from "../inspector/focus-inspector.ts";
import { GRADIENT_KEY } from "../inspector/gradient-button.tsx";
import { inspect } from "../inspector/subject.ts";
import { findTab, useWindow } from "../state/store.ts";
import { plainKey } from "../ui/plain-key.ts";
import { RowContent, rowHeight } from "./row-content.tsx";
import { outcomeOf } from "./tree-keys.ts";
import type { TreeRow } from "./tree-rows.ts";
import { PAGE_MEMBERS, showMembers } from "./tree-state.ts";

/** Deeper rows move no further right, which would leave no room for their names. */
const MOST_INDENTS = 6;

function activate(notebookId: number, row: TreeRow, movesFocus: boolean): void {
  const { path } = row;
  if (row.kind === "end") showMembers(notebookId, path, (row.members?.shown.length ?? 0) * 2 || PAGE_MEMBERS);
  else if (row.value.view) {
    inspect(notebookId, { kind: "variable", path });
    if (movesFocus) focusInspector();
  } else if (row.value.opens && path.length < MAX_PATH_LENGTH)
    showMembers(notebookId, path, row.isOpen ? 0 : PAGE_MEMBERS);
}

interface VariableTreeProps {
  readonly notebookId: number;
  readonly rows: readonly TreeRow[];
}

/** Only the rows on screen are mounted, and so only their tensors are scanned. */
export function VariableTree({ notebookId, rows }: VariableTreeProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const [cursor, setCursor] = useState({ id: "", index: 0 });
  const inspectedId = useWindow((state) => {
    const subject = findTab(notebookId, state)?.inspected;
    return subject?.kind === "variable" ? pathCode(subject.path) : undefined;
  });
  // eslint-disable-next-line react-hooks/incompatible-library
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => rowHeight(rows[index]),
    getItemKey: (index) => `${rowHeight(rows[index])} ${rows[index].id}`,
  });
  // After "more", the cursor is on the first new member, which has taken that row's place.
  const found = rows.findIndex(({ id, kind }) => kind === "value" && id === cursor.id);
  const focused = found >= 0 ? found : Math.min(cursor.index, rows.length - 1);

  const moveTo = (wanted: number): void => {
    const index = Math.max(0, Math.min(wanted, rows.length - 1));
    setCursor({ id: rows[index].id, index });
    list.scrollToIndex(index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const element = document.getElementById(`${prefix}${focused}`);
    if (plainKey(event) === GRADIENT_KEY)
      return element?.querySelector<HTMLElement>("button.gradient-mark")?.click();
    const outcome = outcomeOf(event, rows, focused);
    if (outcome === undefined) return;
    event.preventDefault();
    const check = element?.querySelector<HTMLElement>("button:not(.gradient-mark)");
    if (outcome !== "activate") moveTo(outcome);
    else if (event.key === " " && check) check.click();
    else activate(notebookId, rows[focused], event.key === "Enter");
  };

  return (
    <div
      ref={scroller}
      role="tree"
      aria-label="Variables"
      aria-activedescendant={`${prefix}${focused}`}
      tabIndex={0}
      className="variable-tree"
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, key, start, size }) => {
          const row = rows[index];
          const valueRow = row.kind === "value" ? row : undefined;
          return (
            <div
              key={key}
              id={`${prefix}${index}`}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-posinset={valueRow?.place[0]}
              aria-setsize={valueRow?.place[1]}
              aria-expanded={valueRow?.value.opens && valueRow.isOpen}
              aria-selected={
                row.id === inspectedId ||
                (valueRow?.value.tracking !== undefined && `${row.id}.${GRADIENT}` === inspectedId)
              }
              title={valueRow && `${row.id}\n${valueRow.value.summary}`}
              className={index === focused ? "row focused" : "row"}
              style={
                { top: start, height: size, "--depth": Math.min(row.depth, MOST_INDENTS) } as CSSProperties
              }
              onClick={() => {
                moveTo(index);
                scroller.current!.focus();
                activate(notebookId, row, true);
              }}
            >
              <RowContent
                row={row}
                onGradient={() => {
                  moveTo(index);
                  inspect(notebookId, { kind: "variable", path: [...row.path, GRADIENT] });
                }}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}
