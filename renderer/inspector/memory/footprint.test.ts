import fc from "fast-check";
import { expect, test } from "vitest";
import { footprint } from "./footprint.ts";

const viewOf = (offset, shape, strides) => ({ storageId: 1, dtype: "int8", offset, shape, strides });

test("element by element, the footprint is the set of positions that the view reads", () => {
  const dimension = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: -9, max: 9 }));
  const edges = Array.from({ length: 201 }, (_, edge) => edge);
  fc.assert(
    fc.property(fc.array(dimension, { maxLength: 3 }), (dimensions) => {
      const read = dimensions.reduce(
        (positions, [size, stride]) =>
          positions.flatMap((at) => Array.from({ length: size }, (_, index) => at + index * stride)),
        [100],
      );
      const view = viewOf(
        100,
        dimensions.map(([size]) => size),
        dimensions.map(([, stride]) => stride),
      );
      expect(footprint(view, edges)).toEqual(edges.slice(1).map((_, at) => Number(read.includes(at))));
    }),
    { numRuns: 500 },
  );
});

test("huge views are counted without visiting their elements", () => {
  expect(footprint(viewOf(3, [1e6], [1e6]), [0, 5e11, 1e12, 2e12])).toEqual([1e-6, 1e-6, 0]);
  // Sliding windows of a million over every other element.
  expect(footprint(viewOf(0, [1e9, 1e6], [2, 2]), [0, 1e9, 2e9])).toEqual([0.5, 0.5]);
});
