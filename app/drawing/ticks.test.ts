import { expect, test } from "vitest";
import { ticksOf } from "./ticks.ts";
import { valueAxis } from "./value-axis.ts";

test("a short log axis over a few decades has powers of ten", () => {
  expect(ticksOf(valueAxis({ low: 2e-5, high: 0.4 }, "log"), 3)).toEqual([1e-4, 0.01]);
  expect(ticksOf(valueAxis({ low: 2e-4, high: 0.4 }, "log"), 2)).toEqual([1e-3, 0.01, 0.1]);
});
