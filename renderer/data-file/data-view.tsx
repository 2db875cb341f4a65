import * as Menu from "@radix-ui/react-dropdown-menu";
import { GitCompareArrows, NotebookPen } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { isFolder } from "../../app/protocol/folder-files.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { request } from "../state/bridge.ts";
import { type DataTab, loneTensor } from "../state/data-tab.ts";
import { attempt, findDataTab, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";
import { ComparisonView } from "./comparison/comparison-view.tsx";
import { compareWithChosen, setComparison } from "./data-actions.ts";
import "./data-file.css";
import { FileNotices, NotLoaded, ReloadNotice } from "./file-notices.tsx";
import { MemberInspector } from "./member-inspector.tsx";
import { openCodeInNotebook, openInNotebook } from "./open-in-notebook.ts";
import { EditControls, EditsBanner } from "./patching/edit-controls.tsx";
import { useTableTab } from "./rows/table-tab.tsx";
import { WithSeries } from "./series/with-series.tsx";
import { CheckpointView } from "./tree/checkpoint-view.tsx";

const LABEL = "Compare with…";

/** Offers the other open data files. With none, a file's tab goes straight to the dialog. */
function CompareMenu({ fileId }: { readonly fileId: number }): ReactNode {
  const others = useWindow(({ dataTabs }) => dataTabs).filter(({ file }) => file.fileId !== fileId);
  const choose = (): void => attempt(compareWithChosen(fileId));
  const isOfFolder = useWindow((state) => {
    const loaded = findDataTab(fileId, state)?.loaded;
    return !!loaded && isFolder(loaded);
  });
  if (others.length === 0 && !isOfFolder)
    return <Button icon={GitCompareArrows} label={LABEL} text={LABEL} onClick={choose} />;

  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button">
        <GitCompareArrows size={14} aria-hidden />
        {LABEL}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="action-menu" align="start" sideOffset={4}>
          {others.map(({ file }) => (
            <Menu.Item
              key={file.fileId}
              title={visible(file.path)}
              onSelect={() => setComparison(fileId, { otherId: file.fileId, swapped: false })}
            >
              {file.name} <span className="row-detail">{file.folder.name}</span>
            </Menu.Item>
          ))}
          {others.length > 0 && <Menu.Separator />}
          <Menu.Item onSelect={choose}>Another file…</Menu.Item>
          <Menu.Item onSelect={() => attempt(compareWithChosen(fileId, "compareFolder"))}>
            A folder…
          </Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

interface DataViewProps {
  readonly tab: DataTab;
  readonly active: boolean;
}

function Contents({ tab, active }: DataViewProps): ReactNode {
  const { file, loaded } = tab;
  if (!loaded) return <NotLoaded tab={tab} />;
  const tensor = loneTensor(loaded);
  if (!tensor) return <CheckpointView file={file} members={loaded.members} active={active} />;
  return (
    active && (
      <section className="data-body" aria-label="Inspector">
        <MemberInspector file={file} member={tensor} />
      </section>
    )
  );
}

/** A file is first read when it is first needed, so that a start with many tabs reads just one. */
function useFollowed(fileId: number | undefined): void {
  useEffect(() => {
    if (fileId !== undefined && !findDataTab(fileId)?.loaded) attempt(request("file/follow", { fileId }));
  }, [fileId]);
}

/** Focuses the table or the picture, unless the keyboard is in use on the tab strip or in a menu. */
function takeKeys(view: HTMLElement): void {
  if (document.activeElement?.matches("[role=tab]:focus-visible, [role^=menu]")) return;
  const targets = view.querySelectorAll<HTMLElement>(
    ".row-table, .map-grid, .rows, [data-active=true] .picture [tabindex='0']",
  );
  [...targets].find((target) => !target.closest("[hidden], [inert]"))?.focus({ preventScroll: true });
}

export const DataView = memo(function DataView({ tab, active }: DataViewProps): ReactNode {
  const { file, comparison } = tab;
  const other = useWindow((state) => findDataTab(comparison?.otherId, state));
  useFollowed(active ? file.fileId : undefined);
  useFollowed(other?.file.fileId);

  const table = useTableTab(tab, active && !other);
  const element = useRef<HTMLDivElement>(null);
  const isReady = tab.loaded !== undefined && (!other || other.loaded !== undefined);
  const isComparing = other !== undefined;
  useEffect(() => {
    if (active && isReady) takeKeys(element.current!);
  }, [active, isReady, isComparing]);

  return (
    <div ref={element} role="tabpanel" aria-label={file.name} className="data-body" hidden={!active}>
      <WithSeries {...{ tab, other, active }}>
        <div className="data-body" hidden={other !== undefined}>
          <div role="toolbar" aria-label="File" className="toolbar">
            {table?.controls}
            <CompareMenu fileId={file.fileId} />
            <Button
              icon={NotebookPen}
              label="Open in a notebook"
              text="Open in a notebook"
              hint="Load this file in a new notebook, to compute on it"
              onClick={() => attempt(table?.code ? openCodeInNotebook(table.code) : openInNotebook(file))}
            />
            <span className="spacer" />
            <ReloadNotice tab={tab} />
            <EditControls tab={tab} />
          </div>
          <EditsBanner tab={tab} />
          <div className="beside-options">
            {table?.body}
            <div className="data-body" hidden={!!table?.body}>
              {!table?.body && <FileNotices tab={tab} named={false} />}
              {!(table?.body && !tab.loaded) && (
                <Contents tab={tab} active={active && !other && !table?.body} />
              )}
            </div>
            {table?.panel}
          </div>
        </div>
        {other && <ComparisonView key={other.file.fileId} own={tab} other={other} active={active} />}
      </WithSeries>
    </div>
  );
});
