import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";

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

export function ColumnHeader({ column, sort, onSort }: ColumnHeaderProps): ReactNode {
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
