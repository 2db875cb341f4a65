import type { CSSProperties, ReactNode } from "react";
import { type DType, isFloating } from "../../../../app/protocol/dtype.ts";
import { type Axis, dimensionAlong, type Position, spanAlong } from "../../../../app/protocol/slicing.ts";
import type { Overview } from "../../../../app/protocol/scans.ts";
import { alignPoints, cellCharacters, cellFormat, type Extremes } from "../../../../app/text/columns.ts";
import { elementText } from "../../../../app/text/numbers.ts";
import { eachIn } from "../../../inspector/canvas/geometry/track.ts";
import { headerText, type Labelling } from "../../../inspector/canvas/headers.ts";
import { binAt, type Tile } from "../../../inspector/canvas/tiles/tile.ts";
import { NON_FINITE } from "../../../inspector/non-finite.ts";
import { clamp } from "../../../ui/clamp.ts";

/** A tile comes with the slicing that it was read for, so a header never stands beside another index's value. */
export interface GridTile extends Required<Tile>, Labelling {}

/** From 0 at the end of the range that is nearest zero, to 1 at the end that is furthest. */
function strengthOf(value: number, min: number, max: number): number {
  if (min === max) return 0;
  if (min < 0 && max > 0) return Math.abs(value) / Math.max(-min, max);
  return max > 0 ? (value - min) / (max - min) : (max - value) / (max - min);
}

function tintOf(
  { min, flags }: Overview,
  bin: number,
  range: Extremes | undefined,
): [tone: string, strength: number] {
  if (flags[bin]) return [NON_FINITE.find(({ flag }) => flags[bin] & flag)!.tone, 0];
  if (min[bin] === 0) return ["zero", 0];
  const strength = range ? strengthOf(min[bin], Number(range.min), Number(range.max)) : 0;
  // A tile can be newer than the range, and so lie outside it.
  return [min[bin] < 0 ? "negative" : "positive", clamp(strength, 0, 1)];
}

interface GridRowsProps {
  readonly tile: GridTile;
  readonly dtype: DType;
  readonly range: Extremes | undefined;
  readonly selected: Position | undefined;
  /** The element id that the selected cell takes. */
  readonly selectedId: string;
  readonly onHover: (position: Position) => void;
  readonly onSelect: (position: Position) => void;
}

/** The rows of an ARIA grid. Its indices count from 1, and count the headers. */
export function GridRows(props: GridRowsProps): ReactNode {
  const { tile, dtype, range, selected, selectedId, onHover, onSelect } = props;
  const { slicing, first, size, values } = tile;
  const [hasRowHeaders, hasColumnHeaders] = [spanAlong(slicing, "row"), spanAlong(slicing, "column")];
  const columns = eachIn([first.column, first.column + size.column]);
  const columnIndex = (column: number): number => column + (hasRowHeaders ? 2 : 1);
  const texts = eachIn([0, size.row * size.column]).map(cellFormat(values, dtype, range));
  const blanks = isFloating(dtype) ? alignPoints(texts, size.column, cellCharacters(dtype, range)) : [];

  const titleOf = (axis: Axis, index: number): string | undefined => {
    const coordinate = tile.axes.describe(dimensionAlong(slicing, axis), index);
    return coordinate ? `${index}: ${coordinate}` : undefined;
  };

  const cell = (position: Position): ReactNode => {
    const bin = binAt(tile, position);
    const [tone, strength] = tintOf(tile.bins, bin, range);
    const isFocus = selected?.row === position.row && selected.column === position.column;
    return (
      <div
        key={position.column - first.column}
        id={isFocus ? selectedId : undefined}
        role="gridcell"
        aria-colindex={columnIndex(position.column)}
        aria-selected={isFocus}
        className={tone}
        style={{ "--strength": strength, "--blanks": blanks.at(bin) } as CSSProperties}
        onPointerMove={() => onHover(position)}
        onPointerDown={() => onSelect(position)}
      >
        {slicing.length === 0 ? elementText(values, bin, dtype) : texts[bin]}
      </div>
    );
  };

  return (
    <>
      {hasColumnHeaders && (
        <div role="row" aria-rowindex={1}>
          {hasRowHeaders && <div className="grid-corner" aria-hidden />}
          {columns.map((column, offset) => (
            <div
              key={offset}
              role="columnheader"
              aria-colindex={columnIndex(column)}
              data-current={selected?.column === column}
              title={titleOf("column", column)}
            >
              {headerText(tile, "column", column)}
            </div>
          ))}
        </div>
      )}
      {eachIn([first.row, first.row + size.row]).map((row, offset) => (
        <div key={offset} role="row" aria-rowindex={row + (hasColumnHeaders ? 2 : 1)}>
          {hasRowHeaders && (
            <div
              role="rowheader"
              aria-colindex={1}
              data-current={selected?.row === row}
              title={titleOf("row", row)}
            >
              {headerText(tile, "row", row)}
            </div>
          )}
          {columns.map((column) => cell({ layer: 0, row, column }))}
        </div>
      ))}
    </>
  );
}
