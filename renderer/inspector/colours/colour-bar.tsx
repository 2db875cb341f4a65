import { type ReactNode, useCallback, useRef } from "react";
import { colourOfPixel, type Marks } from "../../../app/drawing/colour-maps.ts";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { textOn, ticksOf } from "../../../app/drawing/ticks.ts";
import { tickText } from "../../../app/text/numbers.ts";
import { themeValue } from "../../ui/theme.ts";
import { useDrawing } from "../../ui/use-drawing.ts";
import { type Size, useInnerSize } from "../../ui/use-inner-size.ts";
import { MARK_LABELS } from "../non-finite.ts";
import "./colours.css";

export const COLOUR_BAR_HEIGHT = 28;

const STRIP_TOP = 1;
const STRIP_HEIGHT = 10;
const LABEL_BASELINE = 25;
/** The arrowhead at an end that values lie beyond. */
const ARROW_WIDTH = 8;
const GAP = 10;
const PIXELS_PER_TICK = 70;

interface BarBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

export function marksPresent({ outliers }: ColourScale): (keyof Marks)[] {
  return (Object.keys(MARK_LABELS) as (keyof Marks)[]).filter((mark) => outliers[mark]);
}

export function endLabels(scale: ColourScale): [string, string] {
  const { low, high, outliers } = scale;
  return [
    `${outliers.below ? "≤ " : ""}${textOn(scale, low)}`,
    `${outliers.above ? "≥ " : ""}${textOn(scale, high)}`,
  ];
}

function colourAt(scale: ColourScale, fraction: number): string {
  return colourOfPixel(scale.pixelOf(scale.valueAt(fraction)));
}

/** Draws the swatches of NaN and its kind at the right end, and returns the width that remains. */
function drawLegend(context: CanvasRenderingContext2D, scale: ColourScale, width: number): number {
  let right = width;
  context.textAlign = "center";
  for (const mark of marksPresent(scale).reverse()) {
    const size = context.measureText(MARK_LABELS.nan).width;
    context.fillStyle = scale.map.marks[mark];
    context.beginPath();
    context.roundRect(right - size, STRIP_TOP, size, STRIP_HEIGHT, 2);
    context.fill();
    if (mark === "negativeInfinity") {
      context.fillStyle = scale.map.marks.loneNegativeInfinity;
      context.fillRect(Math.round(right - size / 2) - 2, STRIP_TOP + STRIP_HEIGHT / 2 - 2, 4, 4);
    }
    context.fillStyle = themeValue("muted");
    context.fillText(MARK_LABELS[mark], right - size / 2, LABEL_BASELINE);
    right -= size + 0.7 * GAP;
  }
  return right < width ? Math.floor(right - GAP) : width;
}

function drawStrip(context: CanvasRenderingContext2D, scale: ColourScale, width: number): [number, number] {
  const left = scale.outliers.below ? ARROW_WIDTH : 0;
  const right = scale.outliers.above ? width - ARROW_WIDTH : width;
  const [middle, bottom] = [STRIP_TOP + STRIP_HEIGHT / 2, STRIP_TOP + STRIP_HEIGHT];
  const gradient = context.createLinearGradient(left, 0, right, 0);
  for (let stop = 0; stop <= 64; stop++) gradient.addColorStop(stop / 64, colourAt(scale, stop / 64));
  context.beginPath();
  context.moveTo(0, middle);
  context.lineTo(left, STRIP_TOP);
  context.lineTo(right, STRIP_TOP);
  context.lineTo(width, middle);
  context.lineTo(right, bottom);
  context.lineTo(left, bottom);
  context.closePath();
  context.strokeStyle = themeValue("line-strong");
  context.stroke();
  context.fillStyle = gradient;
  context.fill();
  return [left, right];
}

function drawLabels(
  context: CanvasRenderingContext2D,
  scale: ColourScale,
  width: number,
  [left, right]: [number, number],
): void {
  const [low, high] = endLabels(scale);
  const write = (text: string, x: number, align: CanvasTextAlign, tone: string): number => {
    context.textAlign = align;
    context.fillStyle = themeValue(tone);
    context.fillText(text, x, LABEL_BASELINE, width / 2 - 2);
    return context.measureText(text).width;
  };
  if (scale.low === scale.high) return void write(low, width / 2, "center", "text");
  let taken = write(low, 0, "left", "text") + GAP;
  const limit = width - write(high, width, "right", "text") - GAP;
  if (scale.isProvisional) return void write("range of a part", (taken + limit) / 2, "center", "warning");
  for (const tick of ticksOf(scale, Math.max(3, width / PIXELS_PER_TICK))) {
    const x = Math.round(left + scale.fractionOf(tick) * (right - left));
    const half = context.measureText(tickText(tick)).width / 2;
    if (x - half < taken || x + half > limit) continue;
    write(tickText(tick), x, "center", "faint");
    context.fillRect(x, STRIP_TOP + STRIP_HEIGHT, 1, 3);
    taken = x + half + GAP;
  }
}

/** Draws a scale, its ticks and a legend of what has no place on it, in the present theme. */
export function drawColourBar(
  context: CanvasRenderingContext2D,
  scale: ColourScale,
  { x, y, width }: BarBox,
): void {
  context.save();
  context.translate(x, y);
  context.font = `10.5px ${themeValue("sans")}`;
  context.textBaseline = "alphabetic";
  context.lineWidth = 1;
  const stripWidth = drawLegend(context, scale, width);
  if (stripWidth > 4 * ARROW_WIDTH)
    drawLabels(context, scale, stripWidth, drawStrip(context, scale, stripWidth));
  context.restore();
}

function describe(scale: ColourScale): string {
  return [
    endLabels(scale).join(" to "),
    scale.kind,
    ...marksPresent(scale).map((mark) => MARK_LABELS[mark]),
    ...(scale.isProvisional ? ["range of a part"] : []),
  ].join(", ");
}

/** Without a scale it is blank but keeps its height, so that the picture above does not move. */
export function ColourBar({ scale }: { readonly scale: ColourScale | undefined }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const draw = useCallback(
    (context: CanvasRenderingContext2D, { width }: Size) => {
      if (scale) drawColourBar(context, scale, { x: 1, y: 0, width: width - 2 });
    },
    [scale],
  );
  useDrawing(canvas, useInnerSize(canvas), draw);
  return (
    <div className="colour-bar">
      <canvas
        ref={canvas}
        role="img"
        aria-label={`Colour bar${scale ? `: ${describe(scale)}` : ""}`}
        style={{ height: COLOUR_BAR_HEIGHT }}
      />
    </div>
  );
}
