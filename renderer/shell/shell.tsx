import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Files } from "../files/files.tsx";
import { InspectorPanel } from "../inspector/inspector-panel.tsx";
import { NotebookView } from "../notebook/notebook-view.tsx";
import { Variables } from "../variables/variables.tsx";
import { Problems } from "./problems.tsx";
import "./shell.css";
import { StatusBar } from "./status-bar.tsx";
import { useWindow } from "./store.ts";
import { TabStrip } from "./tab-strip.tsx";
import { Welcome } from "./welcome.tsx";

/** Every tab stays mounted, so that it keeps its scroll position and undo history. */
function Notebooks(): ReactNode {
  const { tabs, activeId } = useWindow();
  return (
    <main className="notebooks">
      <TabStrip tabs={tabs} activeId={activeId} />
      <Problems />
      {tabs.map((tab) => (
        <NotebookView key={tab.file.notebookId} tab={tab} active={tab.file.notebookId === activeId} />
      ))}
      {tabs.length === 0 && <Welcome />}
    </main>
  );
}

export function Shell(): ReactNode {
  return (
    <div className="shell">
      <Group className="shell-columns">
        <Panel
          defaultSize={236}
          minSize={160}
          maxSize="40%"
          collapsible
          groupResizeBehavior="preserve-pixel-size"
        >
          <Group orientation="vertical">
            <Panel defaultSize="42%" minSize={72}>
              <Files />
            </Panel>
            <Separator className="splitter" aria-label="Resize files and variables" />
            <Panel minSize={72}>
              <Variables />
            </Panel>
          </Group>
        </Panel>
        <Separator className="splitter" aria-label="Resize the sidebar" />
        <Panel minSize={380}>
          <Notebooks />
        </Panel>
        <Separator className="splitter" aria-label="Resize the inspector" />
        <InspectorPanel />
      </Group>
      <StatusBar />
    </div>
  );
}
