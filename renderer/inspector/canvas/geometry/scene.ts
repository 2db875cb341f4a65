import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import type { Camera } from "../camera.ts";
import { cellAt, type Layout, zoomWithin } from "./layout.ts";
import { eachIn, maxOffsetOf, panelsInView, pixelAt, placeAt, strideOf, type Track } from "./track.ts";

/** A layout as one camera sees it. */
export interface Scene {
  readonly layout: Layout;
  /** Kept within the picture, and with a true zoom in place of `FITTED`. */
  readonly camera: Camera;
  readonly x: Track;
  readonly y: Track;
}

export interface Rectangle extends Point {
  readonly width: number;
  readonly height: number;
}

/** A layer, and which panel along each track holds it. Channels all share one panel. */
export interface Panel extends Point {
  readonly layer: number;
}

export function sceneOf(layout: Layout, camera: Camera): Scene {
  const { style, size, viewport, across, down } = layout;
  const zoom = zoomWithin(layout, camera.zoom);
  const cell = cellAt(layout, zoom);
  const panel = { width: cell.width * size.column, height: cell.height * size.row };
  const gaps = style.gaps?.(panel, layout.pixel) ?? { width: 0, height: 0 };
  const trackOf = (panels: number, count: number, side: "width" | "height", start: number): Track => {
    const track = { panels, count, cell: cell[side], gap: gaps[side], viewport: viewport[side] };
    return { ...track, offset: clamp(start * strideOf(track), 0, maxOffsetOf(track)) };
  };
  const x = trackOf(across, size.column, "width", camera.left);
  const y = trackOf(down, size.row, "height", camera.top);
  return {
    layout,
    x,
    y,
    camera: { ...camera, zoom, left: x.offset / strideOf(x), top: y.offset / strideOf(y) },
  };
}

export function isFitted({ layout, camera }: Scene): boolean {
  return camera.zoom <= layout.minZoom;
}

export function panelOf({ channels, across }: Layout, layer: number): Panel {
  const place = Math.floor(layer / channels);
  return { layer, x: place % across, y: Math.floor(place / across) };
}

/** In order of layer. */
export function visiblePanels({ layout, x, y }: Scene): Panel[] {
  const columns = eachIn(panelsInView(x));
  return eachIn(panelsInView(y))
    .flatMap((down) => columns.map((along) => ({ layer: down * layout.across + along, x: along, y: down })))
    .filter(({ layer }) => layer < layout.size.layer);
}

/** The cell nearest to a point. */
export function positionAt({ layout, x, y }: Scene, point: Point): Position {
  const [along, down] = [placeAt(x, point.x), placeAt(y, point.y)];
  return {
    layer: Math.min(down.panel * layout.across + along.panel, layout.size.layer - 1),
    row: Math.min(Math.floor(down.index), y.count - 1),
    column: Math.min(Math.floor(along.index), x.count - 1),
  };
}

/** Of the cells from `first` on, within its panel. */
export function rectangleOf({ layout, x, y }: Scene, first: Position, rows = 1, columns = 1): Rectangle {
  const panel = panelOf(layout, first.layer);
  return {
    x: pixelAt(x, panel.x, first.column),
    y: pixelAt(y, panel.y, first.row),
    width: columns * x.cell,
    height: rows * y.cell,
  };
}

/** The cell under a point, and none in a gap or a margin. */
export function cellUnder(scene: Scene, point: Point): Position | undefined {
  const position = positionAt(scene, point);
  const { x, y, width, height } = rectangleOf(scene, position);
  const isOver = (pixel: number, start: number, length: number, { viewport }: Track): boolean =>
    pixel >= Math.max(0, start - 1) && pixel <= Math.min(viewport, start + length + 1);
  return isOver(point.x, x, width, scene.x) && isOver(point.y, y, height, scene.y) ? position : undefined;
}
