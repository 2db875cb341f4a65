import { PanelRightOpen } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Panel, usePanelRef } from "react-resizable-panels";
import { activeTab, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";
import { Inspector, setMaximised } from "./inspector.tsx";

const RAIL_PIXELS = 36;
/** The width that the panels under the picture need. */
const LEAST_PIXELS = 320;

/** A narrow rail until there is something to inspect. */
export function InspectorPanel(): ReactNode {
  const panel = usePanelRef();
  const subject = useWindow((state) => activeTab(state)?.inspected);
  const [collapsed, setCollapsed] = useState(true);
  const openPercentage = useRef(50);

  const open = (): void => {
    if (panel.current!.isCollapsed()) panel.current!.resize(`${openPercentage.current}%`);
  };
  const close = (): void => {
    setMaximised(false);
    if (panel.current!.isCollapsed()) return;
    openPercentage.current = panel.current!.getSize().asPercentage;
    panel.current!.collapse();
  };
  const follow = useEffectEvent(() => (subject ? open() : collapsed || close()));
  useEffect(() => void follow(), [subject]);

  return (
    <Panel
      panelRef={panel}
      collapsible
      collapsedSize={RAIL_PIXELS}
      defaultSize={RAIL_PIXELS}
      minSize={LEAST_PIXELS}
      groupResizeBehavior={collapsed ? "preserve-pixel-size" : "preserve-relative-size"}
      onResize={({ inPixels }) => setCollapsed(inPixels < LEAST_PIXELS / 2)}
    >
      {collapsed ? (
        <section className="pane inspector-rail" aria-label="Inspector">
          <Button icon={PanelRightOpen} label="Show the inspector" text="inspector" onClick={open} />
        </section>
      ) : (
        <Inspector onHide={close} />
      )}
    </Panel>
  );
}
