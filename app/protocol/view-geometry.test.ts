import { expect, test } from "vitest";
import { elementCount, indexAt, isContiguous, narrow, planeOf } from "./view-geometry.ts";

const view = { storageId: 1, dtype: "float32", offset: 100, shape: [2, 3, 4], strides: [12, -4, 1] };

test("a plane fixes the other dimensions, in any order", () => {
  const plane = planeOf(view, ["column", 2, "row"]);
  expect(plane).toMatchObject({ offset: 92, shape: [4, 2], strides: [1, 12] });
  expect(narrow(plane, 1, 1, 1)).toMatchObject({ offset: 104, shape: [4, 1] });
  expect(indexAt(["column", 2, "row"], 3, 1)).toEqual([1, 2, 3]);
});

test("a scalar and a vector have planes too", () => {
  expect(planeOf({ ...view, shape: [], strides: [] }, []).shape).toEqual([1, 1]);
  expect(planeOf({ ...view, shape: [5], strides: [2] }, ["column"])).toMatchObject({
    shape: [1, 5],
    strides: [0, 2],
  });
});

test("contiguity ignores dimensions of one, and an empty view has no elements", () => {
  expect(isContiguous(view)).toBe(false);
  expect(isContiguous({ ...view, shape: [2, 1, 4], strides: [4, 99, 1] })).toBe(true);
  expect(elementCount([1e300, 1e300, 0])).toBe(0);
});
