import type { MapName } from "../../../app/drawing/colour-maps.ts";
import type { Reduction } from "../../../app/drawing/colour-scale.ts";
import type { Range, ScaleKind } from "../../../app/drawing/value-axis.ts";
import { useInspection, useInspectionStore } from "../inspection.ts";

export interface ColourSettings {
  /** "automatic" diverges about zero when the range has both signs, and is sequential otherwise. */
  readonly map: MapName | "automatic";
  readonly isReversed: boolean;
  readonly kind: ScaleKind;
  /** The magnitude below which a symlog scale is straight. Undefined to follow the range. */
  readonly linearWithin: number | undefined;
  /** What an unlocked range is read from. */
  readonly scope: "slice" | "tensor";
  /** The percentage of finite elements that an unlocked range leaves out at each end. */
  readonly clippedPercent: number;
  /** A range that was typed, dragged or locked. It holds whatever the values do. */
  readonly lockedRange: Range | undefined;
  /** The same for A-B, whose values are of another size than A's and B's. */
  readonly lockedDifference: Range | undefined;
  readonly reduction: Reduction;
}

export const DEFAULT_COLOURS: ColourSettings = {
  map: "automatic",
  isReversed: false,
  kind: "linear",
  linearWithin: undefined,
  scope: "slice",
  clippedPercent: 0,
  lockedRange: undefined,
  lockedDifference: undefined,
  reduction: "extreme",
};

export function useColourSettings(): [ColourSettings, (change: Partial<ColourSettings>) => void] {
  const store = useInspectionStore();
  return [
    useInspection(({ colours }) => colours),
    (change) => store.setState(({ colours }) => ({ colours: { ...colours, ...change } })),
  ];
}
