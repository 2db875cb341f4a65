import { expect, test } from "vitest";
import { disagreement } from "./agreement.js";

const peer = { dtype: "float32", shape: [2, 2], samples: [30, 0, -40], sumOfSquares: 2500 };

test("rounding is no disagreement, even in a value that cancelled to zero", () => {
  expect(disagreement({ ...peer, samples: [30.0001, 0.0001, -40] }, peer)).toBeUndefined();
});

test.each([
  [{ dtype: "float64" }, "it is float64 [2, 2], not float32 [2, 2]"],
  [{ shape: [4] }, "it is float32 [4], not float32 [2, 2]"],
  [{ samples: [-40, 0, 30] }, "sample 0 is -40, not 30"],
  [{ samples: [30, null, -40] }, "sample 1 is null, not 0"],
  [{ samples: [30, 0] }, "sample 2 is undefined, not -40"],
  [{ sumOfSquares: 2510 }, "its sum of squares is 2510, not 2500"],
])("%j disagrees", (change, reason) => {
  expect(disagreement({ ...peer, ...change }, peer)).toBe(reason);
});

test("float64 is held to more than float32's precision", () => {
  const exact = { ...peer, dtype: "float64" };
  expect(disagreement({ ...exact, samples: [30.000001, 0, -40] }, exact)).toMatch("sample 0");
});

test("bfloat16 may be two steps away, and no more", () => {
  const coarse = { ...peer, dtype: "bfloat16" };
  expect(disagreement({ ...coarse, samples: [30, 0, -40.5] }, coarse)).toBeUndefined();
  expect(disagreement({ ...coarse, samples: [30, 0, -40.75] }, coarse)).toMatch("sample 2");
});
