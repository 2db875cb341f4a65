import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import { COLOUR_MAPS, colourOfPixel, lookupTable, type MapName } from "../../../app/drawing/colour-maps.ts";
import { tickText } from "../../../app/text/numbers.ts";
import { Button } from "../../ui/button.tsx";
import { useIsDark } from "../../ui/theme.ts";
import type { PictureProps } from "../views/view.ts";
import "./colours.css";
import { NumberField, SettingChoice } from "./controls.tsx";
import { RangeControls } from "./range-controls.tsx";
import { useColourSettings } from "./settings.ts";

const KINDS = [
  ["linear", "Linear"],
  ["log", "Log", "For values above zero"],
  ["symlog", "Symlog", "Logarithmic on both sides of zero, and straight near it"],
] as const;

const REDUCTIONS = [
  ["extreme", "Extreme", "A pixel shows the element that stands out most, so no spike is lost"],
  ["max", "Max", "A pixel shows its greatest element"],
  ["min", "Min", "A pixel shows its least element"],
  ["mean", "Mean", "A pixel shows the mean of its elements"],
] as const;

function MapPicker(): ReactNode {
  const [{ map, isReversed }, change] = useColourSettings();
  const isDark = useIsDark();
  const gradient = (name: MapName): string => {
    const stops = lookupTable(COLOUR_MAPS[name], isDark).filter((_, entry) => entry % 64 === 0);
    return `linear-gradient(to ${isReversed ? "left" : "right"}, ${Array.from(stops, colourOfPixel).join()})`;
  };
  return (
    <div className="colour-setting" role="group" aria-label="Map">
      <span>Map</span>
      <div className="colour-maps">
        <button
          type="button"
          title="Diverging about zero for values of both signs, and sequential otherwise"
          aria-pressed={map === "automatic"}
          onClick={() => change({ map: "automatic" })}
        >
          Auto
        </button>
        {(Object.keys(COLOUR_MAPS) as MapName[]).map((name) => (
          <button
            key={name}
            type="button"
            title={COLOUR_MAPS[name].label}
            aria-pressed={map === name}
            style={{ background: gradient(name) }}
            onClick={() => change({ map: name })}
          />
        ))}
      </div>
      <Button
        icon={ArrowLeftRight}
        label={isReversed ? "Restore the map’s direction" : "Reverse the map"}
        className={isReversed ? "accent" : ""}
        onClick={() => change({ isReversed: !isReversed })}
      />
    </div>
  );
}

export function ColourPanel({ tensor, scale }: PictureProps): ReactNode {
  const [{ kind, reduction }, change] = useColourSettings();
  const setLinearWithin = (linearWithin: number): void => {
    if (linearWithin <= 0) throw new Error("It must be above zero.");
    change({ linearWithin });
  };
  return (
    <div className="colour-panel panel-columns">
      <div>
        <MapPicker />
        <SettingChoice
          label="Scale"
          options={KINDS}
          value={kind}
          onChange={(to) => change({ kind: to, linearWithin: undefined })}
        />
        {scale?.kind === "log" && scale.outliers.nonPositive && (
          <p className="hint">Zero and below have no logarithm, so they have a colour of their own.</p>
        )}
        {scale?.kind === "symlog" && (
          <div className="colour-setting">
            <span />
            <span className="hint">Linear within ±</span>
            <NumberField
              label="Linear within"
              text={tickText(scale.linearWithin)}
              onCommit={setLinearWithin}
            />
          </div>
        )}
        <SettingChoice
          label="Pixel"
          options={REDUCTIONS}
          value={reduction}
          onChange={(to) => change({ reduction: to })}
        />
      </div>
      <div>{scale && <RangeControls tensor={tensor} scale={scale} />}</div>
    </div>
  );
}
