import { ArrowDown, ArrowUp } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { Tree, type TreeProps, type TreeRow } from "../../ui/tree.tsx";
import "./row-table.css";

export interface Column {
  readonly title: string;
  readonly hint?: string;
  /** A track of a CSS grid. */
  readonly width: string;
  readonly isNumeric?: boolean;
}

export interface Sort {
  readonly title: string;
  readonly direction: "ascending" | "descending";
}

interface ColumnHeaderProps {
  readonly column: Column;
  readonly sort: Sort | undefined;
  readonly onSort: ((sort: Sort) => void) | undefined;
}

function ColumnHeader({ column, sort, onSort }: ColumnHeaderProps): ReactNode {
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
    <div role="columnheader" aria-sort={direction} className={isNumeric ? "numeric" : ""} title={hint}>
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

interface RowTableProps<Row extends TreeRow> extends Omit<TreeProps<Row>, "className"> {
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
  const cells = columns.map((column) => <ColumnHeader key={column.title} {...{ column, sort, onSort }} />);
  return (
    <>
      <Tree
        {...tree}
        className="row-table"
        style={{ "--columns": columns.map(({ width }) => width).join(" ") } as CSSProperties}
        header={{ cells, height: HEADER_PIXELS }}
        heightOf={() => ROW_PIXELS}
        attributesOf={() => ({ className: "table-row" })}
      />
      {tree.rows.length === 0 && <p className="table-hint">{hint}</p>}
    </>
  );
}
