import type { ReactNode } from "react";
import { AttributesPanel, hasAttributes } from "./attributes/attributes-panel.tsx";
import { ColourPanel } from "./colours/colour-panel.tsx";
import { useInspection } from "./inspection.ts";
import { MatrixPanel } from "./matrix/matrix-panel.tsx";
import { isMatrix } from "./matrix/slice.ts";
import { MemoryPanel, type Sharer } from "./memory/memory-panel.tsx";
import { type PanelName, PANELS, useOpenPanel } from "./open-panel.ts";
import { StatisticsPanel } from "./statistics/statistics-panel.tsx";
import type { PictureProps } from "./views/view.ts";

export function areStatisticsShown(): boolean {
  return useOpenPanel.getState().open === "Statistics";
}

export function SidePanels({
  tensor,
  scale,
  sharing,
  caption,
}: PictureProps & { readonly sharing?: readonly Sharer[]; readonly caption?: string }): ReactNode {
  const hasMatrix = useInspection(({ slicing }) => isMatrix(slicing));
  const offered: Record<PanelName, boolean> = {
    Statistics: true,
    Matrix: hasMatrix,
    Colours: true,
    Attributes: hasAttributes(tensor),
    Memory: true,
  };
  // The choice stays for the next tensor that has that panel.
  const open = useOpenPanel((state) => (state.open && !offered[state.open] ? "Statistics" : state.open));
  return (
    <aside className={`side-panels ${open ? "open" : ""}`}>
      <div className="side-tabs">
        {PANELS.filter((name) => offered[name]).map((name) => (
          <button
            key={name}
            type="button"
            aria-expanded={name === open}
            title={name === open ? "Hide this panel" : undefined}
            onClick={() => useOpenPanel.setState({ open: name === open ? undefined : name })}
          >
            {name}
          </button>
        ))}
        {open && caption && <code title="The picture last used">{caption}</code>}
      </div>
      {open && (
        <section className="side-panel" aria-label={open}>
          {open === "Statistics" && <StatisticsPanel tensor={tensor} />}
          {open === "Matrix" && <MatrixPanel tensor={tensor} />}
          {open === "Colours" && <ColourPanel tensor={tensor} scale={scale} />}
          {open === "Attributes" && <AttributesPanel tensor={tensor} />}
          {open === "Memory" && <MemoryPanel tensor={tensor} sharing={sharing ?? []} />}
        </section>
      )}
    </aside>
  );
}
