// The part that two tensors both have. It starts at index 0, so it is either view with a smaller shape.
import { elementCount } from "./view-geometry.ts";

export function haveOneShape(a: { shape: readonly number[] }, b: { shape: readonly number[] }): boolean {
  return a.shape.length === b.shape.length && a.shape.every((size, dim) => size === b.shape[dim]);
}

/** The smaller shape, if it fits in the larger and has elements. A transposed or reshaped tensor has no overlap. */
export function overlapOf(a: readonly number[], b: readonly number[]): readonly number[] | undefined {
  if (a.length !== b.length) return undefined;
  const smaller = [a, b].find((shape) => shape.every((size, dim) => size === Math.min(a[dim], b[dim])));
  return smaller && elementCount(smaller) > 0 ? smaller : undefined;
}

/** What takes the overlap out of a tensor in a cell, such as "[:32000]". Empty if that is all of it. */
export function overlapSlice(shape: readonly number[], overlap: readonly number[]): string {
  const spans = overlap.map((size, dim) => (size < shape[dim] ? `:${size}` : ":"));
  const needed = spans.slice(0, spans.findLastIndex((span) => span !== ":") + 1);
  return needed.length > 0 ? `[${needed.join(", ")}]` : "";
}
