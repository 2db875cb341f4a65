import { SERIES_COLOUR_COUNT } from "../../../../app/drawing/marks.ts";
import { columnsOf } from "../../../../app/protocol/labels.ts";
import { dimensionAlong, indexOf, ORIGIN, type Slicing, stackOf } from "../../../../app/protocol/slicing.ts";
import { narrow } from "../../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../../app/protocol/view.ts";
import type { Axes } from "../../../state/coordinates.ts";
import type { Shown } from "../../../state/shown.ts";

/** The most lines that are drawn at once: as many as there are colours to tell apart. */
const MAX_LINES = SERIES_COLOUR_COUNT;

/** The layers on show. */
export interface Lines {
  /** Lines by one by columns. */
  readonly operand: Operand;
  readonly firstLayer: number;
  readonly layerCount: number;
  /** A table's column name, and the line's coordinate or else its index. Empty for a lone line that has no name. */
  readonly names: readonly string[];
}

/** The page of lines that holds a layer. */
export function linesAround({ operand, labels }: Shown, axes: Axes, slicing: Slicing, layer: number): Lines {
  const stack = stackOf(operand, slicing);
  const [layerCount] = stack.shape;
  const firstLayer = Math.floor(Math.min(layer, layerCount - 1) / MAX_LINES) * MAX_LINES;
  const length = Math.min(MAX_LINES, layerCount - firstLayer);
  const [along, across] = [dimensionAlong(slicing, "column"), dimensionAlong(slicing, "layer")];
  const names = Array.from({ length }, (_, line) => {
    const index = indexOf(slicing, { ...ORIGIN, layer: firstLayer + line });
    const last = index.length - 1;
    const isColumnFixed = columnsOf(labels) && along !== last && across !== last;
    const column = isColumnFixed ? axes.coordinate(last, index[last])?.brief : undefined;
    const own = across < 0 ? "" : (axes.coordinate(across, index[across])?.brief ?? index[across]);
    return `${column ?? ""} ${own}`.trim();
  });
  return { operand: narrow(stack, 0, firstLayer, length), firstLayer, layerCount, names };
}
