import { FolderOpen, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { keysOf } from "../../app/protocol/commands.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { runCommand } from "../state/commands.ts";
import { activeDataTab, activeTab, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";
import { listen } from "../ui/listen.ts";
import { Pane } from "../ui/pane.tsx";
import { FolderTree } from "./folder-tree.tsx";

/** The folder that the user has opened, or else that of the active tab. */
export function Files(): ReactNode {
  const opened = useWindow((state) => state.folder);
  const activeId = useWindow((state) => state.activeId);
  const file = useWindow((state) => (activeTab(state) ?? activeDataTab(state))?.file);
  // Another program may have written files while it had the focus.
  const [focusCount, setFocusCount] = useState(0);
  useEffect(() => listen(window, { focus: () => setFocusCount((count) => count + 1) }), []);
  const folder = opened ?? file?.folder;
  const path = file && ("path" in file || file.onDisk) ? `${file.folder.path}/${file.name}` : "";
  const actions = (
    <>
      <Button
        icon={FolderOpen}
        label="Open a folder"
        shortcut={keysOf("openFolder")}
        onClick={() => runCommand("openFolder")}
      />
      {opened && <Button icon={X} label="Close the folder" onClick={() => runCommand("closeFolder")} />}
    </>
  );
  return (
    <Pane title="Files" detail={folder?.name} actions={actions}>
      {folder ? (
        <FolderTree
          key={folder.path}
          tabId={opened ? undefined : activeId}
          currentId={
            path.startsWith(`${folder.path}/`) ? visible(path.slice(folder.path.length + 1)) : undefined
          }
          generation={`${path} ${focusCount}`}
        />
      ) : (
        <p className="pane-hint">The open file’s folder appears here.</p>
      )}
    </Pane>
  );
}
