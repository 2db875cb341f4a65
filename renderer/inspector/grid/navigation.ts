import { clamp } from "../../ui/clamp.ts";
import { type Axis } from "./axis.ts";

export interface Position {
  readonly row: number;
  readonly column: number;
}

type Keys = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey">;

/** Where a key moves the selection, as in a spreadsheet, or undefined for a key that is not the grid's. */
export function moveSelection(
  { row, column }: Position,
  keys: Keys,
  rows: Axis,
  columns: Axis,
): Position | undefined {
  const far = keys.ctrlKey || keys.metaKey;
  const step = far ? Infinity : 1;
  const endStep = far || columns.length === 1 ? Infinity : 0;
  const columnPage = rows.length === 1 ? columns.visibleCount : 0;
  const moves: Partial<Record<string, [rows: number, columns: number]>> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-rows.visibleCount, -columnPage],
    PageDown: [rows.visibleCount, columnPage],
    Home: [-endStep, -Infinity],
    End: [endStep, Infinity],
  };
  const move = moves[keys.key];
  return (
    move && {
      row: clamp(row + move[0], 0, rows.length - 1),
      column: clamp(column + move[1], 0, columns.length - 1),
    }
  );
}
