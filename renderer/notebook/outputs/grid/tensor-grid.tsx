import {
  type ClipboardEvent,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useRef,
  useState,
} from "react";
import type { DType } from "../../../../app/protocol/dtype.ts";
import type { Labels } from "../../../../app/protocol/labels.ts";
import {
  byAxis,
  indexOf,
  picksText,
  type Position,
  sizeOf,
  type Slicing,
  slicingOf,
  spanAlong,
  stackOf,
} from "../../../../app/protocol/slicing.ts";
import { elementCount } from "../../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../../app/protocol/view.ts";
import { cellCharacters, type Extremes } from "../../../../app/text/columns.ts";
import { elementText } from "../../../../app/text/numbers.ts";
import { headerCharacters, type Labelling, titleAlong } from "../../../inspector/canvas/headers.ts";
import { binAt, readTile, type Tile } from "../../../inspector/canvas/tiles/tile.ts";
import { IndexStepper } from "../../../inspector/dimensions/index-stepper.tsx";
import { movedFocus } from "../../../inspector/navigation.ts";
import { placeText, useAxes } from "../../../state/coordinates.ts";
import { shapeText } from "../../../ui/format.ts";
import { type Size, useInnerSize } from "../../../ui/use-inner-size.ts";
import { useLatest } from "../../../ui/use-latest.ts";
import { GridRows, type GridTile } from "./grid-rows.tsx";
import "./grid.css";
import { type Scroller, scrollerFor, startShowing, useScroller } from "./scrolling.ts";

// These follow grid.css and the scroll bars of ui/theme.css. The font is bundled, so its width is known.
const ROW_PIXELS = 22;
const CHARACTER_PIXELS = 7;
const PADDING_PIXELS = 13;
const SCROLL_BAR_PIXELS = 10;

const MOST_ROWS = 10;
/** A longer name is cut short. */
const NAME_CHARACTERS = 18;

interface GridLayout {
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

function layOutGrid(labelling: Labelling, numberCharacters: number, viewport: Size): GridLayout {
  const { slicing } = labelling;
  const size = sizeOf(slicing);
  const headerPixels = spanAlong(slicing, "column") ? ROW_PIXELS : 0;
  const rowHeaderPixels = spanAlong(slicing, "row")
    ? textPixels(Math.max(3, headerCharacters(labelling, "row", NAME_CHARACTERS)))
    : 0;
  const characters = Math.max(numberCharacters, headerCharacters(labelling, "column", NAME_CHARACTERS));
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

interface TensorGridProps {
  /** Its shape is fixed for the component's life. */
  readonly view: ViewMetadata;
  readonly version: number | undefined;
  readonly range: Extremes | undefined;
  readonly labels: Labels | undefined;
}

function readOut(tile: GridTile | undefined, position: Position | undefined, dtype: DType): ReactNode {
  if (!tile || !position || binAt(tile, position) < 0) return null;
  const index = indexOf(tile.slicing, position);
  const { units, coordinates } = placeText(tile.axes, index, tile.slicing);
  return (
    <>
      [{index.join(", ")}] = <b>{elementText(tile.values, binAt(tile, position), dtype)}</b>
      {units}
      {coordinates && ` at ${coordinates}`}
    </>
  );
}

/** "lat (degrees_north) down, lon (degrees_east) across" */
function axesText(labelling: Labelling): string {
  const [down, across] = [titleAlong(labelling, "row"), titleAlong(labelling, "column")];
  return [down && `${down} down`, across && `${across} across`].filter(Boolean).join(", ");
}

/** The cells stay put while an empty box behind them gives the scroll bars their length. */
function Plane({ view, slicing, version, range, labels }: TensorGridProps & { slicing: Slicing }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const size = useInnerSize(element);
  const viewport = size ?? { width: 0, height: 0 };
  const axes = useAxes(labels);
  const labelling = { slicing, axes };
  const layout = layOutGrid(labelling, cellCharacters(view.dtype, range), viewport);
  const { rows, columns, rowHeaderPixels, columnPixels, height } = layout;
  const [row, setRow] = useScroller(element, "scrollTop", rows);
  const [column, setColumn] = useScroller(element, "scrollLeft", columns);
  const start = { layer: 0, row, column };
  const plan = {
    first: start,
    reach: { layer: 1, row: rows.page, column: columns.page },
    bin: byAxis(() => 1),
  };
  const key = size && version !== undefined ? JSON.stringify([view, version, slicing, plan]) : undefined;
  const { value, error } = useLatest(key, async () => ({
    ...((await readTile(stackOf(view, slicing), plan)) as Required<Tile>),
    slicing,
  }));
  const tile = value && !error ? { ...value, axes } : undefined;
  const [selected, setSelected] = useState<Position>();
  const [hovered, setHovered] = useState<Position>();
  const selectedId = useId();

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = movedFocus(selected ?? start, event, rows, columns);
    if (!next) return;
    event.preventDefault();
    setSelected(next);
    setHovered(undefined);
    setRow(startShowing(rows, row, next.row));
    setColumn(startShowing(columns, column, next.column));
  };
  const selectedIndex = tile && selected ? binAt(tile, selected) : -1;
  const onCopy = (event: ClipboardEvent): void => {
    if (!tile || selectedIndex < 0) return;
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
        className={`grid ${slicing.length === 0 ? "scalar" : ""}`}
        style={style}
        tabIndex={0}
        aria-label={`Values of a ${shapeText(view.shape)} ${view.dtype} tensor`}
        aria-readonly
        aria-rowcount={rows.count + (spanAlong(slicing, "column") ? 1 : 0)}
        aria-colcount={columns.count + (spanAlong(slicing, "row") ? 1 : 0)}
        aria-activedescendant={selectedIndex < 0 ? undefined : selectedId}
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
                {...{ tile, range, selected, selectedId }}
                dtype={view.dtype}
                onHover={setHovered}
                onSelect={setSelected}
              />
            )}
          </div>
        </div>
      </div>
      <p className="grid-readout">
        {error ?? readOut(tile, hovered ?? selected, view.dtype) ?? axesText(labelling)}
      </p>
    </>
  );
}

/** The small grid under a cell: a tensor of any rank, one plane at a time. `children` are a summary, shown above it. */
export function TensorGrid({ children, ...grid }: TensorGridProps & { children: ReactNode }): ReactNode {
  const { shape } = grid.view;
  // The last two dimensions go on screen, so a vector lies along a row.
  const [slicing, setSlicing] = useState(() =>
    slicingOf(shape, { row: shape.length - 2, column: shape.length - 1 }),
  );
  const axes = useAxes(grid.labels);
  const empty = elementCount(shape) === 0;
  return (
    <div className={`tensor-browser ${grid.labels?.dimensions.some(({ name }) => name) ? "named" : ""}`}>
      <div className="tensor-summary">{children}</div>
      {shape.length > 2 && !empty && (
        <div className="steppers" onClick={(event) => event.stopPropagation()}>
          {slicing.map(
            (index, dimension) =>
              typeof index === "number" && (
                <IndexStepper
                  key={dimension}
                  dimension={dimension}
                  size={shape[dimension]}
                  index={index}
                  onChange={(next) => setSlicing(slicing.with(dimension, next))}
                >
                  {axes.describe(dimension, index) || (axes.name(dimension) ?? `dim ${dimension}`)}
                </IndexStepper>
              ),
          )}
          <code className="hint">[{picksText(slicing, shape)}]</code>
        </div>
      )}
      {empty ? <p className="grid-empty hint">No elements</p> : <Plane {...grid} slicing={slicing} />}
    </div>
  );
}
