// How wide a table's columns are. Each grows to the longest cell that has been seen in it, so that scrolling settles.
import { visible } from "../../../app/protocol/plain-text.ts";
import type { ColumnCells, RowBlock } from "../../../app/protocol/table.ts";

// These follow rows.css. The font is bundled, so its width is known.
const CHARACTER_PIXELS = 7;
const PADDING_PIXELS = 22;
const FEWEST_CHARACTERS = 6;
/** A longer text is cut short, unless there is room to spare. The longest number has fewer. */
const MOST_CHARACTERS = 42;
/** A character of Chinese, Japanese or Korean, or an emoji, takes two places. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export const textPixels = (characters: number): number => characters * CHARACTER_PIXELS + PADDING_PIXELS;

/** On one line. */
export const cellText = (cell: string): string => visible(cell.replace(/\r?\n/g, "↵").replaceAll("\t", " "));

const lengthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

function charactersIn({ name, type = "", cells }: ColumnCells): number {
  return Math.max(...[name, type, ...cells].map((cell) => lengthOf(cellText(cell?.slice(0, 200) ?? ""))));
}

/** In characters, by the column's place. */
export type Widths = ReadonlyMap<number, number>;

export function widened(widths: Widths, { firstColumn, columns }: RowBlock): Widths {
  const longer = columns
    .map((column, offset) => [firstColumn + offset, charactersIn(column)] as const)
    .filter(([place, characters]) => characters > (widths.get(place) ?? -1));
  return longer.length > 0 ? new Map([...widths, ...longer]) : widths;
}

export function pixelsOf(widths: Widths, place: number): number {
  return textPixels(Math.min(Math.max(widths.get(place) ?? 0, FEWEST_CHARACTERS), MOST_CHARACTERS));
}

/** The width that would show all of it. */
export const fullPixelsOf = (widths: Widths, place: number): number =>
  Math.max(pixelsOf(widths, place), textPixels(widths.get(place) ?? 0));

/** How many whole columns fit, going one way from `start`. It is at least 1. */
export function fitting(widths: Widths, start: number, step: 1 | -1, count: number, pixels: number): number {
  let fitted = 0;
  for (let place = start; place >= 0 && place < count; place += step, fitted++) {
    pixels -= pixelsOf(widths, place);
    if (pixels < 0) break;
  }
  return Math.max(fitted, 1);
}
