import { Lock, LockOpen } from "lucide-react";
import type { ReactNode } from "react";
import { colourOfPixel } from "../../../app/drawing/colour-maps.ts";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { textOn } from "../../../app/drawing/ticks.ts";
import type { Range } from "../../../app/drawing/value-axis.ts";
import { stackOf } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { useInspection } from "../inspection.ts";
import { HistogramChart } from "../statistics/histogram.tsx";
import { NumberField, SettingChoice } from "./controls.tsx";
import { aboutZero, axisFor, lockOf } from "./plan-scale.ts";
import { RangeBrush } from "./range-brush.tsx";
import { useColourSettings } from "./settings.ts";
import { useRangeScans } from "./use-colour-scale.ts";

const SCOPES = [
  ["slice", "Slice", "Follow the slice on show"],
  ["tensor", "Whole tensor", "One range for every slice"],
] as const;

const PERCENTS = [0, 0.1, 1, 5].map(
  (percent) =>
    [percent, percent ? `${percent}%` : "None", `From percentile ${percent} to ${100 - percent}`] as const,
);

export function RangeControls({
  tensor,
  scale,
}: {
  readonly tensor: Watched;
  readonly scale: ColourScale;
}): ReactNode {
  const [settings, change] = useColourSettings();
  const slicing = useInspection((state) => state.slicing);
  const isDifference = tensor.operand.minus !== undefined;
  const { source, sourceOperand, awaited } = useRangeScans(tensor, isDifference);
  const lock = lockOf(isDifference);
  const isLocked = settings[lock] !== undefined;
  const range = { low: scale.low, high: scale.high };
  const axis = source && axisFor(settings, source, isDifference);

  const type = (end: keyof Range, value: number): void => {
    if (scale.kind === "log" && value <= 0)
      throw new Error("A log scale needs ends above zero. Symlog takes any.");
    const typed = isDifference ? aboutZero({ low: value, high: value }) : { ...range, [end]: value };
    // Typing one end past the other moves both, so that the two can be typed in either order.
    change({ [lock]: typed.low <= typed.high ? typed : { low: value, high: value } });
  };

  return (
    <>
      {axis && sourceOperand && (
        <HistogramChart
          operand={sourceOperand}
          version={tensor.version}
          axis={axis}
          colourOf={(value) => colourOfPixel(scale.pixelOf(value))}
        >
          {(shown) => (
            <RangeBrush
              axis={shown}
              range={range}
              isSymmetric={isDifference}
              onChange={(to) => change({ [lock]: to })}
            />
          )}
        </HistogramChart>
      )}
      <div className="colour-setting">
        <span>Range</span>
        <NumberField label="Low" text={textOn(scale, scale.low)} onCommit={(value) => type("low", value)} />
        <NumberField
          label="High"
          text={textOn(scale, scale.high)}
          onCommit={(value) => type("high", value)}
        />
        <Button
          icon={isLocked ? Lock : LockOpen}
          label={isLocked ? "Unlock the range" : "Lock the range"}
          hint={isLocked ? "Let the range follow the values" : "Hold this range across slices and runs"}
          className={isLocked ? "accent" : ""}
          onClick={() => change({ [lock]: isLocked ? undefined : range })}
        />
      </div>
      {elementCount(stackOf(tensor.operand, slicing).shape) < elementCount(tensor.operand.shape) && (
        <SettingChoice
          label="From"
          options={SCOPES}
          value={isLocked ? undefined : settings.scope}
          onChange={(scope) => change({ scope, [lock]: undefined })}
        />
      )}
      <SettingChoice
        label="Clip"
        options={PERCENTS}
        value={isLocked ? undefined : settings.clippedPercent}
        onChange={(clippedPercent) => change({ clippedPercent, [lock]: undefined })}
      />
      <ScanProgress scan={awaited} label="Range" />
    </>
  );
}
