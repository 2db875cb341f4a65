import { NotebookText, Plus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { closeTab } from "../notebook/document-actions.ts";
import { isModified, type Tab } from "../notebook/tab.ts";
import { Button } from "./button.tsx";
import { runCommand, shortcutText } from "./commands.ts";
import { activateTab, attempt } from "./store.ts";
import "./tab-strip.css";

function TabLabel({ tab, active }: { readonly tab: Tab; readonly active: boolean }): ReactNode {
  const { notebookId, name, onDisk, folder } = tab.file;
  const modified = isModified(tab);
  const element = useRef<HTMLDivElement>(null);
  const close = (): void => attempt(closeTab(notebookId));

  useEffect(() => {
    const label = element.current!;
    if (!active) return;
    label.scrollIntoView({ inline: "nearest", block: "nearest" });
    if (label.parentElement!.contains(document.activeElement)) label.focus();
  }, [active]);

  return (
    <div
      ref={element}
      role="tab"
      className={`tab ${modified ? "modified" : ""}`}
      aria-label={modified ? `${name}, unsaved changes` : name}
      aria-selected={active}
      tabIndex={active ? 0 : -1}
      title={onDisk ? `${name} in ${folder.path}` : "Not saved yet"}
      onClick={() => activateTab(notebookId)}
      onAuxClick={({ button }) => button === 1 && close()}
    >
      {active && <title>{`${modified ? "• " : ""}${name} – Kindling`}</title>}
      <NotebookText size={14} aria-hidden />
      <span className="tab-name">{name}</span>
      <Button icon={X} label="Close tab" shortcut={shortcutText("closeTab")} onClick={close} />
    </div>
  );
}

function onKeyDown({ key }: KeyboardEvent): void {
  if (key === "ArrowRight") runCommand("nextTab");
  if (key === "ArrowLeft") runCommand("previousTab");
}

interface TabStripProps {
  readonly tabs: readonly Tab[];
  readonly activeId: number | undefined;
}

export function TabStrip({ tabs, activeId }: TabStripProps): ReactNode {
  return (
    <div className="tab-strip">
      <div role="tablist" aria-label="Notebooks" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <TabLabel key={tab.file.notebookId} tab={tab} active={tab.file.notebookId === activeId} />
        ))}
      </div>
      <Button
        icon={Plus}
        label="New notebook"
        shortcut={shortcutText("newNotebook")}
        onClick={() => runCommand("newNotebook")}
      />
    </div>
  );
}
