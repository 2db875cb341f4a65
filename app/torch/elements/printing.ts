import { onText } from "../../protocol/device.ts";
import { isComplex, isFloating } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { printFormat } from "../../text/columns.ts";
import { complexText, exactText } from "../../text/numbers.ts";
import { indexAt, positions, type Sizes } from "../layout/shape.ts";
import { deviceOf, type Tensor } from "../tensor.ts";
import { classNameOf } from "../types/class-names.ts";
import { elementAt, toList, type Element, type Nested } from "./read.ts";

/** The longest run that is printed whole, of columns, of rows, and along any earlier dimension. */
const LONGEST = [10, 20, 6];
/** How many are kept at each end of a longer one. */
const EDGE = [4, 5, 2];
const MOST_MATRICES = 12;
const MOST_INLINE = 16;
const GAP = "...";

/** The indices to print along a dimension, with null for the gap. */
function shownIndices(size: number, fromEnd: number): (number | null)[] {
  const level = Math.min(fromEnd, 2);
  if (size <= LONGEST[level]) return positions(size);
  const edge = positions(EDGE[level]);
  return [...edge, null, ...edge.map((index) => size - edge.length + index)];
}

/** The indices of the matrices to print, with null for a gap. */
function shownMatrices(leading: Sizes): (number[] | null)[] {
  const count = elementCount(leading);
  const flat = count <= MOST_MATRICES ? positions(count) : shownIndices(count, 2);
  return flat.map((position) => (position === null ? null : indexAt(position, leading)));
}

function notationFor({ dtype, ndim }: Tensor, shown: Element[]): (value: number) => string {
  if (ndim === 0) return (value) => exactText(value, dtype);
  if (!isFloating(dtype) && !isComplex(dtype)) return String;
  return printFormat(
    shown.flatMap((element) =>
      typeof element === "object" ? [element.real, element.imag] : Number(element),
    ),
  );
}

function elementText(element: Element, notation: (value: number) => string): string {
  if (typeof element !== "object") return typeof element === "number" ? notation(element) : String(element);
  return complexText(notation(element.real), notation(element.imag));
}

function bodyLines(tensor: Tensor): string[] {
  const { strides, ndim: rank } = tensor;
  if (rank === 0) return [elementText(elementAt(tensor, tensor.offset), notationFor(tensor, []))];
  const rows = rank === 1 ? [0] : shownIndices(tensor.sizes[rank - 2], 1);
  const columns = shownIndices(tensor.sizes[rank - 1], 0);
  const matrices = shownMatrices(tensor.sizes.slice(0, -2));
  const read = (index: number[]): Element =>
    elementAt(
      tensor,
      index.slice(-rank).reduce((offset, at, dim) => offset + at * strides[dim], tensor.offset),
    );
  const grids = matrices.map((matrix) =>
    rows.map((row) =>
      columns.map((column) =>
        matrix && row !== null && column !== null ? read([...matrix, row, column]) : null,
      ),
    ),
  );

  const notation = notationFor(
    tensor,
    grids.flat(2).filter((element) => element !== null),
  );
  const texts = grids.map((grid) =>
    grid.map((row) => row.map((cell) => (cell === null ? GAP : elementText(cell, notation)))),
  );
  const width = Math.max(...texts.flat(2).map((text) => text.length));

  return matrices.flatMap((matrix, index) => {
    const lines = matrix
      ? texts[index].map((row) => row.map((text) => text.padStart(width)).join("  "))
      : [GAP];
    if (matrix && rank > 2) lines.unshift(`[${matrix.join(", ")}, :, :]`);
    return index > 0 ? ["", ...lines] : lines;
  });
}

function label(tensor: Tensor, name: string): string {
  return `${name} ${tensor.ndim === 0 ? "with no dimension" : `of size ${tensor.sizes.join("x")}`}${onText(deviceOf(tensor))}`;
}

/** Aligned rows, with long dimensions elided, and a last line that gives the type and size. */
export function print(tensor: Tensor, name = classNameOf(tensor)): string {
  return [...(tensor.numel() > 0 ? bodyLines(tensor) : []), `[${label(tensor, name)}]`].join("\n");
}

/** One line, for a tensor inside an object or an array: its type and size, and its elements if they are few. */
export function printInline(tensor: Tensor, name = classNameOf(tensor)): string {
  if (tensor.numel() === 0 || tensor.numel() > MOST_INLINE) return `[${label(tensor, name)}]`;
  const list = toList(tensor);
  const flat = (item: Nested<Element>): Element[] => (Array.isArray(item) ? item.flatMap(flat) : [item]);
  const notation = notationFor(tensor, flat(list));
  const text = (item: Nested<Element>): string =>
    Array.isArray(item) ? `[${item.map(text).join(", ")}]` : elementText(item, notation);
  return `[${label(tensor, name)}: ${text(list)}]`;
}
