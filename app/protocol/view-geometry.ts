import { type DType, ELEMENT_BYTES, isComplex } from "./dtype.ts";
import type { Operand, ViewMetadata } from "./view.ts";

export function elementCount(shape: readonly number[]): number {
  let count = 1;
  for (let dim = 0; dim < shape.length; dim++) {
    // Huge sizes before it may have overflowed, and infinity times 0 is NaN.
    if (shape[dim] === 0) return 0;
    count *= shape[dim];
  }
  return count;
}

/** The size of the view's elements. A broadcast view holds fewer bytes than this. */
export function viewBytes(view: ViewMetadata): number {
  return elementCount(view.shape) * ELEMENT_BYTES[view.dtype];
}

/** True when every element lies within a storage of this size. */
export function fitsIn({ dtype, offset, shape, strides }: ViewMetadata, bytes: number): boolean {
  const reach = (pick: typeof Math.min): number =>
    strides.reduce((sum, stride, dimension) => sum + pick(0, stride * (shape[dimension] - 1)), offset);
  return shape.includes(0) || (reach(Math.min) >= 0 && (reach(Math.max) + 1) * ELEMENT_BYTES[dtype] <= bytes);
}

/** True when the elements lie in row-major order with no gaps. */
export function isContiguous({ shape, strides }: ViewMetadata): boolean {
  return (
    elementCount(shape) === 0 ||
    shape.every(
      (size, dimension) => size === 1 || strides[dimension] === elementCount(shape.slice(dimension + 1)),
    )
  );
}

/** The views that an operand reads. */
export function viewsOf({ minus, ...view }: Operand): ViewMetadata[] {
  return minus ? [view, minus] : [view];
}

/** Makes the same change to each view that an operand reads. */
export function mapViews(operand: Operand, change: (view: ViewMetadata) => ViewMetadata): Operand {
  const [view, minus] = viewsOf(operand).map(change);
  return minus ? { ...view, minus } : view;
}

/** The type of the values that an operand gives. */
export function valueTypeOf({ dtype, minus }: Operand): DType {
  if (!minus) return dtype;
  return isComplex(dtype) || isComplex(minus.dtype) ? "complex128" : "float64";
}

/** Keeps `length` positions of one dimension, from `start`. */
export function narrow(operand: Operand, dimension: number, start: number, length: number): Operand {
  return mapViews(operand, (view) => ({
    ...view,
    offset: view.offset + start * view.strides[dimension],
    shape: view.shape.with(dimension, length),
  }));
}

/** The shape that two broadcast to, or undefined if they do not. */
export function broadcastShapes(a: readonly number[], b: readonly number[]): number[] | undefined {
  const [longer, shorter] = a.length >= b.length ? [a, b] : [b, a];
  const others = longer.map((_, dim) => shorter[dim - longer.length + shorter.length] ?? 1);
  const fits = longer.every((size, dim) => size === others[dim] || size === 1 || others[dim] === 1);
  return fits ? longer.map((size, dim) => (size === 1 ? others[dim] : size)) : undefined;
}
