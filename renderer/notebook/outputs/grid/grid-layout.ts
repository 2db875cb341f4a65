import { sizeOf, spanAlong } from "../../../../app/protocol/slicing.ts";
import { headerCharacters, type Naming } from "../../../inspector/canvas/headers.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import { type Scroller, scrollerFor } from "./scrolling.ts";

// These follow grid.css and the scroll bars of ui/theme.css. The font is bundled, so its width is known.
const ROW_PIXELS = 22;
const CHARACTER_PIXELS = 7;
const PADDING_PIXELS = 13;
const SCROLL_BAR_PIXELS = 10;

const MOST_ROWS = 10;
/** A longer column name is cut short. */
const NAME_CHARACTERS = 18;

export interface GridLayout {
  readonly rows: Scroller;
  readonly columns: Scroller;
  readonly rowHeaderPixels: number;
  /** Widened so that the columns of a grid that scrolls sideways fill it. */
  readonly columnPixels: number;
  readonly height: number;
}

function textPixels(characters: number): number {
  return characters * CHARACTER_PIXELS + PADDING_PIXELS;
}

export function layOutGrid(naming: Naming, numberCharacters: number, viewport: Size): GridLayout {
  const { slicing } = naming;
  const size = sizeOf(slicing);
  const headerPixels = spanAlong(slicing, "column") ? ROW_PIXELS : 0;
  const rowHeaderPixels = spanAlong(slicing, "row")
    ? textPixels(Math.max(3, headerCharacters(naming, "row", 0)))
    : 0;
  const characters = Math.max(numberCharacters, headerCharacters(naming, "column", NAME_CHARACTERS));
  const width = viewport.width - rowHeaderPixels;
  const columns = scrollerFor(size.column, textPixels(characters), width);
  const rows = scrollerFor(size.row, ROW_PIXELS, MOST_ROWS * ROW_PIXELS);
  const scrollsSideways = columns.lastStart > 0;
  return {
    rows,
    columns,
    rowHeaderPixels,
    columnPixels: scrollsSideways || slicing.length === 0 ? width / columns.page : columns.cellPixels,
    height: headerPixels + rows.page * ROW_PIXELS + (scrollsSideways ? SCROLL_BAR_PIXELS : 0),
  };
}
