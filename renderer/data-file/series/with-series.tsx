import { type KeyboardEvent, lazy, type ReactNode, Suspense, useState } from "react";
import { HeldRangeContext } from "../../inspector/colours/held-range.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { plainKey } from "../../ui/keys.ts";
import { CrowdedContext } from "../table/crowded.ts";
import { useSeries } from "./series-store.ts";
import "./series.css";
import { StepBar } from "./step-bar.tsx";
import { moveBy } from "./stepping.ts";

const SeriesPlot = lazy(async () => ({ default: (await import("./series-plot.tsx")).SeriesPlot }));

/** A window this high has room for the tree, the inspector and the plot, one above another. */
const ROOMY_PIXELS = 900;
const MOVES: Partial<Record<string, number>> = { ",": -1, ".": 1 };

interface WithSeriesProps {
  readonly tab: DataTab;
  /** What it is being compared with. */
  readonly other: DataTab | undefined;
  readonly active: boolean;
  readonly children: ReactNode;
}

/** Puts a bar under a tab's contents for each of its files that is a step of a run. */
export function WithSeries({ tab, other, active, children }: WithSeriesProps): ReactNode {
  const { fileId } = tab.file;
  const { run, isPlotted, isRangeFree } = useSeries(fileId);
  const [ownSide, otherSide] = tab.comparison?.swapped ? "BA" : "AB";
  const bars = [
    { tab, run, side: other && ownSide },
    { tab: other, run: useSeries(other?.file.fileId).run, side: otherSide },
  ].flatMap(({ tab, run, side }) => (tab && run ? { tab, run, side } : []));

  const paths = [tab.file.path, other?.file.path].join("\0");
  const [first, setFirst] = useState({ paths, otherId: other?.file.fileId, hasStepped: false });
  if (first.paths !== paths) {
    const otherId = other?.file.fileId;
    setFirst({ paths, otherId, hasStepped: first.hasStepped || otherId === first.otherId });
  }

  const hasPlot = isPlotted && bars.length > 0 && !other;
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[plainKey(event)];
    if (!move || bars.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    moveBy(bars[0].tab.file.fileId, move);
  };
  return (
    <div className={`data-body ${first.hasStepped ? "stepped" : ""}`} onKeyDown={onKeyDown}>
      <HeldRangeContext value={isRangeFree ? undefined : paths}>
        <CrowdedContext value={!!hasPlot && innerHeight < ROOMY_PIXELS}>{children}</CrowdedContext>
      </HeldRangeContext>
      {hasPlot && run && tab.loaded && (
        <Suspense>
          <SeriesPlot tab={tab} loaded={tab.loaded} run={run} active={active} />
        </Suspense>
      )}
      {bars.map((bar, index) => (
        <StepBar key={bar.tab.file.fileId} {...bar} coloursOf={index === 0 ? fileId : undefined} />
      ))}
    </div>
  );
}
