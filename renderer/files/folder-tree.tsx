import { ChevronDown, ChevronRight, File, NotebookText } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, memo, type ReactNode, useId, useRef, useState } from "react";
import { visible } from "../../app/protocol/plain-text.ts";
import { request } from "../state/bridge.ts";
import { clamp } from "../ui/clamp.ts";
import { bytesText } from "../ui/format.ts";
import { attempt } from "../state/store.ts";
import { showOpened } from "../documents/open-tabs.ts";
import { treeKeyOutcome } from "../ui/tree-keys.ts";
import "./folder-tree.css";
import { type FolderRow, useFolderRows } from "./use-folder-rows.ts";

/** Letters typed within this time spell one name. */
const TYPING_MILLISECONDS = 700;

interface FolderTreeProps {
  /** The tab whose folder is shown, or none for the folder that the user has opened. */
  readonly tabId: number | undefined;
  /** The active tab's file, as a row's id in the spelling of `visible`. */
  readonly currentId: string | undefined;
  readonly generation: string;
}

function RowContent({
  row: { entry, remark },
  isOpen,
}: {
  readonly row: FolderRow;
  readonly isOpen?: boolean;
}): ReactNode {
  if (!entry) return <span className="row-name hint">{remark}</span>;
  const Icon = { folder: isOpen ? ChevronDown : ChevronRight, notebook: NotebookText, file: File }[
    entry.kind
  ];
  return (
    <>
      <Icon size={14} className={entry.kind === "notebook" ? "accent" : undefined} aria-hidden />
      <span className="row-name">{visible(entry.name)}</span>{" "}
      {entry.kind === "file" && <span className="row-size">{bytesText(entry.bytes)}</span>}
    </>
  );
}

export const FolderTree = memo(function FolderTree({
  tabId,
  currentId,
  generation,
}: FolderTreeProps): ReactNode {
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const [cursorId, setCursorId] = useState(currentId);
  const typed = useRef({ text: "", time: 0 });
  const prefix = useId();
  const rows = useFolderRows(tabId, open, generation);
  const cursor = Math.max(
    0,
    rows.findIndex(({ id }) => id === cursorId),
  );
  const openness = ({ id, entry }: FolderRow): boolean | undefined =>
    entry?.kind === "folder" ? open.has(id) : undefined;

  const moveTo = (wanted: number): void => {
    const index = clamp(wanted, 0, rows.length - 1);
    setCursorId(rows[index].id);
    document.getElementById(`${prefix}${index}`)!.scrollIntoView({ block: "nearest" });
  };
  const activate = ({ id, entry }: FolderRow): void => {
    setCursorId(id);
    if (entry?.kind === "folder")
      setOpen(new Set(open.has(id) ? [...open].filter((other) => other !== id) : [...open, id]));
    else if (entry) attempt(request("folder/open", { tabId, path: id.split("/") }).then(showOpened));
  };
  const findTyped = ({ key, timeStamp }: KeyboardEvent): number => {
    const text =
      (timeStamp - typed.current.time < TYPING_MILLISECONDS ? typed.current.text : "") + key.toLowerCase();
    typed.current = { text, time: timeStamp };
    const matches = rows.flatMap(({ entry }, index) =>
      entry?.name.toLowerCase().startsWith(text) ? index : [],
    );
    return matches.find((index) => index >= cursor + Number(text.length === 1)) ?? matches.at(0) ?? cursor;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.altKey || event.metaKey || rows.length === 0) return;
    const outcome =
      treeKeyOutcome(event.key, rows, cursor, openness(rows[cursor])) ??
      (event.key.length === 1 ? findTyped(event) : undefined);
    if (outcome === undefined) return;
    event.preventDefault();
    if (outcome === "activate") activate(rows[cursor]);
    else moveTo(outcome);
  };

  return (
    <div
      role="tree"
      aria-label="Files"
      aria-activedescendant={`${prefix}${cursor}`}
      tabIndex={0}
      className="folder-tree"
      onKeyDown={onKeyDown}
    >
      {rows.map((row, index) => (
        <div
          key={row.id}
          id={`${prefix}${index}`}
          role="treeitem"
          aria-level={row.depth + 1}
          aria-expanded={openness(row)}
          aria-selected={visible(row.id) === currentId}
          aria-disabled={!row.entry}
          title={row.entry ? visible(row.entry.name) : row.remark}
          className={index === cursor ? "row focused" : "row"}
          style={{ "--depth": row.depth } as CSSProperties}
          onClick={() => activate(row)}
        >
          <RowContent row={row} isOpen={openness(row)} />
        </div>
      ))}
    </div>
  );
});
