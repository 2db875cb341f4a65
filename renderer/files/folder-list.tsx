import { ChevronDown, ChevronRight, File, NotebookText } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { FolderEntry } from "../../app/protocol/ipc.ts";
import { request } from "../shell/bridge.ts";
import { bytesText, countText } from "../shell/format.ts";
import { attempt } from "../shell/store.ts";
import { showOpened } from "../shell/tab-actions.ts";
import { useLatest } from "../shell/use-latest.ts";

export interface FolderListProps {
  /** The tab whose folder is shown, and the name there of its own file. */
  readonly tabId: number;
  readonly currentName?: string;
  readonly path: readonly string[];
  /** The folder is read again when this changes. */
  readonly generation: string;
}

function EntryRow(props: FolderListProps & { readonly entry: FolderEntry }): ReactNode {
  const { entry, tabId, currentName, generation } = props;
  const [expanded, setExpanded] = useState(false);
  const path = [...props.path, entry.name];
  const name = <span className="row-name">{entry.name}</span>;
  if (entry.kind === "folder") {
    return (
      <>
        <button type="button" className="row" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          {expanded ? <ChevronDown size={14} aria-hidden /> : <ChevronRight size={14} aria-hidden />}
          {name}
        </button>
        {expanded && <FolderList {...{ tabId, path, generation }} />}
      </>
    );
  }
  const isNotebook = entry.kind === "notebook";
  return (
    <button
      type="button"
      className="row"
      title={entry.name}
      aria-current={entry.name === currentName}
      onClick={() => attempt(request("folder/open", { tabId, path }).then(showOpened))}
    >
      {isNotebook ? (
        <NotebookText size={14} className="accent" aria-hidden />
      ) : (
        <File size={14} aria-hidden />
      )}
      {name} {!isNotebook && <span className="row-size">{bytesText(entry.bytes)}</span>}
    </button>
  );
}

export function FolderList(props: FolderListProps): ReactNode {
  const { tabId, path, generation } = props;
  const { value, error } = useLatest(generation, () => request("folder/list", { tabId, path }));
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
