import { CircleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { visible } from "../../app/protocol/plain-text.ts";
import { DataView } from "../data-file/data-view.tsx";
import { FileFacts } from "../data-file/file-facts.tsx";
import { DiskBanner } from "../documents/disk-banner.tsx";
import { DropZone } from "../files/drop-zone.tsx";
import { Files } from "../files/files.tsx";
import { InspectorPanel } from "../inspector/inspector-panel.tsx";
import { LazyManual } from "../manual/lazy-manual.tsx";
import { NotebookView } from "../notebook/notebook-view.tsx";
import { Outline } from "../outline/outline.tsx";
import { Palette } from "../palette/palette.tsx";
import { activeDataTab, dismissProblem, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";
import { Variables } from "../variables/variables.tsx";
import { sidebarPanel, useIsSidebarHidden } from "./regions.ts";
import "./shell.css";
import { StatusBar } from "./status-bar.tsx";
import { TabStrip } from "./tab-strip.tsx";
import { Welcome } from "./welcome.tsx";

function Problems(): ReactNode {
  return useWindow(({ problems }) => problems).map((message) => (
    <div key={message} role="alert" className="banner danger">
      <CircleAlert size={14} aria-hidden />
      <p>{visible(message)}</p>
      <Button icon={X} label="Dismiss" onClick={() => dismissProblem(message)} />
    </div>
  ));
}

/** Every tab stays mounted, so that it keeps its scroll position and undo history. */
function Tabs(): ReactNode {
  const { tabs, dataTabs, activeId } = useWindow();
  return (
    <main className="tabs">
      <TabStrip />
      <Problems />
      <DiskBanner />
      {tabs.map((tab) => (
        <NotebookView key={tab.file.notebookId} tab={tab} active={tab.file.notebookId === activeId} />
      ))}
      {dataTabs.map((tab) => (
        <DataView key={tab.file.fileId} tab={tab} active={tab.file.fileId === activeId} />
      ))}
      {activeId === undefined && <Welcome />}
    </main>
  );
}

export function Shell(): ReactNode {
  const dataTab = useWindow(activeDataTab);
  const isSidebarHidden = useIsSidebarHidden();
  return (
    <div className="shell">
      <Group className="shell-columns">
        <Panel
          panelRef={sidebarPanel}
          onResize={({ inPixels }) => useIsSidebarHidden.setState(inPixels === 0)}
          defaultSize={236}
          minSize={160}
          maxSize="40%"
          collapsible
          groupResizeBehavior="preserve-pixel-size"
        >
          <Group orientation="vertical" className="sidebar" inert={isSidebarHidden}>
            <Panel defaultSize="30%" minSize={72}>
              <Files />
            </Panel>
            <Separator className="splitter" aria-label="Resize files and outline" />
            <Panel defaultSize="22%" minSize={35}>
              <Outline />
            </Panel>
            <Separator className="splitter" aria-label="Resize outline and variables" />
            <Panel minSize={72}>{dataTab ? <FileFacts tab={dataTab} /> : <Variables />}</Panel>
          </Group>
        </Panel>
        <Separator className="splitter" aria-label="Resize the sidebar" />
        {/* At least the sum of both inner panels' minimum widths, or the inspector could not be collapsed. */}
        <Panel minSize={684}>
          <Group className={dataTab && "without-inspector"} disabled={dataTab !== undefined}>
            <Panel minSize={360}>
              <Tabs />
            </Panel>
            <Separator className="splitter" aria-label="Resize the inspector" />
            <InspectorPanel />
          </Group>
        </Panel>
      </Group>
      <StatusBar />
      <DropZone />
      <LazyManual />
      <Palette />
    </div>
  );
}
