import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
} from "react";
import { type Column, ColumnHeader, type Sort } from "./column-header.tsx";
import "./row-table.css";

const ROW_PIXELS = 24;
const HEADER_PIXELS = 26;

export interface TableRow {
  readonly id: string;
  readonly depth?: number;
  /** Undefined for a row that holds no others. */
  readonly isExpanded?: boolean;
}

interface RowTableProps<Row extends TableRow> {
  readonly role: "grid" | "treegrid";
  readonly label: string;
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  readonly cellsOf: (row: Row) => ReactNode;
  /** Shown when there are no rows. */
  readonly hint: string;
  /** Changes when the user asks for other rows or another order, and not when the data changes. */
  readonly orderKey: string;
  readonly selectedId: string | undefined;
  readonly onSelect: (row: Row) => void;
  readonly onToggle?: (row: Row) => void;
  readonly sort?: Sort;
  readonly onSort?: (sort: Sort) => void;
  readonly onVisible: (ids: readonly string[]) => void;
}

/** Lays out only the rows on screen. The focus stays on the table, since a row may leave the page at any time. */
export function RowTable<Row extends TableRow>(props: RowTableProps<Row>): ReactNode {
  const { role, label, columns, rows, cellsOf, hint, selectedId, onSelect, onToggle, onVisible, orderKey } =
    props;
  const scroller = useRef<HTMLDivElement>(null);
  const tableId = useId();
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised by a compiler
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
    paddingStart: HEADER_PIXELS,
    scrollPaddingStart: HEADER_PIXELS,
  });
  const items = virtualizer.getVirtualItems();
  const selectedItem = items.find(({ index }) => rows[index].id === selectedId);
  useEffect(() => onVisible(items.map(({ index }) => rows[index].id)), [items, rows, onVisible]);

  // A new order is read from its top.
  useEffect(() => void scroller.current!.scrollTo({ top: 0 }), [orderKey]);

  // The inspector may open over the very row that asked for it.
  const revealSelected = useEffectEvent(() => {
    const index = rows.findIndex(({ id }) => id === selectedId);
    if (index >= 0 && scroller.current!.matches(":focus")) virtualizer.scrollToIndex(index);
  });
  const height = virtualizer.scrollRect?.height;
  useEffect(() => revealSelected(), [height]);

  const moveTo = (wanted: number): void => {
    const index = Math.max(0, Math.min(wanted, rows.length - 1));
    onSelect(rows[index]);
    virtualizer.scrollToIndex(index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || rows.length === 0) return;
    const index = rows.findIndex(({ id }) => id === selectedId);
    const row = rows[Math.max(index, 0)];
    const page = Math.max(1, Math.floor((scroller.current!.clientHeight - HEADER_PIXELS) / ROW_PIXELS) - 1);
    const toggle = (): void => (row.isExpanded === undefined ? moveTo(index) : onToggle?.(row));
    const toParent = (): void => {
      const parent = rows.findLastIndex(({ depth = 0 }, above) => above < index && depth < (row.depth ?? 0));
      moveTo(parent < 0 ? index : parent);
    };
    const actions: Partial<Record<string, () => void>> = {
      ArrowDown: () => moveTo(index + 1),
      ArrowUp: () => moveTo(index - 1),
      PageDown: () => moveTo(index + page),
      PageUp: () => moveTo(index - page),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowRight: () => (row.isExpanded ? moveTo(index + 1) : toggle()),
      ArrowLeft: () => (row.isExpanded ? toggle() : toParent()),
      Enter: toggle,
      " ": toggle,
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]!();
  };

  return (
    <div
      ref={scroller}
      role={role}
      aria-label={label}
      aria-rowcount={rows.length + 1}
      aria-activedescendant={selectedItem && `${tableId}-${selectedItem.index}`}
      tabIndex={0}
      className="row-table"
      style={{ "--columns": columns.map(({ width }) => width).join(" ") } as CSSProperties}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
        <div role="row" aria-rowindex={1} className="table-header" style={{ height: HEADER_PIXELS }}>
          {columns.map((column) => (
            <ColumnHeader key={column.title} column={column} sort={props.sort} onSort={props.onSort} />
          ))}
        </div>
        {items.map(({ index, start }) => {
          const row = rows[index];
          return (
            <div
              key={row.id}
              id={`${tableId}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              aria-level={role === "treegrid" ? (row.depth ?? 0) + 1 : undefined}
              aria-expanded={row.isExpanded}
              aria-selected={row.id === selectedId}
              className="table-row"
              style={{ top: start, height: ROW_PIXELS, "--depth": row.depth } as CSSProperties}
              onClick={() => {
                onSelect(row);
                if (row.isExpanded !== undefined) onToggle?.(row);
              }}
            >
              {cellsOf(row)}
            </div>
          );
        })}
      </div>
      {rows.length === 0 && <p className="table-hint">{hint}</p>}
    </div>
  );
}
