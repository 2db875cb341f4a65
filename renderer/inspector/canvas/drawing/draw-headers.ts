import { themeValue } from "../../../ui/theme.ts";
import type { Frame } from "../frame.ts";
import { lengthOf, type Track } from "../geometry/track.ts";
import {
  CLOSEST_NAME_PIXELS,
  hasNames,
  HEADER_ADVANCE,
  HEADER_FONT_PIXELS,
  HEADER_PIXELS,
  headerCharacters,
  headerText,
  mayTurnNames,
  TITLE_PIXELS,
  titleAlong,
  topTitle,
} from "../headers.ts";
import { stepAlong, ticksAlong } from "../ticks.ts";

const TICK_PIXELS = 3;

export function shortened(text: string, pixels: number): string {
  const mostCharacters = Math.floor(pixels / HEADER_ADVANCE);
  return text.length <= mostCharacters ? text : `${text.slice(0, Math.max(0, mostCharacters - 1))}…`;
}

/** Writes upwards from a point. */
function fillTurned(
  context: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  room: number,
): void {
  context.save();
  context.translate(x, y);
  context.rotate(-Math.PI / 2);
  context.fillText(text, 0, 0, room);
  context.restore();
}

/** Draws names that lie side by side like lines of text, as many as there is room for. */
function drawNames(
  context: CanvasRenderingContext2D,
  track: Track,
  room: number,
  textAt: (place: number) => string,
  fill: (text: string, middle: number) => void,
): void {
  const isEach = track.cell >= CLOSEST_NAME_PIXELS;
  const fontPixels = isEach ? Math.min(HEADER_FONT_PIXELS, Math.floor(track.cell)) : HEADER_FONT_PIXELS;
  context.save();
  context.font = `${fontPixels}px ${themeValue("mono")}`;
  context.fillStyle = themeValue("muted");
  for (const { place, middle } of ticksAlong(track, isEach ? track.cell : 12, Math.ceil))
    if (middle >= -2) fill(shortened(textAt(place), (room * HEADER_FONT_PIXELS) / fontPixels), middle);
  context.restore();
}

export function drawRowHeaders(
  context: CanvasRenderingContext2D,
  { scene: { y }, labelling, origin }: Frame,
): void {
  const room = origin.x - 10 - (titleAlong(labelling, "row") ? TITLE_PIXELS : 0);
  const textAt = (place: number): string => headerText(labelling, "row", place);
  const isNamed = hasNames(labelling, "row");
  const fill = (text: string, middle: number): void => {
    context.fillText(text, -8, middle + 0.5, room);
    if (y.cell < (isNamed ? CLOSEST_NAME_PIXELS : 14))
      context.fillRect(-TICK_PIXELS - 1, Math.floor(middle), TICK_PIXELS, 1);
  };
  context.textAlign = "right";
  if (isNamed) return drawNames(context, y, room, textAt, fill);
  for (const { place, middle } of ticksAlong(y, y.cell >= 14 ? y.cell : 32, (least) =>
    stepAlong(labelling, "row", least),
  ))
    if (middle >= -2) fill(shortened(textAt(place), room), middle);
}

export function drawColumnHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { scene, labelling, origin, cellFont } = frame;
  const { x, layout } = scene;
  const bottom = -(layout.style.labelPixels ?? 0);
  const textAt = (place: number): string => headerText(labelling, "column", place);
  context.textAlign = "left";
  if (mayTurnNames(labelling) && x.cell < headerCharacters(labelling, "column") * HEADER_ADVANCE + 10) {
    const room = origin.y + bottom - 8 - (topTitle(labelling, layout.style) ? TITLE_PIXELS : 0);
    return drawNames(context, x, room, textAt, (text, middle) => {
      fillTurned(context, text, middle + 0.5, bottom - 6, room);
      if (x.cell < CLOSEST_NAME_PIXELS) context.fillRect(Math.floor(middle), bottom - 4, 1, TICK_PIXELS);
    });
  }
  const isNamed = hasNames(labelling, "column");
  const needed = (isNamed ? 4 : headerCharacters(labelling, "column")) * HEADER_ADVANCE + 6;
  const isEach = x.cell >= needed;
  const spacing = isEach ? x.cell : needed + (isNamed ? 60 : 22);
  const baseline = bottom - HEADER_PIXELS / 2;
  const isFlushRight = isEach && cellFont !== undefined;
  for (const { place, middle } of ticksAlong(x, spacing, (least) => stepAlong(labelling, "column", least))) {
    const text = shortened(textAt(place), spacing - (isFlushRight ? 10 : 4));
    const width = text.length * HEADER_ADVANCE;
    const start = isFlushRight ? middle + x.cell / 2 - 7 - width : middle - width / 2;
    if (start < (isEach ? -4 : -origin.x) || (!isEach && start + width > x.viewport + 8)) continue;
    context.fillText(text, start, baseline, width + 2);
    if (!isEach) context.fillRect(Math.floor(middle), baseline + 7, 1, TICK_PIXELS);
  }
}

/** Each is centred on as much of the picture as is in view, where it has the room. */
function drawTitles(context: CanvasRenderingContext2D, { scene, labelling, origin }: Frame): void {
  const placed = (title: string, track: Track): [text: string, middle: number] => {
    const text = shortened(title, track.viewport);
    return [text, Math.max(Math.min(lengthOf(track), track.viewport), text.length * HEADER_ADVANCE) / 2];
  };
  const inset = TITLE_PIXELS / 2 + 3;
  context.save();
  context.fillStyle = themeValue("muted");
  context.textAlign = "center";
  context.fillText(...placed(topTitle(labelling, scene.layout.style), scene.x), inset - origin.y);
  const [text, middle] = placed(titleAlong(labelling, "row"), scene.y);
  fillTurned(context, text, inset - origin.x, middle, scene.y.viewport);
  context.restore();
}

/** Draws in CSS pixels from the corner of the cells. */
export function drawHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { style } = frame.scene.layout;
  context.font = `${HEADER_FONT_PIXELS}px ${themeValue("mono")}`;
  context.textBaseline = "middle";
  context.fillStyle = themeValue("faint");
  drawTitles(context, frame);
  if (style.drawHeaders) return style.drawHeaders(context, frame);
  drawRowHeaders(context, frame);
  drawColumnHeaders(context, frame);
}
