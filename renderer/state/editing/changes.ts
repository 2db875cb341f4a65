// Each change works on the cells as they are now, and gives the change that reverses it. So an undo
// does not go back to an old copy of the notebook, and keeps whatever has been typed or run since.
import { type Cell, objectOrEmpty } from "../../../app/notebook/notebook.ts";
import { replaceCells, type Replacement } from "./replace-cells.ts";
import { applyEdits, rebaseEdits, rebaseOffset, type TextEdit } from "./text-edits.ts";

type Form = Pick<Cell, "type" | "rest">;
type Results = Pick<Cell, "outputs" | "executionCount">;

export const NO_RESULTS: Results = { outputs: [], executionCount: null };

export type Change =
  | { readonly kind: "insert"; readonly cells: readonly Cell[]; readonly index: number }
  /** The cells of a removal or a move are neighbours. A move's `index` is where the first of them ends up. */
  | { readonly kind: "remove"; readonly index: number; readonly count: number }
  | { readonly kind: "move"; readonly from: number; readonly count: number; readonly index: number }
  | { readonly kind: "form"; readonly index: number; readonly form: Form }
  | { readonly kind: "results"; readonly index: number; readonly results: Results }
  /** `base` is the source to which the offsets refer. */
  | {
      readonly kind: "edit";
      readonly index: number;
      readonly base: string;
      readonly edits: readonly TextEdit[];
    }
  /** `second` takes the text after the offset, less the `gap`. */
  | {
      readonly kind: "split";
      readonly index: number;
      readonly base: string;
      readonly offset: number;
      readonly gap: string;
      readonly second: Cell;
    }
  | { readonly kind: "join"; readonly index: number; readonly gap: string }
  | Replacement;

/** Changes `cells` in place. */
export function applyChange(cells: Cell[], change: Change): Change {
  if (change.kind === "replace") return replaceCells(cells, change);
  const { index } = change;
  const cell = cells[index];
  switch (change.kind) {
    case "insert":
      cells.splice(index, 0, ...change.cells);
      return { kind: "remove", index, count: change.cells.length };
    case "remove":
      return { kind: "insert", index, cells: cells.splice(index, change.count) };
    case "move":
      cells.splice(index, 0, ...cells.splice(change.from, change.count));
      return { ...change, from: index, index: change.from };
    case "form":
      cells[index] = { ...cell, ...change.form, ...(change.form.type !== "code" && NO_RESULTS) };
      return { ...change, form: { type: cell.type, rest: cell.rest } };
    case "results": {
      // Old results never take the place of newer ones.
      if (change.results.executionCount === null || cell.executionCount === null)
        cells[index] = { ...cell, ...change.results };
      return { ...change, results: { outputs: cell.outputs, executionCount: cell.executionCount } };
    }
    case "edit": {
      const { text, inverse } = applyEdits(cell.source, rebaseEdits(change.base, cell.source, change.edits));
      cells[index] = { ...cell, source: text };
      return { ...change, base: text, edits: inverse };
    }
    case "split": {
      const offset = rebaseOffset(change.base, cell.source, change.offset);
      const gap = cell.source.startsWith(change.gap, offset) ? change.gap : "";
      const second = { ...change.second, source: cell.source.slice(offset + gap.length) };
      cells.splice(index, 1, { ...cell, source: cell.source.slice(0, offset) }, second);
      return { kind: "join", index, gap };
    }
    case "join": {
      const { gap } = change;
      const second = cells[index + 1];
      const source = cell.source + gap + second.source;
      cells.splice(index, 2, { ...cell, source });
      return { kind: "split", index, base: source, offset: cell.source.length, gap, second };
    }
  }
}

/** nbformat allows outputs only in a code cell, and attachments only in the others. */
export function changeType(cell: Cell, index: number, type: string): Change[] {
  if (cell.type === type) return [];
  const { attachments: _attachments, ...bare } = cell.rest;
  return [
    { kind: "results", index, results: NO_RESULTS },
    { kind: "form", index, form: { type, rest: type === "code" ? bare : cell.rest } },
  ];
}

/** Makes the first line a heading of this level. */
export function makeHeading(cell: Cell, index: number, level: number): Change[] {
  const edit = { start: 0, end: /^(#+[ \t]*)?/.exec(cell.source)![0].length, text: `${"#".repeat(level)} ` };
  return [...changeType(cell, index, "markdown"), { kind: "edit", index, base: cell.source, edits: [edit] }];
}

/** The line breaks round the caret go to neither half. */
export function splitAt(cell: Cell, index: number, caret: number, secondId: string): Change[] {
  const { source } = cell;
  let [offset, end] = [caret, caret];
  while (offset > 0 && "\r\n".includes(source[offset - 1])) offset--;
  while (end < source.length && "\r\n".includes(source[end])) end++;
  const second = { ...cell, ...NO_RESULTS, id: secondId };
  return [{ kind: "split", index, base: source, offset, gap: source.slice(offset, end), second }];
}

/** Joins neighbours into the first of them, which is at `index`. */
export function merge(cells: readonly Cell[], index: number): Change[] {
  const [{ type, rest }, ...others] = cells;
  const changes = others.map((): Change => ({ kind: "join", index, gap: "\n\n" }));
  const attached = cells.flatMap((cell) => Object.entries(objectOrEmpty(cell.rest.attachments)));
  if (type === "code" || others.length === 0 || attached.length === 0) return changes;
  const form = { type, rest: { ...rest, attachments: Object.fromEntries(attached) } };
  return [...changes, { kind: "form", index, form }];
}
