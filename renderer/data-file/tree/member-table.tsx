import { type KeyboardEvent, type ReactNode, useCallback, useRef, useState } from "react";
import type { DataFile, Member } from "../../../app/protocol/data-file.ts";
import { shortcutText } from "../../ui/keys.ts";
import { isEditable, undoOrRedoValue, ValueEditor } from "../patching/value-editor.tsx";
import { plotNode } from "../series/subjects.ts";
import { RowTable, type RowTableProps } from "../table/row-table.tsx";
import { MEMBER_COLUMNS } from "./columns.ts";
import { MemberCells } from "./member-cells.tsx";
import type { MemberRow } from "./member-tree.ts";
import type { Find } from "./use-statistics.ts";

type Passed = "rows" | "hint" | "orderKey" | "sought" | "sort" | "onSort" | "onVisible";

interface MemberTableProps extends Pick<RowTableProps<MemberRow>, Passed> {
  readonly file: DataFile;
  readonly find: Find;
  readonly onInspect: (id: string) => void;
  readonly onToggle: (row: MemberRow) => void;
}

/** A tensor is edited in the inspector, and any other value in its row. */
function editableIn(row: MemberRow | undefined): Member | undefined {
  const member = row?.node.children ? undefined : row?.node.members[0];
  return member && !member.view && isEditable(member) ? member : undefined;
}

export function MemberTable({ file, find, onInspect, onToggle, ...table }: MemberTableProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const cursorId = useRef<string>(undefined);
  const [editedId, setEditedId] = useState<string>();
  const atCursor = (): Member | undefined => editableIn(table.rows.find(({ id }) => id === cursorId.current));
  const endEdit = useCallback(() => {
    const grid = element.current?.querySelector<HTMLElement>(".row-table");
    if (grid?.contains(document.activeElement)) grid.focus();
    setEditedId(undefined);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const shortcut = shortcutText(event);
    const member = ["F2", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y"].includes(shortcut) && atCursor();
    if (!member) return;
    event.preventDefault();
    event.stopPropagation();
    if (shortcut === "F2") setEditedId(member.accessor);
    else undoOrRedoValue(file, member, shortcut === "Ctrl+Z" ? "undo" : "redo");
  };
  return (
    <div ref={element} className="data-body" onKeyDown={onKeyDown}>
      <RowTable
        {...table}
        role="treegrid"
        label="Members"
        columns={MEMBER_COLUMNS}
        onMove={({ id, node }) => {
          const [member] = node.members;
          cursorId.current = id;
          plotNode(file.fileId, node);
          if (!node.children && (member.view ?? member.fullText)) onInspect(id);
        }}
        onActivate={(row, event) => {
          if (row.node.children) onToggle(row);
          else if ("key" in event ? event.key === "Enter" : event.detail === 2)
            setEditedId(editableIn(row)?.accessor);
        }}
      >
        {(row) => (
          <MemberCells
            row={row}
            find={find}
            editor={
              row.id === editedId && <ValueEditor file={file} member={row.node.members[0]} onDone={endEdit} />
            }
          />
        )}
      </RowTable>
    </div>
  );
}
