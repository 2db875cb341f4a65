import type { ReactNode } from "react";
import { create } from "zustand";
import { ColourPanel } from "./colours/colour-panel.tsx";
import { MemoryPanel, type Sharer } from "./memory/memory-panel.tsx";
import { StatisticsPanel } from "./statistics/statistics-panel.tsx";
import type { PictureProps } from "./views/view.ts";

const PANELS = ["Statistics", "Colours", "Memory"] as const;
type PanelName = (typeof PANELS)[number];

/** One choice for the window, so that going from tensor to tensor keeps the same panel in view. */
const usePanel = create<{ open: PanelName | undefined }>(() => ({ open: "Statistics" }));

export function areStatisticsShown(): boolean {
  return usePanel.getState().open === "Statistics";
}

export function SidePanels({
  tensor,
  scale,
  sharing,
  caption,
}: PictureProps & { readonly sharing?: readonly Sharer[]; readonly caption?: string }): ReactNode {
  const open = usePanel((state) => state.open);
  return (
    <aside className={`side-panels ${open ? "open" : ""}`}>
      <div className="side-tabs">
        {PANELS.map((name) => (
          <button
            key={name}
            type="button"
            aria-expanded={name === open}
            title={name === open ? "Hide this panel" : undefined}
            onClick={() => usePanel.setState({ open: name === open ? undefined : name })}
          >
            {name}
          </button>
        ))}
        {open && caption && <code title="The picture last used">{caption}</code>}
      </div>
      {open && (
        <section className="side-panel" aria-label={open}>
          {open === "Statistics" && <StatisticsPanel tensor={tensor} />}
          {open === "Colours" && <ColourPanel tensor={tensor} scale={scale} />}
          {open === "Memory" && <MemoryPanel tensor={tensor} sharing={sharing ?? []} />}
        </section>
      )}
    </aside>
  );
}
