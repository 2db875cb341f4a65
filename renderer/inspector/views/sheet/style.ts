import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import { themeValue } from "../../../ui/theme.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import { drawColumnHeaders, drawRowHeaders, shortened } from "../../canvas/drawing/draw-headers.ts";
import type { Frame } from "../../canvas/frame.ts";
import { MAX_ASPECT } from "../../canvas/geometry/layout.ts";
import { panelOf, type Scene, visiblePanels } from "../../canvas/geometry/scene.ts";
import { eachIn, panelsInView, pitchOf, pixelAt, strideOf } from "../../canvas/geometry/track.ts";
import {
  hasCoordinates,
  HEADER_ADVANCE,
  HEADER_FONT_PIXELS,
  headerCharacters,
  headerText,
} from "../../canvas/headers.ts";
import { moveInPanel } from "../../canvas/input/keys.ts";
import type { Aspect, CanvasStyle, Fit } from "../../canvas/style.ts";
import { roundStepFrom } from "../../canvas/ticks.ts";
import { cellsIn, type Keys, movedFocus } from "../../navigation.ts";

const LABEL_PIXELS = 14;

/** A sheet scrolls rather than have smaller panels. */
const MIN_PANEL_PIXELS = 4;

/** The gaps to the left of a sheet's panel and above it. The one above holds a label once panels are wide enough. */
function gapsFor({ width, height }: Size, pixel: number): Size {
  const gap = clamp(Math.max(width, height) / 9, pixel, 10);
  return { width: gap, height: Math.max(gap, clamp((width - 14) * 2, 0, LABEL_PIXELS + gap / 2)) };
}

/** The largest panels that all fit. */
function fitSheet(size: Position, viewport: Size, reading: Size, pixel: number, cellAspect: Aspect): Fit {
  const width = size.column * (cellAspect === "stretched" ? 1 : cellAspect);
  const aspect = clamp(width / size.row, 1 / MAX_ASPECT, MAX_ASPECT);
  const within = (room: Size): Size => ({
    width: Math.min(room.width, size.column * reading.width),
    height: Math.min(room.height, size.row * reading.width),
  });
  const panelOf = (side: number): Size =>
    within({ width: side * Math.sqrt(aspect), height: side / Math.sqrt(aspect) });
  const capacity = (side: number): [across: number, down: number] => {
    const panel = panelOf(side);
    const gaps = gapsFor(panel, pixel);
    return [
      Math.floor(viewport.width / (panel.width + gaps.width)),
      Math.floor(viewport.height / (panel.height + gaps.height)),
    ];
  };
  let [side, tooLarge] = [MIN_PANEL_PIXELS, Math.max(viewport.width, viewport.height)];
  while (tooLarge - side > 0.01) {
    const middle = (side + tooLarge) / 2;
    const [across, down] = capacity(middle);
    if (across * down >= size.layer) side = middle;
    else tooLarge = middle;
  }
  const down = Math.ceil(size.layer / Math.max(1, capacity(side)[0]));
  const across = Math.ceil(size.layer / down);
  let panel = panelOf(side);
  // Larger panels have larger gaps, for which a crowded sheet may have no room.
  const gaps = gapsFor(viewport, pixel);
  const share = { width: viewport.width / across - gaps.width, height: viewport.height / down - gaps.height };
  if (cellAspect === "stretched" && Math.min(share.width, share.height) >= MIN_PANEL_PIXELS)
    panel = within(share);
  return { across, fitted: { width: panel.width / size.column, height: panel.height / size.row }, reading };
}

/** A panel with fewer pixels than this has no index headers. */
const MIN_INDEXED_PIXELS = 48;

/** Labels each panel with its index, or each row of panels with that of its first where they are too small. */
function drawLabels(context: CanvasRenderingContext2D, { scene, labelling }: Frame): void {
  const { layout, x, y } = scene;
  const width = x.count * x.cell;
  const fontPixels = Math.min(
    HEADER_FONT_PIXELS,
    Math.floor(
      (HEADER_FONT_PIXELS * width) /
        HEADER_ADVANCE /
        Math.min(headerCharacters(labelling, "layer", 4), hasCoordinates(labelling, "layer") ? 4 : Infinity),
    ),
  );
  context.fillStyle = themeValue("muted");
  if (y.gap < LABEL_PIXELS - 2 || fontPixels < 8) {
    context.textAlign = "right";
    for (const down of eachIn(panelsInView(y))) {
      const middle = pixelAt(y, down, y.count / 2);
      if (down % roundStepFrom(20 / pitchOf(y)) === 0 && middle >= 0 && y.count * y.cell < MIN_INDEXED_PIXELS)
        context.fillText(
          headerText(labelling, "layer", down * layout.across + panelsInView(x)[0]),
          -6,
          middle,
        );
    }
    return;
  }
  context.font = `600 ${width < 60 ? Math.min(fontPixels, 9) : fontPixels}px ${themeValue("mono")}`;
  context.textAlign = "left";
  for (const panel of visiblePanels(scene)) {
    const text = shortened(headerText(labelling, "layer", panel.layer), Math.max(width, 5 * HEADER_ADVANCE));
    const [left, top] = [pixelAt(x, panel.x, 0), pixelAt(y, panel.y, 0)];
    const isLeaving = left + width < text.length * HEADER_ADVANCE && left < 0;
    if (!isLeaving && top + y.count * y.cell > 0 && top <= y.viewport)
      context.fillText(text, Math.max(left, 0), Math.max(top, 0) - 6);
  }
}

function drawHeaders(context: CanvasRenderingContext2D, frame: Frame): void {
  const { x, y } = frame.scene;
  if (y.count * y.cell >= MIN_INDEXED_PIXELS) drawRowHeaders(context, frame);
  if (x.count * x.cell >= MIN_INDEXED_PIXELS) drawColumnHeaders(context, frame);
  drawLabels(context, frame);
}

/**
 * Arrows and pages go on from panel to panel, unless they extend a selection. Home, End and Ctrl keep to the panel,
 * except for Ctrl+Home and Ctrl+End.
 */
function moveFocus(scene: Scene, focus: Position, keys: Keys): Position | undefined {
  const isEnd = keys.key === "Home" || keys.key === "End";
  if (keys.ctrlKey || keys.metaKey ? !isEnd : isEnd || keys.shiftKey) return moveInPanel(scene, focus, keys);
  const { layout, x, y } = scene;
  const panel = panelOf(layout, focus.layer);
  const [rows, columns] = [y, x].map((track) =>
    cellsIn(track.viewport, track.panels * track.count, strideOf(track)),
  );
  const from = { layer: 0, row: panel.y * y.count + focus.row, column: panel.x * x.count + focus.column };
  const moved = movedFocus(from, keys, rows, columns);
  if (!moved) return undefined;
  const layer = Math.floor(moved.row / y.count) * layout.across + Math.floor(moved.column / x.count);
  if (layer >= layout.size.layer && keys.key.startsWith("Arrow")) return focus;
  return {
    layer: clamp(layer, 0, layout.size.layer - 1),
    row: moved.row % y.count,
    column: moved.column % x.count,
  };
}

export const SHEET_STYLE: CanvasStyle = {
  fit: fitSheet,
  gaps: gapsFor,
  // For the label of a panel whose top is out of view.
  labelPixels: LABEL_PIXELS,
  drawHeaders,
  moveFocus,
};
