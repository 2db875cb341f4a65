import { ArrowUp, FolderOpen, X } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { keysOf } from "../../app/protocol/commands.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { runCommand } from "../state/commands.ts";
import { activeDataTab, activeTab, attempt, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";
import { listen } from "../ui/listen.ts";
import { Pane } from "../ui/pane.tsx";
import { goUp } from "./entry-actions.ts";
import { FolderTree } from "./folder-tree.tsx";
import { namesFrom, namesOf, shownFolder, useHeldFolder } from "./shown-folder.ts";

export function Files(): ReactNode {
  const isOpened = useWindow((state) => state.folder !== undefined);
  const held = useHeldFolder(({ path }) => path);
  const root = useWindow((state) => shownFolder(state, held));
  const file = useWindow((state) => (activeTab(state) ?? activeDataTab(state))?.file);
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const toggle = useCallback(
    (path: string) => setExpanded((old) => old.symmetricDifference(new Set([path]))),
    [],
  );
  // Another program may have written files while it had the focus.
  const [focusCount, setFocusCount] = useState(0);
  useEffect(() => listen(window, { focus: () => setFocusCount((count) => count + 1) }), []);
  const path = file && ("path" in file || file.onDisk) ? `${visible(file.folder.path)}/${file.name}` : "";

  const up = (from: string): void => {
    setExpanded(new Set([...expanded, from]));
    attempt(goUp());
  };
  const actions = (
    <>
      {root && root !== "/" && <Button icon={ArrowUp} label="Go up a folder" onClick={() => up(root)} />}
      <Button
        icon={FolderOpen}
        label="Open a folder"
        shortcut={keysOf("openFolder")}
        onClick={() => runCommand("openFolder")}
      />
      {isOpened && <Button icon={X} label="Close the folder" onClick={() => runCommand("closeFolder")} />}
    </>
  );
  return (
    <Pane title="Files" detail={root && visible(namesOf(root).at(-1) ?? root)} actions={actions}>
      {root ? (
        <FolderTree
          key={root}
          root={root}
          expanded={expanded}
          onToggle={toggle}
          currentId={namesFrom(visible(root), path)?.join("/")}
          generation={`${path} ${focusCount}`}
        />
      ) : (
        <p className="pane-hint">The open file’s folder appears here.</p>
      )}
    </Pane>
  );
}
