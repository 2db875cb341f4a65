import { ChartLine, ChevronLeft, ChevronRight, Palette, SkipForward } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../app/protocol/series.ts";
import { countText } from "../../../app/text/numbers.ts";
import { hasUnsavedEdits } from "../../documents/save-data-file.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { Button, Toggle } from "../../ui/button.tsx";
import { capitalized } from "../file-notices.tsx";
import { updateSeries, useSeries } from "./series-store.ts";
import { moveBy, setFollowing, shownStep, showStep, stepName, stopsOf } from "./stepping.ts";

interface StepBarProps {
  readonly tab: DataTab;
  readonly run: Run;
  /** In a comparison, the letter of the tab's file. */
  readonly side?: string;
  /** The tab whose colours this bar can hold, if it is the one that offers that. */
  readonly coloursOf: number | undefined;
}

export function StepBar({ tab, run, side, coloursOf }: StepBarProps): ReactNode {
  const { fileId } = tab.file;
  const { askedId = run.wantedId, isPlotted = false } = useSeries(fileId);
  const { isRangeFree = false } = useSeries(coloursOf);
  const stops = stopsOf(run);
  const index = Math.max(
    stops.findIndex(({ stepId }) => stepId === askedId),
    0,
  );
  const [shown, wanted] = [shownStep(run, tab), stops[index]];
  const { unit, awaited } = run;

  const isHeld = hasUnsavedEdits(tab);

  const note = (): string => {
    if (isHeld) return "Save or discard edits to step";
    if (wanted.path !== shown?.path)
      return `${tab.status.phase === "failed" ? "Could not read" : "Reading"} ${stepName(run, wanted)}`;
    if (wanted.isGone) return "Deleted from the disk";
    const place = `${countText(index + 1)} of ${countText(stops.length)}`;
    return awaited ? `${place}, waiting for ${countText(awaited.number)}` : place;
  };
  return (
    <div role="toolbar" aria-label={side ? `Run ${side}` : "Run"} className="step-bar">
      {side && <b>{side}</b>}
      <output aria-label="On show" style={{ width: `${stepName(run, stops.at(-1)!).length + 1}ch` }}>
        {shown && capitalized(stepName(run, shown))}
      </output>
      <Button
        icon={ChevronLeft}
        label={`Previous ${unit}`}
        shortcut=","
        disabled={isHeld}
        onClick={() => moveBy(fileId, -1)}
      />
      <input
        type="range"
        aria-label={capitalized(unit)}
        aria-valuetext={stepName(run, wanted)}
        disabled={isHeld}
        max={stops.length - 1}
        value={index}
        onChange={({ target }) => showStep(fileId, stops[target.valueAsNumber].stepId)}
      />
      <Button
        icon={ChevronRight}
        label={`Next ${unit}`}
        shortcut="."
        disabled={isHeld}
        onClick={() => moveBy(fileId, 1)}
      />
      <span
        className="step-note"
        title={awaited && `${capitalized(stepName(run, awaited))}: ${awaited.reason}`}
      >
        {note()}
      </span>
      <Toggle
        icon={SkipForward}
        text="Follow"
        hint={`Go to the latest ${unit}, and on to each new one`}
        isOn={run.isFollowing}
        onChange={(isOn) => setFollowing(fileId, run, isOn)}
      />
      {coloursOf !== undefined && (
        <Toggle
          icon={Palette}
          text="Same colours"
          hint={`Keep the colour range from ${unit} to ${unit}`}
          isOn={!isRangeFree}
          onChange={(isOn) => updateSeries(coloursOf, { isRangeFree: !isOn })}
        />
      )}
      {!side && (
        <Toggle
          icon={ChartLine}
          text="Plot"
          hint={`Plot a statistic or the drift over the ${unit}s`}
          isOn={isPlotted}
          onChange={(isOn) => updateSeries(fileId, { isPlotted: isOn })}
        />
      )}
    </div>
  );
}
