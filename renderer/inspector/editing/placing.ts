// Between rows and columns on screen, and the tensor's own order of dimensions.
import type { ValueBlock } from "../../../app/protocol/edits.ts";
import {
  boxOf,
  dimensionAlong,
  type Selection,
  sizeOf,
  type Slicing,
  spanAlong,
} from "../../../app/protocol/slicing.ts";
import type { TileValues } from "../../../app/protocol/tiles.ts";
import { countText } from "../../../app/text/numbers.ts";

/** The names of the columns on screen, when a table's columns run across it. */
export function namesAcross(columns: readonly string[] | undefined, slicing: Slicing): string[] | undefined {
  const last = slicing.at(-1);
  if (!columns || last === undefined) return undefined;
  if (typeof last === "number") return spanAlong(slicing, "column") ? undefined : [columns[last]];
  if (last.axis !== "column") return undefined;
  return Array.from({ length: last.count }, (_, place) => columns[last.start + place * last.step]);
}

const sizeText = (rows: number, columns: number): string => `${countText(rows)} × ${countText(columns)}`;

/** What a block covers: the selection if it is one value, and otherwise its own size, from the selection's corner. */
export function coveredBy({ rows, columns }: ValueBlock, slicing: Slicing, selection: Selection): Selection {
  if (rows * columns === 1) return selection;
  const { first, size } = boxOf(selection);
  if (size.layer > 1) throw new Error("A table goes into one layer at a time, but several are selected.");
  const [rowsLeft, columnsLeft] = (["row", "column"] as const).map(
    (axis) => sizeOf(slicing)[axis] - first[axis],
  );
  if (rows > rowsLeft || columns > columnsLeft)
    throw new Error(
      `The paste is ${sizeText(rows, columns)}, but from here there is room for only ${sizeText(rowsLeft, columnsLeft)}.`,
    );
  return {
    anchor: { ...first, row: first.row + rows - 1, column: first.column + columns - 1 },
    focus: first,
  };
}

export function inTensorOrder({ rows, columns, values }: ValueBlock, slicing: Slicing): TileValues {
  if (dimensionAlong(slicing, "row") < dimensionAlong(slicing, "column")) return values;
  const parts = values.length / (rows * columns);
  const ordered = values.slice();
  for (let place = 0; place < values.length; place++) {
    const element = Math.floor(place / parts);
    ordered[((element % columns) * rows + Math.floor(element / columns)) * parts + (place % parts)] =
      values[place];
  }
  return ordered;
}
