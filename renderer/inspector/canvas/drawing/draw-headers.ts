import { themeValue } from "../../../ui/theme.ts";
import type { Frame } from "../frame.ts";
import {
  HEADER_ADVANCE,
  HEADER_FONT_PIXELS,
  HEADER_PIXELS,
  headerCharacters,
  headerText,
  namesAlong,
  ticksAlong,
} from "../headers.ts";

const TICK_PIXELS = 3;

export function shortened(text: string, pixels: number): string {
  const mostCharacters = Math.floor(pixels / HEADER_ADVANCE);
  return text.length <= mostCharacters ? text : `${text.slice(0, Math.max(0, mostCharacters - 1))}…`;
}

export function drawRowHeaders(
  context: CanvasRenderingContext2D,
  { scene: { y }, labelling, origin }: Frame,
): void {
  context.textAlign = "right";
  for (const { place, middle } of ticksAlong(y, y.cell >= 14 ? y.cell : 32)) {
    if (middle < -2) continue;
    context.fillText(shortened(headerText(labelling, "row", place), origin.x - 12), -8, middle + 0.5);
    if (y.cell < 14) context.fillRect(-TICK_PIXELS - 1, Math.floor(middle), TICK_PIXELS, 1);
  }
}

export function drawColumnHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { scene, labelling, origin, cellFont } = frame;
  const { x } = scene;
  const isNamed = namesAlong(labelling, "column") !== undefined;
  const needed = (isNamed ? 4 : headerCharacters(labelling, "column", 0)) * HEADER_ADVANCE + 6;
  const isEach = x.cell >= needed;
  const spacing = isEach ? x.cell : needed + (isNamed ? 60 : 22);
  const baseline = HEADER_PIXELS / 2 - origin.y;
  const isFlushRight = isEach && cellFont !== undefined;
  context.textAlign = "left";
  for (const { place, middle } of ticksAlong(x, spacing)) {
    const text = shortened(headerText(labelling, "column", place), spacing - (isFlushRight ? 10 : 4));
    const width = text.length * HEADER_ADVANCE;
    const start = isFlushRight ? middle + x.cell / 2 - 7 - width : middle - width / 2;
    if (start < (isEach ? -4 : -origin.x) || (!isEach && start + width > x.viewport + 8)) continue;
    context.fillText(text, start, baseline);
    if (!isEach) context.fillRect(Math.floor(middle), baseline + 7, 1, TICK_PIXELS);
  }
}

/** Draws in CSS pixels from the corner of the cells. */
export function drawHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { style } = frame.scene.layout;
  context.font = `${HEADER_FONT_PIXELS}px ${themeValue("mono")}`;
  context.textBaseline = "middle";
  context.fillStyle = themeValue("faint");
  if (style.drawHeaders) return style.drawHeaders(context, frame);
  drawRowHeaders(context, frame);
  drawColumnHeaders(context, frame);
}
