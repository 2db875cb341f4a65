import { visible } from "../../../app/protocol/plain-text.ts";
import { type DimensionMapping, planeOf } from "../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { cellCharacters, type Extremes } from "../../../app/text/columns.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import { type Axis, layOutAxis } from "./axis.ts";

// These follow grid.css and the scroll bars of shell/theme.css. The font is bundled, so its width is known.
const ROW_PIXELS = 22;
const CHARACTER_PIXELS = 7;
const PADDING_PIXELS = 13;
const SCROLL_BAR_PIXELS = 10;

const MOST_ROWS = 10;
/** A longer column name is cut short. */
const NAME_CHARACTERS = 18;

export interface GridLayout {
  readonly rows: Axis;
  readonly columns: Axis;
  readonly rowHeaderPixels: number;
  /** Widened so that the columns of a grid that scrolls sideways fill it. */
  readonly columnPixels: number;
  readonly height: number;
}

/** The last two dimensions go on screen. A vector lies along a row. */
export function defaultMapping(rank: number): DimensionMapping {
  if (rank === 0) return [];
  if (rank === 1) return ["column"];
  return [...Array<number>(rank - 2).fill(0), "row", "column"];
}

function textPixels(characters: number): number {
  return characters * CHARACTER_PIXELS + PADDING_PIXELS;
}

export function layOutGrid(
  view: ViewMetadata,
  mapping: DimensionMapping,
  range: Extremes | undefined,
  names: readonly string[] | undefined,
  viewport: Size,
): GridLayout {
  const [rowCount, columnCount] = planeOf(view, mapping).shape;
  const headerPixels = mapping.includes("column") ? ROW_PIXELS : 0;
  const rowHeaderPixels = mapping.includes("row") ? textPixels(Math.max(3, String(rowCount - 1).length)) : 0;
  const longestName = names?.reduce((most, name) => Math.max(most, visible(name).length), 0) ?? 0;
  const characters = Math.max(
    cellCharacters(view.dtype, range),
    String(columnCount - 1).length,
    Math.min(longestName, NAME_CHARACTERS),
  );
  const width = viewport.width - rowHeaderPixels;
  const columns = layOutAxis(columnCount, textPixels(characters), width);
  const rows = layOutAxis(rowCount, ROW_PIXELS, MOST_ROWS * ROW_PIXELS);
  const scrollsSideways = columns.lastStart > 0;
  return {
    rows,
    columns,
    rowHeaderPixels,
    columnPixels: scrollsSideways || mapping.length === 0 ? width / columns.visibleCount : columns.cellPixels,
    height: headerPixels + rows.visibleCount * ROW_PIXELS + (scrollsSideways ? SCROLL_BAR_PIXELS : 0),
  };
}
