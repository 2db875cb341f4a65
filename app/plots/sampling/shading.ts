// The colours of an image's elements, or of a scatter's dots.
import { colourOfPixel } from "../../drawing/colour-maps.ts";
import { type ColourScale, colourScale } from "../../drawing/colour-scale.ts";
import { mapNamed } from "../../drawing/named-maps.ts";
import type { Range } from "../../drawing/value-axis.ts";
import type { Ramp, Shading } from "../../protocol/figure.ts";
import type { Statistics } from "../../protocol/scans.ts";

const RAMP_LENGTH = 33;

export function rangeOf({ min, max }: Statistics): Range {
  return { low: Number(min?.value ?? 0), high: Number(max?.value ?? 1) };
}

export function limited({ vmin, vmax }: Shading, { low, high }: Range): Range {
  return { low: vmin ?? Math.min(low, vmax ?? low), high: vmax ?? Math.max(high, vmin ?? high) };
}

export function scaleFor(shading: Shading, statistics: Statistics): ColourScale {
  const range = limited(shading, rangeOf(statistics));
  const diverges = shading.cmap === "auto" && range.low < 0 && range.high > 0;
  return colourScale({
    ...range,
    ...(mapNamed(shading.cmap ?? "") ?? { map: diverges ? "blueRed" : "viridis", isReversed: false }),
    kind: "linear",
    linearWithin: undefined,
    reduction: "extreme",
    typical: statistics.mean ?? 0,
    isDark: false,
    isProvisional: false,
    outliers: {
      below: false,
      above: false,
      nan: false,
      nonPositive: false,
      positiveInfinity: false,
      negativeInfinity: false,
    },
  });
}

export function rampOf({ pixelOf, valueAt, low, high }: ColourScale): Ramp {
  const colours = Array.from({ length: RAMP_LENGTH }, (_, at) =>
    colourOfPixel(pixelOf(valueAt(at / (RAMP_LENGTH - 1)))),
  );
  return { colours, range: { low, high } };
}
