import { ChevronDown, ChevronRight, File, FileStack, NotebookText } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { visible } from "../../app/protocol/plain-text.ts";
import { showOpened } from "../documents/open-tabs.ts";
import { request } from "../state/bridge.ts";
import { attempt } from "../state/store.ts";
import { bytesText } from "../ui/format.ts";
import { Tree } from "../ui/tree.tsx";
import { type FolderRow, useFolderRows } from "./use-folder-rows.ts";

interface FolderTreeProps {
  /** The tab whose folder is shown, or none for the folder that the user has opened. */
  readonly tabId: number | undefined;
  /** The active tab's file, as a row's id in the spelling of `visible`. */
  readonly currentId: string | undefined;
  /** The folders are read again at once when this changes. */
  readonly generation: string;
}

function RowContent({ entry, remark, isExpanded }: FolderRow): ReactNode {
  if (!entry) return <span className="row-name hint">{remark}</span>;
  const Icon = {
    folder: isExpanded ? ChevronDown : ChevronRight,
    notebook: NotebookText,
    file: File,
    store: FileStack,
    model: FileStack,
  }[entry.kind];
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
  const activate = ({ id, entry }: FolderRow): void => {
    if (entry?.kind === "folder") setOpen(open.symmetricDifference(new Set([id])));
    else if (entry) attempt(request("folder/open", { tabId, path: id.split("/") }).then(showOpened));
  };
  return (
    <Tree
      label="Files"
      className="pane-tree"
      rows={useFolderRows(tabId, open, generation)}
      heightOf={() => 24}
      nameOf={({ entry }) => entry?.name}
      firstId={currentId}
      attributesOf={({ id, entry, remark }) => ({
        className: "row",
        title: entry ? visible(entry.name) : remark,
        "aria-selected": visible(id) === currentId,
        "aria-disabled": !entry,
      })}
      onActivate={activate}
    >
      {(row) => <RowContent {...row} />}
    </Tree>
  );
});
