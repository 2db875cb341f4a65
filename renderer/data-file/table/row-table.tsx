import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, type Ref, useRef } from "react";
import { Tree, type TreeProps, type TreeRow } from "../../ui/tree.tsx";
import { type Sizing, useColumnWidths } from "./column-widths.ts";
import "./row-table.css";

/** The first is the names. Each is as wide as its cells need. */
export interface Column extends Sizing {
  readonly title: string;
  readonly hint?: string;
}

export interface Sort {
  readonly title: string;
  readonly direction: "ascending" | "descending";
}

interface ColumnHeaderProps {
  readonly ref: Ref<HTMLDivElement> | undefined;
  readonly column: Column;
  readonly sort: Sort | undefined;
  readonly onSort: ((sort: Sort) => void) | undefined;
}

function ColumnHeader({ ref, column, sort, onSort }: ColumnHeaderProps): ReactNode {
  const { title, hint, isNumeric } = column;
  const direction = sort?.title === title ? sort.direction : undefined;
  // People sort numbers to find the largest.
  const ascendsNext = direction ? direction === "descending" : !isNumeric;
  const Arrow = direction === "ascending" ? ArrowUp : ArrowDown;
  const contents = (
    <>
      {title}
      {direction && <Arrow size={11} aria-hidden />}
    </>
  );
  return (
    <div
      ref={ref}
      role="columnheader"
      aria-sort={direction}
      className={isNumeric ? "numeric" : ""}
      title={hint}
    >
      {onSort ? (
        <button
          type="button"
          onClick={() => onSort({ title, direction: ascendsNext ? "ascending" : "descending" })}
        >
          {contents}
        </button>
      ) : (
        <span>{contents}</span>
      )}
    </div>
  );
}

const ROW_PIXELS = 24;
const HEADER_PIXELS = 26;

export interface RowTableProps<Row extends TreeRow> extends Omit<TreeProps<Row>, "className"> {
  readonly columns: readonly Column[];
  /** Shown when there are no rows. */
  readonly hint: string;
  readonly sort?: Sort;
  readonly onSort?: (sort: Sort) => void;
}

export function RowTable<Row extends TreeRow>({
  columns,
  hint,
  sort,
  onSort,
  ...tree
}: RowTableProps<Row>): ReactNode {
  const firstHeader = useRef<HTMLDivElement>(null);
  useColumnWidths(firstHeader, columns, [tree.orderKey, ...columns.map(({ title }) => title)].join());
  const cells = columns.map((column, at) => (
    <ColumnHeader key={column.title} ref={at === 0 ? firstHeader : undefined} {...{ column, sort, onSort }} />
  ));
  return (
    <>
      <Tree
        {...tree}
        className="row-table"
        header={{ cells, height: HEADER_PIXELS }}
        heightOf={() => ROW_PIXELS}
        attributesOf={() => ({ className: "table-row" })}
      />
      {tree.rows.length === 0 && <p className="table-hint">{hint}</p>}
    </>
  );
}
