import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { type Area, leftOf, Ruler, topOf } from "../../../app/drawing/ruler.ts";
import type { Spectrum } from "../../../app/protocol/spectrum.ts";
import { briefText, countText, tickText } from "../../../app/text/numbers.ts";
import { clamp } from "../../ui/clamp.ts";
import { themeValue } from "../../ui/theme.ts";
import { useDrawing } from "../../ui/use-drawing.ts";
import { type Size, useInnerSize } from "../../ui/use-inner-size.ts";
import type { Ranks } from "./ranks.ts";

const MARGIN = { left: 38, right: 6, top: 10, bottom: 15 };
/** Later values lie too close on the axis for dots. */
const MOST_DOTS = 64;
const SHARE_IN_RANGE = 0.85;

/** Both axes are logarithmic, so that the first 8 of 4,096 values have a quarter of the width. */
function areaOf({ values, shape }: Spectrum, floor: number, { width, height }: Size): Area {
  // The last values of a square matrix plunge, and would squash all the rest. They run into the axis instead.
  const last = values.length > MOST_DOTS ? Math.floor(SHARE_IN_RANGE * values.length) : values.length - 1;
  const low = Math.max(values[last], floor);
  return {
    x: new Ruler({ low: 0.9, high: Math.min(...shape) }, "log"),
    y: new Ruler(
      { low: Math.max(low / 1.5, Number.MIN_VALUE), high: Math.min(1.5 * values[0], Number.MAX_VALUE) },
      "log",
    ),
    width: width - MARGIN.left - MARGIN.right,
    height: height - MARGIN.top - MARGIN.bottom,
  };
}

function drawAxes(context: CanvasRenderingContext2D, area: Area): void {
  const { x, y, width, height } = area;
  context.font = `10px ${themeValue("sans")}`;
  context.textAlign = "right";
  for (const { fraction, text } of y.ticks(height / 22)) {
    const top = Math.round((1 - fraction) * height);
    context.fillStyle = themeValue("line");
    context.fillRect(0, top, width, 1);
    context.fillStyle = themeValue("faint");
    context.fillText(text, -4, top + 4, MARGIN.left - 4);
  }
  context.textAlign = "center";
  for (let tick = 1; tick <= x.range.high; tick *= x.range.high < 10 ? 2 : 10)
    context.fillText(tickText(tick), Math.min(leftOf(area, tick), width - 8), height + 13);
  context.fillStyle = themeValue("line-strong");
  context.fillRect(0, height, width, 1);
}

interface SpectrumPlotProps {
  readonly spectrum: Spectrum;
  readonly ranks: Ranks;
  /** How many values are drawn as standing out. */
  readonly leading: number;
}

/** Final values are filled, and lower bounds hollow. The pointer or the arrow keys read one out. */
export function SpectrumPlot({ spectrum, ranks: { floor }, leading }: SpectrumPlotProps): ReactNode {
  const { values, finalCount } = spectrum;
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useInnerSize(canvas);
  const area = useMemo(() => size && areaOf(spectrum, floor, size), [spectrum, floor, size]);
  const [chosen, setChosen] = useState(0);
  const at = Math.min(chosen, values.length - 1);

  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      if (!area) return;
      context.translate(MARGIN.left, MARGIN.top);
      drawAxes(context, area);
      const point = (place: number): [number, number] => [
        leftOf(area, place + 1),
        Math.min(topOf(area, Math.max(values[place], floor)), area.height),
      ];
      context.fillRect(Math.round(point(at)[0]), 0, 1, area.height);
      context.strokeStyle = themeValue("cool");
      context.beginPath();
      for (let place = 0; place < finalCount; place++) context.lineTo(...point(place));
      context.stroke();
      for (let place = Math.min(values.length, Math.max(MOST_DOTS, leading)) - 1; place >= 0; place--) {
        context.strokeStyle = themeValue(place < leading ? "accent" : "cool");
        context.fillStyle = place < finalCount ? context.strokeStyle : themeValue("page");
        context.beginPath();
        context.arc(...point(place), place < 16 || place >= finalCount ? 2 : 1, 0, 2 * Math.PI);
        context.fill();
        context.stroke();
      }
    },
    [area, values, finalCount, floor, leading, at],
  );
  useDrawing(canvas, size, draw);

  const choose = (place: number): void => setChosen(clamp(place, 0, values.length - 1));
  const onKeyDown = (event: KeyboardEvent): void => {
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -100,
      PageDown: 100,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    choose(at + move);
  };
  const relation = at < finalCount ? "=" : "≥";
  return (
    <figure className="spectrum-plot">
      <canvas
        ref={canvas}
        role="slider"
        tabIndex={0}
        aria-label="Singular value"
        aria-valuemin={1}
        aria-valuemax={values.length}
        aria-valuenow={at + 1}
        aria-valuetext={`σ${at + 1} ${relation} ${values[at]}`}
        title={String(values[at])}
        onKeyDown={onKeyDown}
        onMouseMove={({ nativeEvent }) =>
          area && choose(Math.round(area.x.valueAt((nativeEvent.offsetX - MARGIN.left) / area.width)) - 1)
        }
      />
      <figcaption>
        σ<sub>{countText(at + 1)}</sub> {relation} {briefText(values[at])}
      </figcaption>
    </figure>
  );
}
