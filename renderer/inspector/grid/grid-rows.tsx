import type { CSSProperties, ReactNode } from "react";
import { type DType, isFloating } from "../../../app/protocol/dtype.ts";
import { visible } from "../../../app/protocol/plain-text.ts";
import { alignPoints, cellCharacters, cellFormat, type Extremes } from "../../../app/text/columns.ts";
import { elementText } from "../../../app/text/numbers.ts";
import type { Position } from "./navigation.ts";
import { tintOf } from "./tint.ts";
import type { Tile } from "./use-tile.ts";

interface GridRowsProps {
  readonly tile: Tile;
  readonly dtype: DType;
  readonly range: Extremes | undefined;
  readonly names: readonly string[] | undefined;
  readonly selected: Position | undefined;
  /** The element id that the selected cell takes. */
  readonly selectedId: string;
  readonly onHover: (position: Position) => void;
  readonly onSelect: (position: Position) => void;
}

function sequence(start: number, length: number): number[] {
  return Array.from({ length }, (_, offset) => start + offset);
}

/** The rows of an ARIA grid. Its indices count from 1, and count the headers. */
export function GridRows({
  tile,
  dtype,
  range,
  names,
  selected,
  selectedId,
  onHover,
  onSelect,
}: GridRowsProps): ReactNode {
  const { mapping, start, rowCount, columnCount, values } = tile;
  const hasRowHeaders = mapping.includes("row");
  const hasColumnHeaders = mapping.includes("column");
  const columns = sequence(start.column, columnCount);
  const columnIndex = (column: number): number => column + (hasRowHeaders ? 2 : 1);
  const format = cellFormat(values, dtype, range);
  const texts = sequence(0, rowCount * columnCount).map((index) => format(index));
  const blanks = isFloating(dtype) ? alignPoints(texts, columnCount, cellCharacters(dtype, range)) : [];

  const cell = (row: number, column: number, index: number): ReactNode => {
    const { tone, strength } = tintOf(values, index, dtype, range);
    const isSelected = selected?.row === row && selected.column === column;
    return (
      <div
        key={column - start.column}
        id={isSelected ? selectedId : undefined}
        role="gridcell"
        aria-colindex={columnIndex(column)}
        aria-selected={isSelected}
        className={tone}
        style={{ "--strength": strength, "--blanks": blanks.at(index) } as CSSProperties}
        onPointerMove={() => onHover({ row, column })}
        onPointerDown={() => onSelect({ row, column })}
      >
        {mapping.length === 0 ? elementText(values, index, dtype) : texts[index]}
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
              title={names && `${column}: ${visible(names[column])}`}
            >
              {names ? visible(names[column]) : column}
            </div>
          ))}
        </div>
      )}
      {sequence(start.row, rowCount).map((row, rowOffset) => (
        <div key={rowOffset} role="row" aria-rowindex={row + (hasColumnHeaders ? 2 : 1)}>
          {hasRowHeaders && (
            <div role="rowheader" aria-colindex={1} data-current={selected?.row === row}>
              {row}
            </div>
          )}
          {columns.map((column, offset) => cell(row, column, rowOffset * columnCount + offset))}
        </div>
      ))}
    </>
  );
}
