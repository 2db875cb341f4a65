// Checks what is being saved, and lays it out as columns.
import { isComplex } from "../../protocol/dtype.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { Tensor, describe, viewOf } from "../../torch/tensor.ts";
import { asTensor, isTexts, membersOf } from "../members.ts";
import { MOST_COLUMNS, overLimit } from "./limits.ts";
import { quoted } from "./messages.ts";

/** A matrix, or one column of text. */
export type Part = Tensor | readonly string[];

interface Parts {
  readonly parts: readonly Part[];
  readonly names: readonly string[] | undefined;
  readonly height: number;
  readonly width: number;
}

/** With undefined in an array's holes, which `every` would pass over. */
const dense = (value: unknown): unknown => (Array.isArray(value) ? Array.from(value) : value);
const heightOf = (part: Part): number => (part instanceof Tensor ? part.sizes[0] : part.length);

function asMatrix(tensor: Tensor): Tensor {
  if (isComplex(tensor.dtype))
    throw new TypeError(`a table holds real numbers, but got ${describe(tensor)}; save as .npy`);
  if (tensor.ndim > 2)
    throw new RangeError(
      `a table has two dimensions, but got ${describe(tensor)}; reshape it, or save as .npy`,
    );
  const [height = 1, width = 1] = tensor.sizes;
  const [rowStride = 1, columnStride = 1] = tensor.strides;
  return viewOf(tensor, [height, width], [rowStride, columnStride]);
}

function asColumn(name: string, value: unknown): Part {
  const items = dense(value);
  if (isTexts(items)) return items;
  const isNumbers = Array.isArray(items) && items.every((item) => typeof item === "number");
  const tensor = isNumbers ? fromNested(items, "float64") : asTensor(value);
  if (tensor && tensor.ndim <= 1) return asMatrix(tensor);
  throw new TypeError(
    `a column is a 1-d tensor, or an array of strings or of numbers, but ${quoted(name)} is ${describe(value)}`,
  );
}

function ofTensor(tensor: Tensor): Parts {
  const matrix = asMatrix(tensor);
  const [height, width] = matrix.sizes;
  const own = "columns" in tensor ? tensor.columns : undefined;
  // A tensor can change shape in place after it is loaded.
  return { parts: [matrix], names: isTexts(own) && own.length === width ? own : undefined, height, width };
}

function ofColumns(value: unknown): Parts {
  const members = Array.isArray(value) ? undefined : membersOf(value);
  if (!members) throw new TypeError(`expected a tensor or an object of columns, but got ${describe(value)}`);
  const names = members.map(([name]) => String(name));
  const parts = members.map(([, column], index) => asColumn(names[index], column));
  const heights = parts.map(heightOf);
  const uneven = heights.findIndex((height) => height !== heights[0]);
  if (uneven >= 0)
    throw new RangeError(
      `${quoted(names[uneven])} has ${heights[uneven]} rows, but ${quoted(names[0])} has ${heights[0]}`,
    );
  return { parts, names, height: heights[0], width: parts.length };
}

export function partsOf(value: unknown, columns: unknown): Parts {
  const tensor = asTensor(value);
  const table = tensor ? ofTensor(tensor) : ofColumns(value);
  if (table.width === 0) throw new RangeError("a table needs at least one column");
  if (table.width > MOST_COLUMNS) throw overLimit("the table", MOST_COLUMNS, "columns");
  if (columns === undefined) return table;
  const names = dense(columns);
  if (!isTexts(names))
    throw new TypeError(`columns must be an array of strings, but got ${describe(columns)}`);
  if (names.length !== table.width)
    throw new RangeError(`columns must have ${table.width} names, but has ${names.length}`);
  return { ...table, names };
}
