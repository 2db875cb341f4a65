import { themeValue } from "../../../ui/theme.ts";
import type { Frame } from "../frame.ts";
import { LABEL_PIXELS } from "../geometry/layout.ts";
import { visiblePanels } from "../geometry/scene.ts";
import { eachIn, panelsInView, pitchOf, pixelAt } from "../geometry/track.ts";
import {
  HEADER_ADVANCE,
  HEADER_FONT_PIXELS,
  HEADER_PIXELS,
  headerCharacters,
  headerText,
  namesAlong,
  roundStepFrom,
  ticksAlong,
} from "../headers.ts";

const TICK_PIXELS = 3;
/** A panel with fewer pixels than this has no index headers. */
const MIN_INDEXED_PIXELS = 48;

function shortened(text: string, pixels: number): string {
  const mostCharacters = Math.floor(pixels / HEADER_ADVANCE);
  return text.length <= mostCharacters ? text : `${text.slice(0, Math.max(0, mostCharacters - 1))}…`;
}

function drawRowHeaders(context: CanvasRenderingContext2D, { scene: { y }, naming, origin }: Frame): void {
  context.textAlign = "right";
  for (const { place, middle } of ticksAlong(y, y.cell >= 14 ? y.cell : 32)) {
    if (middle < -2) continue;
    context.fillText(shortened(headerText(naming, "row", place), origin.x - 12), -8, middle + 0.5);
    if (y.cell < 14) context.fillRect(-TICK_PIXELS - 1, Math.floor(middle), TICK_PIXELS, 1);
  }
}

function drawColumnHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { scene, naming, origin, lettering } = frame;
  const { x } = scene;
  const isNamed = namesAlong(naming, "column") !== undefined;
  const needed = (isNamed ? 4 : headerCharacters(naming, "column", 0)) * HEADER_ADVANCE + 6;
  const isEach = x.cell >= needed;
  const spacing = isEach ? x.cell : needed + (isNamed ? 60 : 22);
  const baseline = HEADER_PIXELS / 2 - origin.y;
  const isFlushRight = isEach && lettering !== undefined;
  context.textAlign = "left";
  for (const { place, middle } of ticksAlong(x, spacing)) {
    const text = shortened(headerText(naming, "column", place), spacing - (isFlushRight ? 10 : 4));
    const width = text.length * HEADER_ADVANCE;
    const start = isFlushRight ? middle + x.cell / 2 - 7 - width : middle - width / 2;
    if (start < (isEach ? -4 : -origin.x) || (!isEach && start + width > x.viewport + 8)) continue;
    context.fillText(text, start, baseline);
    if (!isEach) context.fillRect(Math.floor(middle), baseline + 7, 1, TICK_PIXELS);
  }
}

/** Each panel has its label where there is room, and otherwise rows of panels have that of their first. */
function drawLabels(context: CanvasRenderingContext2D, { scene, naming }: Frame): void {
  const { layout, x, y } = scene;
  const width = x.count * x.cell;
  const fontPixels = Math.min(
    HEADER_FONT_PIXELS,
    Math.floor((HEADER_FONT_PIXELS * width) / HEADER_ADVANCE / headerCharacters(naming, "layer", 4)),
  );
  context.fillStyle = themeValue("muted");
  if (y.gap < LABEL_PIXELS - 2 || fontPixels < 8) {
    context.textAlign = "right";
    for (const down of eachIn(panelsInView(y))) {
      const middle = pixelAt(y, down, y.count / 2);
      if (down % roundStepFrom(20 / pitchOf(y)) === 0 && middle >= 0 && y.count * y.cell < MIN_INDEXED_PIXELS)
        context.fillText(headerText(naming, "layer", down * layout.across + panelsInView(x)[0]), -6, middle);
    }
    return;
  }
  context.font = `600 ${width < 60 ? Math.min(fontPixels, 9) : fontPixels}px ${themeValue("mono")}`;
  context.textAlign = "left";
  for (const panel of visiblePanels(scene)) {
    const text = shortened(headerText(naming, "layer", panel.layer), Math.max(width, 5 * HEADER_ADVANCE));
    const [left, top] = [pixelAt(x, panel.x, 0), pixelAt(y, panel.y, 0)];
    const isLeaving = left + width < text.length * HEADER_ADVANCE && left < 0;
    if (!isLeaving && top + y.count * y.cell > 0 && top <= y.viewport)
      context.fillText(text, Math.max(left, 0), Math.max(top, 0) - 6);
  }
}

/** Draws in CSS pixels from the corner of the cells. */
export function drawHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { layout, x, y } = frame.scene;
  const isSheet = layout.mode === "sheet";
  context.font = `${HEADER_FONT_PIXELS}px ${themeValue("mono")}`;
  context.textBaseline = "middle";
  context.fillStyle = themeValue("faint");
  if (!isSheet || y.count * y.cell >= MIN_INDEXED_PIXELS) drawRowHeaders(context, frame);
  if (!isSheet || x.count * x.cell >= MIN_INDEXED_PIXELS) drawColumnHeaders(context, frame);
  if (isSheet) drawLabels(context, frame);
}
