import { FileBox, type LucideIcon, NotebookText, Plus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { isModified } from "../notebook/tab.ts";
import { Button } from "./button.tsx";
import { runCommand, shortcutText } from "./commands.ts";
import { activateTab, attempt, findDataTab, findTab, tabIds, useWindow, type WindowState } from "./store.ts";
import { closeTab } from "./tab-actions.ts";
import "./tab-strip.css";

interface Label {
  readonly icon: LucideIcon;
  readonly name: string;
  readonly hint: string;
  readonly modified?: boolean;
}

function labelOf(tabId: number, state: WindowState): Label {
  const tab = findTab(tabId, state);
  if (!tab) {
    const { name, folder } = findDataTab(tabId, state)!.file;
    return { icon: FileBox, name, hint: `${name} in ${folder.path}` };
  }
  const { name, onDisk, folder } = tab.file;
  const hint = onDisk ? `${name} in ${folder.path}` : "Not saved yet";
  return { icon: NotebookText, name, hint, modified: isModified(tab) };
}

function TabLabel(props: Label & { readonly tabId: number; readonly active: boolean }): ReactNode {
  const { tabId, icon: Icon, name, hint, modified, active } = props;
  const element = useRef<HTMLDivElement>(null);
  const close = (): void => attempt(closeTab(tabId));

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
      title={hint}
      onClick={() => activateTab(tabId)}
      onAuxClick={({ button }) => button === 1 && close()}
    >
      {active && <title>{`${modified ? "• " : ""}${name} – Kindling`}</title>}
      <Icon size={14} aria-hidden />
      <span className="tab-name">{name}</span>
      <Button icon={X} label="Close tab" shortcut={shortcutText("closeTab")} onClick={close} />
    </div>
  );
}

function onKeyDown({ key }: KeyboardEvent): void {
  if (key === "ArrowRight") runCommand("nextTab");
  if (key === "ArrowLeft") runCommand("previousTab");
}

export function TabStrip(): ReactNode {
  const state = useWindow();
  return (
    <div className="tab-strip">
      <div role="tablist" aria-label="Open files" onKeyDown={onKeyDown}>
        {tabIds(state).map((tabId) => (
          <TabLabel key={tabId} tabId={tabId} active={tabId === state.activeId} {...labelOf(tabId, state)} />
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
