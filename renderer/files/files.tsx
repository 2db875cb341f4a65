import { FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { kernelState } from "../notebook/tab.ts";
import { Button } from "../shell/button.tsx";
import { runCommand, shortcutText } from "../shell/commands.ts";
import { Pane } from "../shell/pane.tsx";
import { activeTab, useWindow } from "../shell/store.ts";
import { FolderList } from "./folder-list.tsx";

function useFocusCount(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const onFocus = (): void => setCount((before) => before + 1);
    window.addEventListener("focus", onFocus);
    return () => window.removeEventListener("focus", onFocus);
  }, []);
  return count;
}

export function Files(): ReactNode {
  const tab = useWindow(activeTab);
  const focusCount = useFocusCount();
  const open = (
    <Button
      icon={FolderOpen}
      label="Open a notebook"
      shortcut={shortcutText("open")}
      onClick={() => runCommand("open")}
    />
  );
  return (
    <Pane title="Files" detail={tab?.file.folder.name} actions={open}>
      {tab ? (
        <FolderList
          key={tab.file.folder.path}
          file={tab.file}
          path={[]}
          // Files appear when a cell writes one, when the notebook is saved, and while another program has the focus.
          generation={[
            kernelState(tab),
            tab.savedRevision,
            tab.file.onDisk,
            tab.file.name,
            focusCount,
          ].join()}
        />
      ) : (
        <p className="pane-hint">The open notebook’s folder appears here.</p>
      )}
    </Pane>
  );
}
