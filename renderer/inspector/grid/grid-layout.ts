import type { ValueRange } from "../../../app/protocol/tiles.ts";
import { type DimensionMapping, planeOf } from "../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { type Axis, layOutAxis } from "./axis.ts";
import { cellCharacters } from "./cell-text.ts";
import type { Size } from "./use-inner-size.ts";

// These follow grid.css and the scroll bars of shell/theme.css. The font is bundled, so its width is known.
const ROW_PIXELS = 22;
const CHARACTER_PIXELS = 7;
const PADDING_PIXELS = 13;
const SCROLL_BAR_PIXELS = 10;

const COMPACT_ROWS = 10;

/** "compact" takes the height of a few rows, under a cell; "full" fills its container. */
export type Layout = "compact" | "full";

export interface GridLayout {
  readonly rows: Axis;
  readonly columns: Axis;
  readonly rowHeaderPixels: number;
  /** Widened so that the columns of a grid that scrolls sideways fill it. */
  readonly columnPixels: number;
  readonly height: number | undefined;
}

/** The last two dimensions go on screen. A vector lies along the longer side of its place. */
export function defaultMapping(rank: number, layout: Layout): DimensionMapping {
  if (rank === 0) return [];
  if (rank === 1) return [layout === "compact" ? "column" : "row"];
  return [...Array<number>(rank - 2).fill(0), "row", "column"];
}

function textPixels(characters: number): number {
  return characters * CHARACTER_PIXELS + PADDING_PIXELS;
}

export function layOutGrid(
  view: ViewMetadata,
  mapping: DimensionMapping,
  range: ValueRange | undefined,
  layout: Layout,
  room: Size,
): GridLayout {
  const [rowCount, columnCount] = planeOf(view, mapping).shape;
  const headerPixels = mapping.includes("column") ? ROW_PIXELS : 0;
  const rowHeaderPixels = mapping.includes("row") ? textPixels(Math.max(3, String(rowCount - 1).length)) : 0;
  const characters = Math.max(cellCharacters(view.dtype, range), String(columnCount - 1).length);
  const width = room.width - rowHeaderPixels;
  const columns = layOutAxis(columnCount, textPixels(characters), width);
  const compact = layout === "compact";
  const rows = layOutAxis(
    rowCount,
    ROW_PIXELS,
    compact ? COMPACT_ROWS * ROW_PIXELS : room.height - headerPixels,
  );
  const scrollsSideways = columns.lastStart > 0;
  return {
    rows,
    columns,
    rowHeaderPixels,
    columnPixels: scrollsSideways || mapping.length === 0 ? width / columns.visibleCount : columns.cellPixels,
    height: compact
      ? headerPixels + rows.visibleCount * ROW_PIXELS + (scrollsSideways ? SCROLL_BAR_PIXELS : 0)
      : undefined,
  };
}
