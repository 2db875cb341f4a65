// Which tiles a scene needs. They are at the power-of-two level at which each bin gets a device pixel or more, so scaling
// drops nothing. A bin carries its min, max, mean and non-finite flags, and the page colours it.
import { AXES, type Axis, byAxis, type Position } from "../../../../app/protocol/slicing.ts";
import { type Scene, visiblePanels } from "../geometry/scene.ts";
import { cellsInView, eachIn, type Interval } from "../geometry/track.ts";

/** A box of elements, and how many of them each bin takes along each axis. All are powers of two, except a number of channels. */
export interface TilePlan {
  readonly key: string;
  readonly first: Position;
  /** It may reach past the end of the slice. */
  readonly reach: Position;
  readonly bin: Position;
}

const SIDE = 256;
/** Where cells have at least `CLOSE_PIXELS`, few are in view, and a smaller tile comes sooner. */
const CLOSE_SIDE = 128;
const CLOSE_PIXELS = 4;
/** The tile of a narrow strip is longer, up to this many bins. */
const LONGEST_SIDE = 1024;
const WHOLE_BINS = 1 << 16;

function powerOfTwoFrom(least: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(least)));
}

export function isExact(bin: Position): boolean {
  return AXES.every((axis) => bin[axis] === 1);
}

/** The finest bins that each cover a whole pixel. */
export function binFor({ layout: { pixel }, x, y }: Scene): Position {
  const [column, row] = [x, y].map(({ cell, count }) => powerOfTwoFrom(Math.min(pixel / cell, count)));
  return { layer: 1, row, column };
}

function plan(first: Position, reach: Position, bin: Position): TilePlan {
  return {
    key: [first, reach, bin].flatMap((each) => AXES.map((axis) => each[axis])).join(),
    first,
    reach,
    bin,
  };
}

function reachOf({ layout: { channels, size }, x, y }: Scene, bin: Position): Position {
  const side = Math.min(x.cell, y.cell) >= CLOSE_PIXELS ? CLOSE_SIDE : SIDE;
  const bins = byAxis((axis) => powerOfTwoFrom(size[axis] / bin[axis]));
  const along = (axis: Axis, other: Axis): number =>
    Math.min(bins[axis], LONGEST_SIDE, side ** 2 / Math.min(bins[other], side));
  const [rows, columns] = [along("row", "column"), along("column", "row")];
  // Small panels share a tile, so thousands of them take a few requests.
  const layer = channels > 1 ? channels : side ** 2 / (rows * columns);
  return { layer, row: rows * bin.row, column: columns * bin.column };
}

/** The tiles in view, or within `margin` pixels of it in a panel that is in view. */
export function tilesFor(scene: Scene, bin: Position, margin = 0): TilePlan[] {
  const reach = reachOf(scene, bin);
  const starts = ([first, end]: Interval, step: number): number[] =>
    first < end ? eachIn([first - (first % step), end], step) : [];
  const plans = new Map<string, TilePlan>();
  let coveredLayer = -1;
  for (const panel of visiblePanels(scene)) {
    const layer = panel.layer - (panel.layer % reach.layer);
    if (layer === coveredLayer) continue;
    for (const row of starts(cellsInView(scene.y, panel.y, margin), reach.row)) {
      for (const column of starts(cellsInView(scene.x, panel.x, margin), reach.column)) {
        const tile = plan({ layer, row, column }, reach, bin);
        plans.set(tile.key, tile);
        if (reach.row >= scene.y.count && reach.column >= scene.x.count) coveredLayer = layer;
      }
    }
  }
  return [...plans.values()];
}

/** One tile of the whole slice, for the minimap. */
export function wholeTile(size: Position, bins = WHOLE_BINS): TilePlan {
  const layer = powerOfTwoFrom(size.layer / bins);
  const side = Math.min(SIDE, Math.sqrt((bins * layer) / size.layer));
  const bin = byAxis((axis) => (axis === "layer" ? layer : powerOfTwoFrom(size[axis] / side)));
  return plan(
    byAxis(() => 0),
    byAxis((axis) => powerOfTwoFrom(size[axis])),
    bin,
  );
}
