import { ChevronDown, FileBox, LoaderCircle, NotebookText, Plus, X } from "lucide-react";
import { type DragEvent, type KeyboardEvent, memo, type ReactNode, useEffect, useRef, useState } from "react";
import { keysOf } from "../../app/protocol/commands.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { hasUnsavedEdits } from "../documents/save-data-file.ts";
import { keepTab } from "../documents/preview.ts";
import { runCommand } from "../state/commands.ts";
import {
  activateTab,
  attempt,
  findDataTab,
  findTab,
  tabIds,
  useWindow,
  type WindowState,
} from "../state/store.ts";
import { isModified, kernelState } from "../state/tab.ts";
import { Button } from "../ui/button.tsx";
import { closeTab, moveTab } from "../files/tab-actions.ts";
import "./tab-strip.css";

interface TabLabel {
  readonly tabId: number;
  readonly kind: "notebook" | "busy" | "data";
  readonly name: string;
  /** Undefined for a notebook that has no file. */
  readonly folder: string | undefined;
  /** As much of the folder's end as tells it from another tab of the same name. */
  readonly place?: string;
  readonly modified?: boolean;
}

function labelOf(tabId: number, state: WindowState): TabLabel {
  const tab = findTab(tabId, state);
  const { name, folder } = (tab ?? findDataTab(tabId, state))!.file;
  if (!tab)
    return {
      tabId,
      kind: "data",
      name,
      folder: visible(folder.path),
      modified: hasUnsavedEdits(findDataTab(tabId, state)!),
    };
  const kind = ["busy", "unstoppable"].includes(kernelState(tab)) ? "busy" : "notebook";
  return {
    tabId,
    kind,
    name,
    folder: tab.file.onDisk ? visible(folder.path) : undefined,
    modified: isModified(tab),
  };
}

function distinctEnd(folder: string, others: readonly string[]): string {
  const names = folder.split("/");
  const ends = names.map((_name, index) => names.slice(-index - 1).join("/"));
  return ends.find((end) => !others.some((other) => other.endsWith(`/${end}`))) ?? folder;
}

function tabLabels(state: WindowState): TabLabel[] {
  const labels = tabIds(state).map((tabId) => labelOf(tabId, state));
  return labels.map((label) => {
    const namesakes = labels.filter((other) => other !== label && other.name === label.name);
    if (namesakes.length === 0 || label.folder === undefined) return label;
    return {
      ...label,
      place: distinctEnd(
        label.folder,
        namesakes.flatMap(({ folder }) => folder ?? []),
      ),
    };
  });
}

const ICONS = { notebook: NotebookText, busy: LoaderCircle, data: FileBox };

/** A type of its own, so that dropping a tab on an editor inserts no text. */
const DRAG_TYPE = "application/x-kindling-tab";

const TabButton = memo(function TabButton(props: TabLabel & { readonly active: boolean }): ReactNode {
  const { tabId, kind, name, folder, place, modified, active } = props;
  const Icon = ICONS[kind];
  const element = useRef<HTMLDivElement>(null);
  const [dropSide, setDropSide] = useState<"before" | "after">();
  const index = useWindow((state) => tabIds(state).indexOf(tabId));
  const isPreview = useWindow(({ previewId }) => previewId === tabId);
  const close = (): void => attempt(closeTab(tabId));

  useEffect(() => {
    const label = element.current!;
    if (!active) return;
    if (label.parentElement!.contains(document.activeElement)) label.focus();
    // An observer reports once as it starts, and then whenever a pane or the window narrows the strip.
    const observer = new ResizeObserver(() => label.scrollIntoView({ inline: "nearest", block: "nearest" }));
    for (const each of [label, label.parentElement!]) observer.observe(each);
    return () => observer.disconnect();
  }, [active, index]);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const isAfter = event.clientX > left + width / 2;
    setDropSide(event.type === "dragover" ? (isAfter ? "after" : "before") : undefined);
    if (event.type !== "drop") return;
    const draggedId = Number(event.dataTransfer.getData(DRAG_TYPE));
    keepTab(draggedId);
    moveTab(
      draggedId,
      index + Number(isAfter) - Number(tabIds().indexOf(draggedId) < index + Number(isAfter)),
    );
  };

  return (
    <div
      ref={element}
      role="tab"
      className={`tab ${modified ? "modified" : ""} ${isPreview ? "preview" : ""}`}
      aria-label={`${name}${place ? ` in ${place}` : ""}${modified ? ", unsaved changes" : ""}`}
      aria-description={kind === "busy" ? "Running" : isPreview ? "Preview" : undefined}
      aria-selected={active}
      data-kind={kind}
      data-drop={dropSide}
      tabIndex={active ? 0 : -1}
      title={folder === undefined ? "Not saved yet" : `${name} in ${folder}`}
      draggable
      onClick={() => activateTab(tabId)}
      onDoubleClick={() => keepTab(tabId)}
      // The middle button would start scrolling, and on Linux paste into the editor that gets the focus.
      onMouseDown={(event) => event.button === 1 && event.preventDefault()}
      onMouseUp={(event) => event.button === 1 && event.preventDefault()}
      onAuxClick={({ button }) => button === 1 && close()}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAG_TYPE, String(tabId))}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {active && <title>{`${modified ? "• " : ""}${name} – Kindling`}</title>}
      <Icon size={14} aria-hidden />
      <span className="tab-name">{name}</span>
      {place && (
        <span className="tab-place">
          <bdi>{place}</bdi>
        </span>
      )}
      <Button icon={X} label="Close tab" shortcut={keysOf("closeTab")} onClick={close} />
    </div>
  );
});

function onKeyDown({ key }: KeyboardEvent): void {
  if (key === "ArrowRight") runCommand("nextTab");
  if (key === "ArrowLeft") runCommand("previousTab");
  if (key === "Home" || key === "End") activateTab(tabIds().at(key === "Home" ? 0 : -1)!);
}

export function TabStrip(): ReactNode {
  const state = useWindow();
  const labels = tabLabels(state);
  return (
    <div className="tab-strip">
      <div
        role="tablist"
        aria-label="Open files"
        onKeyDown={onKeyDown}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY })}
      >
        {labels.map((label) => (
          <TabButton key={label.tabId} active={label.tabId === state.activeId} {...label} />
        ))}
      </div>
      <Button
        icon={Plus}
        label="New notebook"
        shortcut={keysOf("newNotebook")}
        onClick={() => runCommand("newNotebook")}
      />
      <span className="spacer" />
      {labels.length > 1 && (
        <Button
          icon={ChevronDown}
          label="Go to a tab"
          shortcut={keysOf("showTabs")}
          onClick={() => runCommand("showTabs")}
        />
      )}
    </div>
  );
}
