// The numbers in view, as text.
import { type DType, isComplex, isFloating } from "../../../app/protocol/dtype.ts";
import type { Position } from "../../../app/protocol/slicing.ts";
import type { TileValues } from "../../../app/protocol/tiles.ts";
import {
  alignPoints,
  cellCharacters,
  cellFormat,
  DETAIL_CHARACTERS,
  type Extremes,
} from "../../../app/text/columns.ts";
import { ADVANCE, CELL_PADDING, FONT_PIXELS, LINE_PIXELS } from "./geometry/layout.ts";
import { type Scene, visiblePanels } from "./geometry/scene.ts";
import { cellsInView, eachIn } from "./geometry/track.ts";
import { binAt, type Tile } from "./tiles/tile.ts";

const MIN_FONT_PIXELS = 9;

export interface CellFont {
  readonly fontPixels: number;
  /** How many fit in a cell. */
  readonly characters: number;
}

export interface NumberCell {
  readonly position: Position;
  readonly tile: Tile;
  readonly bin: number;
  readonly text: string;
  /** The characters to leave on its right, so that points line up. */
  readonly blanks: number;
}

/** Undefined where cells are too small for numbers. */
export function cellFontOf({ layout, camera, x, y }: Scene): CellFont | undefined {
  const width = x.cell - CELL_PADDING * Math.min(1, x.cell / layout.reading.width);
  const fitting = Math.min(
    width / camera.characters / ADVANCE,
    ((y.cell - 3) / layout.channels / LINE_PIXELS) * FONT_PIXELS,
  );
  const fontPixels = Math.min(FONT_PIXELS, Math.floor(fitting + 1e-6));
  if (fontPixels < MIN_FONT_PIXELS) return undefined;
  return { fontPixels, characters: Math.floor(width / fontPixels / ADVANCE + 1e-6) };
}

const knownEnds = new WeakMap<Tile, number[]>();

/** The least and the greatest finite element, and nothing where there is none. */
function endsOf(tiles: readonly Tile[]): number[] {
  const ends = tiles.flatMap((tile) => {
    if (!knownEnds.has(tile)) {
      let [min, max] = [Infinity, -Infinity];
      for (const value of tile.bins.min) {
        if (value < min) min = value;
        if (value > max) max = value;
      }
      knownEnds.set(tile, min <= max ? [min, max] : []);
    }
    return knownEnds.get(tile)!;
  });
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [];
}

function extremesOf(tiles: readonly Tile[], dtype: DType): Extremes {
  const [min = 0, max = 0] = endsOf(tiles);
  return isFloating(dtype) || isComplex(dtype) ? { min, max } : { min: BigInt(min), max: BigInt(max) };
}

/** How many characters these tiles' elements need. Using the tiles' own range avoids waiting for a scan. */
export function charactersFor(tiles: readonly Tile[], dtype: DType): number {
  const usual = cellCharacters(dtype, extremesOf(tiles, dtype));
  const ends = endsOf(tiles);
  if (!isFloating(dtype) || ends.every(Number.isSafeInteger) || ends[0] === ends[1]) return usual;
  // Values that agree in all the usual digits get more.
  const sharedDigits = Math.floor(Math.log10(Math.abs(ends[0]) / (ends[1] - ends[0])));
  return sharedDigits >= 3 ? usual + Math.max(DETAIL_CHARACTERS, sharedDigits - 1) : usual;
}

/** Panel by panel and row by row. Cells that are not yet read are left out. */
export function numbersIn(
  scene: Scene,
  tiles: readonly Tile[],
  dtype: DType,
  { characters }: CellFont,
): NumberCell[] {
  const cells: Omit<NumberCell, "text" | "blanks">[] = [];
  for (const panel of visiblePanels(scene)) {
    const layers = eachIn([panel.layer, panel.layer + scene.layout.channels]);
    const columns = eachIn(cellsInView(scene.x, panel.x));
    for (const row of eachIn(cellsInView(scene.y, panel.y))) {
      for (const column of columns) {
        for (const layer of layers) {
          const position = { layer, row, column };
          const tile = tiles.find((each) => binAt(each, position) >= 0);
          if (tile?.values) cells.push({ position, tile, bin: binAt(tile, position) });
        }
      }
    }
  }
  if (cells.length === 0) return [];

  const parts = isComplex(dtype) ? 2 : 1;
  const values = new (cells[0].tile.values!.constructor as new (length: number) => TileValues)(
    parts * cells.length,
  );
  cells.forEach(({ tile, bin }, index) => {
    for (let part = 0; part < parts; part++) values[parts * index + part] = tile.values![parts * bin + part];
  });
  const format = cellFormat(values, dtype, extremesOf(tiles, dtype), characters);
  const texts = cells.map((_, index) => format(index));
  const blanks = alignPoints(texts, 1, characters);
  return cells.map((cell, index) => ({ ...cell, text: texts[index], blanks: blanks[index] }));
}
