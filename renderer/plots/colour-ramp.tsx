import type { ReactNode } from "react";
import { rampTicks } from "../../app/drawing/side-ticks.ts";
import type { Ramp } from "../../app/protocol/figure.ts";
import { tickText } from "../../app/text/numbers.ts";

export function ColourRamp({ ramp, height }: { readonly ramp: Ramp; readonly height: number }): ReactNode {
  const { colours, range } = ramp;
  return (
    <div
      className="plot-ramp"
      role="img"
      aria-label={`Colour bar: ${tickText(range.low)} to ${tickText(range.high)}`}
      style={{ height, background: `linear-gradient(to top, ${colours.join()})` }}
    >
      {rampTicks(range, height).map(({ text, fraction }) => (
        <span key={text} style={{ bottom: `${100 * fraction}%` }}>
          {text}
        </span>
      ))}
    </div>
  );
}
