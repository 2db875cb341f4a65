import type { KeyboardEvent } from "react";
import type { TreeRow } from "./tree-rows.ts";

const PAGE_ROWS = 10;

/** What a key does at a row: go to another, or act on it. */
export function outcomeOf(
  event: KeyboardEvent,
  rows: readonly TreeRow[],
  index: number,
): number | "activate" | undefined {
  if (event.ctrlKey || event.altKey || event.metaKey) return undefined;
  const row = rows[index];
  const isOpen = row.kind === "value" && row.isOpen;
  const isClosed = row.kind === "value" && row.value.opens && !isOpen;
  const parent = (): number => rows.findLastIndex(({ depth }, other) => other < index && depth < row.depth);
  const outcomes: Record<string, number | "activate" | undefined> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + PAGE_ROWS,
    PageUp: index - PAGE_ROWS,
    Home: 0,
    End: rows.length - 1,
    ArrowRight: isClosed ? "activate" : isOpen ? index + 1 : index,
    ArrowLeft: isOpen ? "activate" : row.depth > 0 ? parent() : index,
    Enter: "activate",
    " ": "activate",
  };
  return outcomes[event.key];
}
