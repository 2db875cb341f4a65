import {
  type ClipboardEvent,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useRef,
  useState,
} from "react";
import { type DimensionMapping, indexAt } from "../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import type { Extremes } from "../../../app/text/columns.ts";
import { elementText } from "../../../app/text/numbers.ts";
import { shapeText } from "../../ui/format.ts";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { startShowing } from "./axis.ts";
import { layOutGrid } from "./grid-layout.ts";
import { GridRows } from "./grid-rows.tsx";
import { moveSelection, type Position } from "./navigation.ts";
import { useAxisScroll } from "./use-axis-scroll.ts";
import { indexInTile, type Tile, useTile } from "./use-tile.ts";

export interface TensorGridProps {
  /** Must have elements. */
  readonly view: ViewMetadata;
  readonly mapping: DimensionMapping;
  readonly version: number | undefined;
  readonly range: Extremes | undefined;
  /** A table's column names. */
  readonly names: readonly string[] | undefined;
}

function readOut(tile: Tile | undefined, position: Position | undefined, { dtype }: ViewMetadata): ReactNode {
  if (!tile || !position) return null;
  const index = indexInTile(tile, position);
  if (index === undefined) return null;
  return (
    <>
      [{indexAt(tile.mapping, position.row, position.column).join(", ")}] ={" "}
      <b>{elementText(tile.values, index, dtype)}</b>
    </>
  );
}

/** The cells stay put while an empty box behind them gives the scroll bars their length. */
export function TensorGrid({ view, mapping, version, range, names }: TensorGridProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const size = useInnerSize(element);
  const viewport = size ?? { width: 0, height: 0 };
  const { rows, columns, rowHeaderPixels, columnPixels, height } = layOutGrid(
    view,
    mapping,
    range,
    names,
    viewport,
  );
  const [row, setRow] = useAxisScroll(element, "scrollTop", rows);
  const [column, setColumn] = useAxisScroll(element, "scrollLeft", columns);
  const start = { row, column };
  const region = size && { mapping, start, rowCount: rows.visibleCount, columnCount: columns.visibleCount };
  const { value: tile, error } = useTile(view, version, region);
  const [selected, setSelected] = useState<Position>();
  const [hovered, setHovered] = useState<Position>();
  const selectedId = useId();

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = moveSelection(selected ?? start, event, rows, columns);
    if (!next) return;
    event.preventDefault();
    setSelected(next);
    setHovered(undefined);
    setRow(startShowing(rows, row, next.row));
    setColumn(startShowing(columns, column, next.column));
  };
  const selectedIndex = tile && selected && indexInTile(tile, selected);
  const onCopy = (event: ClipboardEvent): void => {
    if (!tile || selectedIndex === undefined) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", elementText(tile.values, selectedIndex, view.dtype));
  };

  const style = {
    height,
    overflowX: size && columns.lastStart > 0 ? "scroll" : "hidden",
    overflowY: rows.lastStart > 0 ? "scroll" : "hidden",
    "--row-header": `${rowHeaderPixels}px`,
    "--column": `${columnPixels}px`,
  } as CSSProperties;
  return (
    <>
      <div
        ref={element}
        role="grid"
        className={`grid ${mapping.length === 0 ? "scalar" : ""}`}
        style={style}
        tabIndex={0}
        aria-label={`Values of a ${shapeText(view.shape)} ${view.dtype} tensor`}
        aria-readonly
        aria-rowcount={rows.length + Number(mapping.includes("column"))}
        aria-colcount={columns.length + Number(mapping.includes("row"))}
        aria-activedescendant={selectedIndex === undefined ? undefined : selectedId}
        onFocus={() => setSelected((before) => before ?? start)}
        onKeyDown={onKeyDown}
        onCopy={onCopy}
        onPointerLeave={() => setHovered(undefined)}
      >
        <div
          role="presentation"
          style={{
            width: viewport.width + columns.scrollPixels,
            height: viewport.height + rows.scrollPixels,
          }}
        >
          <div role="rowgroup" style={viewport}>
            {tile && (
              <GridRows
                {...{ tile, range, names, selected, selectedId }}
                dtype={view.dtype}
                onHover={setHovered}
                onSelect={setSelected}
              />
            )}
          </div>
        </div>
      </div>
      <p className="grid-readout">{error ?? readOut(tile, hovered ?? selected, view)}</p>
    </>
  );
}
