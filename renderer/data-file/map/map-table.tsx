import { type CSSProperties, memo, type ReactNode } from "react";
import { colourOfPixel } from "../../../app/drawing/colour-maps.ts";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { fittedText, roundedText } from "../../../app/text/numbers.ts";
import { HEADING_HEIGHT, linesOf, type Table } from "./geometry.ts";
import { BLANK_SIGNS, type Measure, type Reading } from "./measure.ts";

/** The part of the map that is drawn. */
export interface Viewport {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

const DIGIT_WIDTH = 6.2;
const DIGITS = 3;
const FEWEST_CHARACTERS = 6;

function textIn({ value }: Reading, width: number): string {
  const characters = Math.floor((width - 4) / DIGIT_WIDTH);
  if (typeof value !== "number") return characters > 0 ? (BLANK_SIGNS[value] ?? "") : "";
  if (!Number.isFinite(value)) return characters < 3 ? "" : String(value).replace("Infinity", "Inf");
  if (characters < FEWEST_CHARACTERS) return "";
  return fittedText(roundedText(value, DIGITS), value, characters, DIGITS);
}

function coloursOf(pixel: number): CSSProperties {
  const lightness = 0.3 * (pixel & 0xff) + 0.59 * ((pixel >> 8) & 0xff) + 0.11 * ((pixel >> 16) & 0xff);
  return { backgroundColor: colourOfPixel(pixel), color: lightness > 125 ? "black" : "white" };
}

interface Painting {
  readonly table: Table;
  readonly measure: Measure;
  readonly scale: ColourScale | undefined;
  /** The element's id for the cell that has the keys. */
  readonly cursorId: string;
}

interface RowProps extends Painting {
  readonly row: number;
  readonly first: number;
  readonly end: number;
  readonly cursorColumn: number | undefined;
}

/** Memoised, so that scrolling draws only the rows that it brings in. */
const Row = memo(function Row(props: RowProps): ReactNode {
  const { table, row, first, end, measure, scale, cursorColumn, cursorId } = props;
  const { edges, rowHeight, headerHeight, rowsBefore, headings } = table;
  const { label, cells } = table.rows[row];
  const drawn: ReactNode[] = [];
  let filled = edges[0];
  for (let column = first; column < end; column++) {
    const place = cells.get(column);
    if (!place) continue;
    const reading = measure.read(place.id);
    const { value, text, isStale } = reading;
    const width = edges[column + 1] - edges[column];
    const colours = typeof value === "number" && scale && coloursOf(scale.pixelOf(value));
    drawn.push(
      <div
        key={column}
        id={column === cursorColumn ? cursorId : undefined}
        role="gridcell"
        aria-colindex={column + 2}
        aria-label={`${place.name}: ${text}`}
        aria-selected={column === cursorColumn}
        className={isStale ? "stale" : undefined}
        data-member={place.id}
        data-blank={typeof value === "number" ? undefined : value}
        style={{ marginLeft: edges[column] - filled, width, ...colours }}
      >
        {textIn(reading, width)}
      </div>,
    );
    filled = edges[column + 1];
  }
  return (
    <div
      role="row"
      aria-rowindex={rowsBefore + headings.length + row + 1}
      style={{ top: headerHeight + row * rowHeight, height: rowHeight, lineHeight: `${rowHeight - 1}px` }}
    >
      <div
        role="rowheader"
        className={cursorColumn === undefined ? "" : "accent"}
        title={label}
        style={{ width: edges[0] }}
      >
        <bdi dir="ltr">{label}</bdi>
      </div>
      {drawn}
    </div>
  );
});

interface MapTableProps extends Painting {
  readonly viewport: Viewport;
  readonly cursor: { readonly row: number; readonly column: number } | undefined;
}

export function MapTable({ viewport, cursor, ...painting }: MapTableProps): ReactNode {
  const { title, headings, edges, top, height, headerHeight, rowHeight, rows, rowsBefore } = painting.table;
  const first = Math.max(
    0,
    edges.findLastIndex((edge) => edge <= viewport.left),
  );
  const end = Math.min(edges.length - 1, edges.findLastIndex((edge) => edge < viewport.right) + 1);
  const rowAt = (y: number): number => Math.floor((y - top - headerHeight) / rowHeight);
  const [firstRow, endRow] = [
    Math.max(0, rowAt(viewport.top)),
    Math.min(rows.length, rowAt(viewport.bottom) + 1),
  ];
  return (
    <div role="rowgroup" aria-label={title} style={{ top, height, minWidth: edges.at(-1) }}>
      <div className="map-header" style={{ height: headerHeight }}>
        <b aria-hidden title={title} style={{ width: edges[0] }}>
          {linesOf(title).join("\n")}
        </b>
        {headings.map((line, level) => (
          <div
            key={level}
            role="row"
            aria-rowindex={rowsBefore + level + 1}
            style={{ bottom: (headings.length - 1 - level) * HEADING_HEIGHT + 1, height: HEADING_HEIGHT }}
          >
            {line
              .filter((heading) => heading.text && heading.end > first && heading.first < end)
              .map(({ text, first: from, end: to }) => (
                <div
                  key={from}
                  role="columnheader"
                  aria-colindex={from + 2}
                  aria-colspan={to - from}
                  className={cursor && cursor.column >= from && cursor.column < to ? "accent" : ""}
                  title={text}
                  style={{ left: edges[from], width: edges[to] - edges[from] }}
                >
                  <span style={{ left: edges[0] }}>{text}</span>
                </div>
              ))}
          </div>
        ))}
      </div>
      {Array.from({ length: endRow - firstRow }, (_, at) => firstRow + at).map((row) => (
        <Row
          key={row}
          {...painting}
          {...{ row, first, end }}
          cursorColumn={row === cursor?.row ? cursor.column : undefined}
        />
      ))}
    </div>
  );
}
