import { NotebookPen } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { request } from "../state/bridge.ts";
import { Button } from "../ui/button.tsx";
import { attempt, findDataTab, useWindow } from "../state/store.ts";
import { CompareMenu } from "./comparison/compare-menu.tsx";
import { ComparisonView } from "./comparison/comparison-view.tsx";
import "./data-file.css";
import { codeOf, type DataTab, loneTensor } from "../state/data-tab.ts";
import { FileNotices, NotLoaded, Staleness } from "./file-notices.tsx";
import { MemberInspector } from "./member-inspector.tsx";
import { openInNotebook } from "./open-beside.ts";
import { CheckpointView } from "./tree/checkpoint-view.tsx";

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

/** Gives the keys to the table or the picture, unless they are in use on the tabs or in a menu. */
function takeKeys(view: HTMLElement): void {
  if (document.activeElement?.matches("[role=tab]:focus-visible, [role^=menu]")) return;
  const targets = view.querySelectorAll<HTMLElement>(".row-table, .picture [tabindex='0']");
  [...targets].find((target) => !target.closest("[hidden], [inert]"))?.focus({ preventScroll: true });
}

export const DataView = memo(function DataView({ tab, active }: DataViewProps): ReactNode {
  const { file, comparison } = tab;
  const other = useWindow((state) => findDataTab(comparison?.otherId, state));
  useFollowed(active ? file.fileId : undefined);
  useFollowed(other?.file.fileId);

  const element = useRef<HTMLDivElement>(null);
  const isReady = tab.loaded !== undefined && (!other || other.loaded !== undefined);
  const isComparing = other !== undefined;
  useEffect(() => {
    if (active && isReady) takeKeys(element.current!);
  }, [active, isReady, isComparing]);

  return (
    <div ref={element} role="tabpanel" aria-label={file.name} className="data-body" hidden={!active}>
      <div className="data-body" hidden={other !== undefined}>
        <div role="toolbar" aria-label="File" className="toolbar">
          <CompareMenu fileId={file.fileId} />
          <Button
            icon={NotebookPen}
            label="Open in a notebook"
            text="Open in a notebook"
            hint="Load this file in a new notebook, to compute on it"
            onClick={() => attempt(openInNotebook(codeOf(file, tab.loaded && loneTensor(tab.loaded))))}
          />
          <span className="spacer" />
          <Staleness tab={tab} />
        </div>
        <FileNotices tab={tab} named={false} />
        <Contents tab={tab} active={active && !other} />
      </div>
      {other && <ComparisonView key={other.file.fileId} own={tab} other={other} active={active} />}
    </div>
  );
});
