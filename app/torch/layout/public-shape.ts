import { areEqual, type Sizes } from "./shape.ts";

/** A constructor that returns its argument lets a subclass put a private field on any object. */
export const Existing = function (target: object): object {
  return target;
} as unknown as new (target: object) => object;

/** Marks an array as a shape in a way that no comparison or printer can see. */
class ShapeMark extends Existing {
  readonly #marked = true;

  static isOn(value: object): boolean {
    return #marked in value && value.#marked;
  }
}

/** The frozen array that users get, on which cells allow negative indices and slices. */
export function publicShape(sizes: Sizes): Sizes {
  const shape = sizes.slice();
  new ShapeMark(shape);
  return Object.freeze(shape);
}

export function isPublicShape(value: unknown): value is Sizes {
  return Array.isArray(value) && ShapeMark.isOn(value);
}

/** Whether the value is an array of the same sizes. */
export function isSameShape(value: unknown, shape: Sizes): boolean {
  return Array.isArray(value) && areEqual(value as Sizes, shape);
}
