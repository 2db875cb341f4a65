import { placeIn, type Position, positionOf, type Slicing, wholeSpan } from "../../app/protocol/slicing.ts";
import { clamp } from "../ui/clamp.ts";
import type { InspectionStore } from "./inspection.ts";

/** Selects an element of the whole tensor and brings it into view. A span that leaves it out becomes whole. */
export function goTo(store: InspectionStore, index: readonly number[]): void {
  const { shape, slicing: before, revealCount } = store.getState();
  const slicing: Slicing = before.map((pick, dimension) => {
    if (typeof pick === "number") return index[dimension];
    return placeIn(pick, index[dimension]) === undefined ? { ...pick, ...wholeSpan(shape[dimension]) } : pick;
  });
  const focus = positionOf(slicing, index)!;
  store.setState({
    slicing,
    selection: { anchor: focus, focus },
    revealCount: revealCount + 1,
    playing: false,
  });
}

export type Keys = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "shiftKey">;

/** The rows or the columns of a grid. */
export interface Cells {
  readonly count: number;
  /** How many are in view. */
  readonly page: number;
}

export function cellsIn(viewportPixels: number, count: number, cellPixels: number): Cells {
  return { count, page: clamp(Math.floor(viewportPixels / cellPixels), 1, count) };
}

/** Where a key moves the focus, as in a spreadsheet, or undefined for a key that does not. */
export function movedFocus(focus: Position, keys: Keys, rows: Cells, columns: Cells): Position | undefined {
  const isFar = keys.ctrlKey || keys.metaKey;
  const step = isFar ? Infinity : 1;
  const endStep = isFar || columns.count === 1 ? Infinity : 0;
  const columnPage = rows.count === 1 ? columns.page : 0;
  const moves: Partial<Record<string, [rows: number, columns: number]>> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-rows.page, -columnPage],
    PageDown: [rows.page, columnPage],
    Home: [-endStep, -Infinity],
    End: [endStep, Infinity],
  };
  const move = moves[keys.key];
  return (
    move && {
      layer: focus.layer,
      row: clamp(focus.row + move[0], 0, rows.count - 1),
      column: clamp(focus.column + move[1], 0, columns.count - 1),
    }
  );
}
