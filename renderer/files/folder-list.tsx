import { ChevronDown, ChevronRight, File, NotebookText } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { FolderEntry, NotebookFile } from "../../app/protocol/ipc.ts";
import { showOpened } from "../notebook/document-actions.ts";
import { request } from "../shell/bridge.ts";
import { bytesText, countText } from "../shell/format.ts";
import { attempt } from "../shell/store.ts";
import { useLatest } from "../shell/use-latest.ts";

interface FolderListProps {
  /** The notebook whose folder is shown. */
  readonly file: NotebookFile;
  readonly path: readonly string[];
  /** The folder is read again when this changes. */
  readonly generation: string;
}

function EntryRow({
  entry,
  file,
  path: parent,
  generation,
}: FolderListProps & { readonly entry: FolderEntry }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const path = [...parent, entry.name];
  const name = <span className="row-name">{entry.name}</span>;
  switch (entry.kind) {
    case "folder":
      return (
        <>
          <button
            type="button"
            className="row"
            aria-expanded={expanded}
            onClick={() => setExpanded(!expanded)}
          >
            {expanded ? <ChevronDown size={14} aria-hidden /> : <ChevronRight size={14} aria-hidden />}
            {name}
          </button>
          {expanded && <FolderList {...{ file, path, generation }} />}
        </>
      );
    case "notebook":
      return (
        <button
          type="button"
          className="row"
          title={entry.name}
          aria-current={file.onDisk && parent.length === 0 && entry.name === file.name}
          onClick={() =>
            attempt(request("folder/open", { notebookId: file.notebookId, path }).then(showOpened))
          }
        >
          <NotebookText size={14} className="accent" aria-hidden />
          {name}
        </button>
      );
    case "file":
      return (
        <div className="row quiet" title={entry.name}>
          <File size={14} aria-hidden />
          {name} <span className="row-size">{bytesText(entry.bytes)}</span>
        </div>
      );
  }
}

export function FolderList(props: FolderListProps): ReactNode {
  const { file, path, generation } = props;
  const { value, error } = useLatest(generation, () =>
    request("folder/list", { notebookId: file.notebookId, path }),
  );
  return (
    <ul className="rows" style={{ "--depth": path.length } as CSSProperties}>
      {value?.entries.map((entry) => (
        <li key={entry.name}>
          <EntryRow entry={entry} {...props} />
        </li>
      ))}
      {value?.entries.length === 0 && <li className="pane-hint">Empty folder</li>}
      {value && value.omittedCount > 0 && (
        <li className="pane-hint">and {countText(value.omittedCount)} more</li>
      )}
      {error && <li className="pane-hint">{error}</li>}
    </ul>
  );
}
