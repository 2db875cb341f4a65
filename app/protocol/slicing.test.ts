import { expect, test } from "vitest";
import { indexOf, positionOf, sizeOf, slicingOf, stackOf } from "./slicing.ts";
import { narrow } from "./view-geometry.ts";

const view = { storageId: 1, dtype: "float32", offset: 100, shape: [2, 3, 4], strides: [12, -4, 1] };

test("a slicing fixes the other dimensions, in any order", () => {
  const slicing = slicingOf(view.shape, { row: 2, column: 0 }, [0, 2, 0]);
  const stack = stackOf(view, slicing);
  expect(stack).toMatchObject({ offset: 92, shape: [1, 4, 2], strides: [0, 1, 12] });
  expect(narrow(stack, 2, 1, 1)).toMatchObject({ offset: 104, shape: [1, 4, 1] });
  expect(indexOf(slicing, { layer: 0, row: 3, column: 1 })).toEqual([1, 2, 3]);
  expect(positionOf(slicing, [1, 2, 3])).toEqual({ layer: 0, row: 3, column: 1 });
});

test("a scalar and a vector have three axes too", () => {
  const placing = (rank: number) => ({ row: rank - 2, column: rank - 1 });
  expect(sizeOf(slicingOf([], placing(0)))).toEqual({ layer: 1, row: 1, column: 1 });
  expect(sizeOf(slicingOf([5], placing(1)))).toEqual({ layer: 1, row: 1, column: 5 });
});
