import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { clamp } from "../../ui/clamp.ts";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { layOut, type Position, positionOf, step, type Table } from "./geometry.ts";
import { MapTable } from "./map-table.tsx";
import type { Measure } from "./measure.ts";
import type { Section } from "./sections.ts";

/** What is drawn reaches past the screen to a multiple of this, so that most scrolling draws nothing. */
const OVERSCAN = 128;
const ROWS_PER_PAGE = 10;

const MOVES: Partial<Record<string, readonly [down: number, across: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-ROWS_PER_PAGE, 0],
  PageDown: [ROWS_PER_PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** Scrolls a cell out from under the header and the labels, or in from beyond the other sides. */
function reveal(element: HTMLElement, table: Table, { row, column }: Position): void {
  const { top, headerHeight, rowHeight, edges } = table;
  const above = top + row * rowHeight;
  const [lowest, leftmost] = [
    above + headerHeight + rowHeight - element.clientHeight,
    edges[column + 1] - element.clientWidth,
  ];
  element.scrollTop = clamp(element.scrollTop, lowest, above);
  element.scrollLeft = clamp(element.scrollLeft, leftmost, edges[column] - edges[0]);
}

const memberAt = ({ target }: MouseEvent): string | undefined => (target as HTMLElement).dataset.member;

interface MapGridProps {
  readonly sections: readonly Section[];
  readonly measure: Measure;
  readonly scale: ColourScale | undefined;
  readonly selectedId: string | undefined;
  readonly onSelect: (id: string, opens: boolean) => void;
  readonly onHover: (id: string | undefined) => void;
}

export function MapGrid({
  sections,
  measure,
  scale,
  selectedId,
  onSelect,
  onHover,
}: MapGridProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const size = useInnerSize(element);
  const tables = useMemo(() => (size ? layOut(sections, size) : []), [sections, size]);
  const cursor = useMemo(() => positionOf(tables, selectedId), [tables, selectedId]);
  const [left, setLeft] = useState(0);
  const [top, setTop] = useState(0);

  // Opening the inspector takes most of the room, and must not hide the cell that was clicked.
  const revealCursor = useEffectEvent(() => cursor && reveal(element.current!, tables[cursor.table], cursor));
  useLayoutEffect(() => void revealCursor(), [selectedId, size]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (tables.length === 0 || (!move && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    const start = {
      table: 0,
      row: 0,
      column: [...tables[0].rows[0].cells.keys()].reduce((a, b) => Math.min(a, b)),
    };
    const { table, row, column } = cursor && move ? step(tables, cursor, ...move) : (cursor ?? start);
    onSelect(tables[table].rows[row].cells.get(column)!.id, !move);
  };

  const [right, bottom] = [left + (size?.width ?? 0) + OVERSCAN, top + (size?.height ?? 0) + OVERSCAN];
  const last = tables.at(-1);
  return (
    <div
      ref={element}
      role="grid"
      aria-label="Map of the model"
      aria-rowcount={last ? last.rowsBefore + last.headings.length + last.rows.length : 0}
      aria-activedescendant={cursor && cursorId}
      className="map-grid"
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollLeft, scrollTop } }) => {
        setLeft(scrollLeft - (scrollLeft % OVERSCAN));
        setTop(scrollTop - (scrollTop % OVERSCAN));
      }}
      onClick={(event) => {
        const id = memberAt(event);
        if (id !== undefined) onSelect(id, true);
      }}
      onMouseMove={(event) => onHover(memberAt(event))}
      onMouseLeave={() => onHover(undefined)}
    >
      <div
        style={{
          height: last && last.top + last.height,
          minWidth: tables.reduce((most, { edges }) => Math.max(most, edges.at(-1)!), 0),
        }}
      >
        {tables.map(
          (table, at) =>
            table.top < bottom &&
            table.top + table.height > top && (
              <MapTable
                key={at}
                {...{ table, measure, scale, cursorId }}
                viewport={{ left, right, top, bottom }}
                cursor={cursor?.table === at ? cursor : undefined}
              />
            ),
        )}
      </div>
      {sections.length === 0 && <p className="table-hint">No name matches.</p>}
    </div>
  );
}
