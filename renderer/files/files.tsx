import { FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Folder } from "../../app/protocol/data-file.ts";
import { kernelState } from "../notebook/tab.ts";
import { Button } from "../shell/button.tsx";
import { runCommand, shortcutText } from "../shell/commands.ts";
import { Pane } from "../shell/pane.tsx";
import { activeDataTab, activeTab, useWindow } from "../shell/store.ts";
import { FolderList, type FolderListProps } from "./folder-list.tsx";

function useFocusCount(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const onFocus = (): void => setCount((before) => before + 1);
    window.addEventListener("focus", onFocus);
    return () => window.removeEventListener("focus", onFocus);
  }, []);
  return count;
}

/** The active tab's folder. Files appear there when a cell writes one, and when the notebook is saved. */
function useShownFolder(): (Omit<FolderListProps, "path"> & { readonly folder: Folder }) | undefined {
  const tab = useWindow(activeTab);
  const dataTab = useWindow(activeDataTab);
  if (dataTab) {
    const { fileId, name, folder } = dataTab.file;
    return { tabId: fileId, folder, currentName: name, generation: `${fileId} ${dataTab.status.phase}` };
  }
  if (!tab) return undefined;
  const { notebookId, name, onDisk, folder } = tab.file;
  const generation = [kernelState(tab), tab.savedRevision, onDisk, name].join();
  return { tabId: notebookId, folder, currentName: onDisk ? name : undefined, generation };
}

export function Files(): ReactNode {
  const shown = useShownFolder();
  // Another program may have written files while it had the focus.
  const focusCount = useFocusCount();
  const open = (
    <Button
      icon={FolderOpen}
      label="Open a file"
      shortcut={shortcutText("open")}
      onClick={() => runCommand("open")}
    />
  );
  return (
    <Pane title="Files" detail={shown?.folder.name} actions={open}>
      {shown ? (
        <FolderList
          key={shown.folder.path}
          {...shown}
          path={[]}
          generation={`${shown.generation} ${focusCount}`}
        />
      ) : (
        <p className="pane-hint">The open file’s folder appears here.</p>
      )}
    </Pane>
  );
}
