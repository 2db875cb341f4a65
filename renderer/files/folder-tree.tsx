import { ChevronDown, ChevronRight, File, FileStack, NotebookText } from "lucide-react";
import { type KeyboardEvent, memo, type MouseEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { visible } from "../../app/protocol/plain-text.ts";
import { attempt } from "../state/store.ts";
import { bytesText } from "../ui/format.ts";
import { Tree } from "../ui/tree.tsx";
import { openEntry, previewEntry } from "./entry-actions.ts";
import { EntryMenu, type MenuTarget } from "./entry-menu.tsx";
import "./files.css";
import { namesFrom, pathIn } from "./shown-folder.ts";
import { type FolderRow, useFolderRows } from "./use-folder-rows.ts";

interface FolderTreeProps {
  readonly root: string;
  /** The paths of the folders that are expanded, here or elsewhere. */
  readonly expanded: ReadonlySet<string>;
  readonly onToggle: (path: string) => void;
  /** The active tab's file, as a row's id in the spelling of `visible`. */
  readonly currentId: string | undefined;
  /** The folders are read again at once when this changes. */
  readonly generation: string;
}

const ICONS = { notebook: NotebookText, file: File, store: FileStack };

function RowContent({ entry, remark, isExpanded }: FolderRow): ReactNode {
  if (!entry) return <span className="row-name hint">{remark}</span>;
  const { kind, name, bytes } = entry;
  const Icon =
    kind === "folder" || kind === "model" ? (isExpanded ? ChevronDown : ChevronRight) : ICONS[kind];
  return (
    <>
      <Icon size={14} className={kind === "notebook" ? "accent" : kind} aria-hidden />
      <span className="row-name">{visible(name)}</span>{" "}
      {kind === "file" && <span className="row-size">{bytesText(bytes)}</span>}
      {kind === "model" && <span className="row-size">model</span>}
    </>
  );
}

/** A model's name opens it, and its arrow lists its files. */
function isToggle({ entry }: FolderRow, event: KeyboardEvent | MouseEvent): boolean {
  if (entry?.kind !== "model") return entry?.kind === "folder";
  return "key" in event ? event.key.startsWith("Arrow") : !!(event.target as Element).closest("svg");
}

export const FolderTree = memo(function FolderTree(props: FolderTreeProps): ReactNode {
  const { root, expanded, onToggle, currentId, generation } = props;
  const open = useMemo(
    () => new Set([...expanded].flatMap((path) => namesFrom(root, path)?.join("/") ?? [])),
    [root, expanded],
  );
  const rows = useFolderRows(open, generation);
  const element = useRef<HTMLDivElement>(null);
  const [menu, setMenu] = useState<MenuTarget>();

  const activate = (row: FolderRow, event: KeyboardEvent | MouseEvent): void => {
    const path = row.id.split("/");
    const isKept = "key" in event ? event.key === "Enter" : event.detail > 1;
    if (isToggle(row, event)) onToggle(pathIn(root, path));
    else if (row.entry) attempt((isKept ? openEntry : previewEntry)(path));
  };
  /** The menu key aims at the tree, and means its cursor. Below the rows, the pointer means the folder itself. */
  const showMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const isByKey = event.button !== 2 && !event.ctrlKey;
    const line = isByKey
      ? element.current!.querySelector(".cursor")
      : (event.target as Element).closest(".row");
    const row = rows.find(({ id, entry }) => entry && visible(id) === line?.getAttribute("data-id"));
    const box = isByKey ? line?.getBoundingClientRect() : undefined;
    setMenu({
      path: row?.id.split("/") ?? [],
      kind: row?.entry?.kind ?? "folder",
      at: box ? { left: box.left + 24, top: box.bottom } : { left: event.clientX, top: event.clientY },
    });
  };
  const closeMenu = (): void => {
    setMenu(undefined);
    element.current!.querySelector<HTMLElement>(".tree")!.focus({ preventScroll: true });
  };

  return (
    <>
      <div ref={element} className="folder-tree" onContextMenu={showMenu}>
        <Tree
          label="Files"
          className="pane-tree"
          rows={rows}
          heightOf={() => 24}
          nameOf={({ entry }) => entry?.name}
          firstId={currentId}
          attributesOf={({ id, entry, remark }) => ({
            className: id === menu?.path.join("/") ? "row has-menu" : "row",
            title: entry ? visible(entry.name) : remark,
            "data-id": visible(id),
            "aria-selected": visible(id) === currentId,
            "aria-disabled": !entry,
          })}
          onActivate={activate}
        >
          {(row) => <RowContent {...row} />}
        </Tree>
      </div>
      {menu && <EntryMenu root={root} target={menu} onClose={closeMenu} />}
    </>
  );
});
