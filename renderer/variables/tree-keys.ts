import type { KeyboardEvent } from "react";
import { treeKeyOutcome } from "../ui/tree-keys.ts";
import type { TreeRow } from "./tree-rows.ts";

/** What a key does at a row: go to another, or act on it. */
export function outcomeOf(
  event: KeyboardEvent,
  rows: readonly TreeRow[],
  index: number,
): number | "activate" | undefined {
  if (event.ctrlKey || event.altKey || event.metaKey) return undefined;
  const row = rows[index];
  return treeKeyOutcome(
    event.key,
    rows,
    index,
    row.kind === "value" && row.value.opens ? row.isOpen : undefined,
  );
}
