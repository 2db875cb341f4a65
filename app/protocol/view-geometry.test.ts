import { expect, test } from "vitest";
import { elementCount, isContiguous } from "./view-geometry.ts";

const view = { storageId: 1, dtype: "float32", offset: 100, shape: [2, 3, 4], strides: [12, -4, 1] };

test("contiguity ignores dimensions of one, and an empty view has no elements", () => {
  expect(isContiguous(view)).toBe(false);
  expect(isContiguous({ ...view, shape: [2, 1, 4], strides: [4, 99, 1] })).toBe(true);
  expect(elementCount([1e300, 1e300, 0])).toBe(0);
});
