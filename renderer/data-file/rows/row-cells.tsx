import type { CSSProperties, ReactNode } from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import type { Position } from "../../../app/protocol/slicing.ts";
import type { RowBlock } from "../../../app/protocol/table.ts";
import { eachIn } from "../../inspector/canvas/geometry/track.ts";
import { cellText, fullPixelsOf, pixelsOf, type Widths } from "./column-widths.ts";

interface RowCellsProps {
  readonly block: RowBlock;
  readonly rowCount: number;
  readonly widths: Widths;
  readonly focus: Position;
  /** The element id that the focused cell takes. */
  readonly focusId: string;
  readonly onSelect: (position: Position) => void;
}

/** The rows of an ARIA grid. Its indices count from 1, and count the headers. */
export function RowCells({ block, rowCount, widths, focus, focusId, onSelect }: RowCellsProps): ReactNode {
  const { firstRow, firstColumn } = block;
  const columns = block.columns.map((column, offset) => {
    const place = firstColumn + offset;
    const style: CSSProperties = {
      flexBasis: pixelsOf(widths, place),
      maxWidth: fullPixelsOf(widths, place),
    };
    return {
      ...column,
      place,
      shared: { style, "aria-colindex": place + 2, "data-numeric": column.isNumeric },
    };
  });
  return (
    <>
      <div role="row" aria-rowindex={1}>
        <div className="rows-corner" aria-hidden />
        {columns.map(({ place, name, type, shared }) => (
          <div
            key={place}
            role="columnheader"
            title={visible(name)}
            data-current={place === focus.column}
            {...shared}
          >
            <b>{cellText(name) || place}</b> {type && <span>{type}</span>}
          </div>
        ))}
      </div>
      {eachIn([firstRow, firstRow + rowCount]).map((row, offset) => (
        <div key={offset} role="row" aria-rowindex={row + 2}>
          <div role="rowheader" aria-colindex={1} data-current={row === focus.row}>
            {row}
          </div>
          {columns.map(({ place, cells, fault, shared }) => {
            const cell = cells.at(offset);
            const isFocus = row === focus.row && place === focus.column;
            return (
              <div
                key={place}
                id={isFocus ? focusId : undefined}
                role="gridcell"
                aria-selected={isFocus}
                className={fault ? "unread" : cell === null ? "null" : undefined}
                onPointerDown={() => onSelect({ layer: 0, row, column: place })}
                {...shared}
              >
                {fault ? "unread" : cellText(cell?.slice(0, 200) ?? "null")}
              </div>
            );
          })}
        </div>
      ))}
    </>
  );
}
