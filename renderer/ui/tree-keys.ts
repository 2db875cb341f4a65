const PAGE_ROWS = 10;

/** What a key does at a row of a tree: go to another, or act on it. `isOpen` is undefined for a leaf. */
export function treeKeyOutcome(
  key: string,
  rows: readonly { readonly depth: number }[],
  index: number,
  isOpen: boolean | undefined,
): number | "activate" | undefined {
  const row = rows[index];
  const parent = (): number => rows.findLastIndex(({ depth }, other) => other < index && depth < row.depth);
  const outcomes: Record<string, number | "activate" | undefined> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + PAGE_ROWS,
    PageUp: index - PAGE_ROWS,
    Home: 0,
    End: rows.length - 1,
    ArrowRight: isOpen === false ? "activate" : isOpen ? index + 1 : index,
    ArrowLeft: isOpen ? "activate" : row.depth > 0 ? parent() : index,
    Enter: "activate",
    " ": "activate",
  };
  return outcomes[key];
}
