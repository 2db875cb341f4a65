import { CircleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { visible } from "../../app/protocol/plain-text.ts";
import { DataView } from "../data-file/data-view.tsx";
import { FileFacts } from "../data-file/file-facts.tsx";
import { DiskBanner } from "../documents/disk-banner.tsx";
import { DropZone } from "../files/drop-zone.tsx";
import { Files } from "../files/files.tsx";
import { ShardBanner } from "../files/shard-banner.tsx";
import { InspectorPanel } from "../inspector/inspector-panel.tsx";
import { LazyManual } from "../manual/lazy-manual.tsx";
import { NotebookView } from "../notebook/notebook-view.tsx";
import { Outline, useSections } from "../outline/outline.tsx";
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
      <ShardBanner />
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

/** Files takes the outline's room where there is nothing to outline. */
function Sidebar(): ReactNode {
  const dataTab = useWindow(activeDataTab);
  const sections = useSections();
  return (
    <Group orientation="vertical" className="sidebar" inert={useIsSidebarHidden()}>
      <Panel id="files" minSize={72}>
        <Files />
      </Panel>
      <Separator className="splitter" aria-label="Resize files" />
      {sections.length > 0 && (
        <>
          <Panel id="outline" defaultSize="22%" minSize={35}>
            <Outline sections={sections} />
          </Panel>
          <Separator className="splitter" aria-label="Resize outline and variables" />
        </>
      )}
      <Panel id="variables" defaultSize="48%" minSize={72}>
        {dataTab ? <FileFacts tab={dataTab} /> : <Variables />}
      </Panel>
    </Group>
  );
}

export function Shell(): ReactNode {
  const dataTab = useWindow(activeDataTab);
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
          <Sidebar />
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
