import { SERIES_COLOUR_COUNT } from "../../../../app/drawing/marks.ts";
import { visible } from "../../../../app/protocol/plain-text.ts";
import { dimensionAlong, indexOf, ORIGIN, type Slicing, stackOf } from "../../../../app/protocol/slicing.ts";
import { narrow } from "../../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../../app/protocol/view.ts";
import type { Shown } from "../../../state/shown.ts";

/** The most lines that are drawn at once: as many as there are colours to tell apart. */
const MAX_LINES = SERIES_COLOUR_COUNT;

/** The layers on show. */
export interface Lines {
  /** Lines by one by columns. */
  readonly operand: Operand;
  readonly firstLayer: number;
  readonly layerCount: number;
  /** A table's column name, or else the line's index. Empty for a lone line that has no name. */
  readonly names: readonly string[];
}

/** The page of lines that holds a layer. */
export function linesAround({ operand, columns }: Shown, slicing: Slicing, layer: number): Lines {
  const stack = stackOf(operand, slicing);
  const [layerCount] = stack.shape;
  const firstLayer = Math.floor(Math.min(layer, layerCount - 1) / MAX_LINES) * MAX_LINES;
  const length = Math.min(MAX_LINES, layerCount - firstLayer);
  const [along, across] = [dimensionAlong(slicing, "column"), dimensionAlong(slicing, "layer")];
  const names = Array.from({ length }, (_, line) => {
    const index = indexOf(slicing, { ...ORIGIN, layer: firstLayer + line });
    const name = visible((along !== index.length - 1 && columns?.[index.at(-1)!]) || "");
    if (across < 0) return name;
    return across === index.length - 1 && name ? name : `${name} ${index[across]}`.trim();
  });
  return { operand: narrow(stack, 0, firstLayer, length), firstLayer, layerCount, names };
}
