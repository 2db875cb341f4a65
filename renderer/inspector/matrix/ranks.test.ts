import { expect, test } from "vitest";
import { ranksOf } from "./ranks.ts";

const ranksFor = (values: number[], rest = {}) =>
  ranksOf({
    values: Float64Array.from(values),
    finalCount: values.length,
    norm: Math.hypot(...values),
    shape: [values.length, 9],
    ...rest,
  });

test("equal values and rounding have a whole rank by every measure", () => {
  expect(ranksFor([2, 2, 2, 1e-16, 1e-19, 0])).toMatchObject({
    gap: { after: 3, ratio: Infinity },
    forEnergy: [3, 3],
    effective: expect.closeTo(3, 10),
    numerical: 3,
  });
});

test("the fall of the last values is no gap", () => {
  expect(ranksFor([10, 9, 3, 2, 1, 1e-6]).gap).toMatchObject({ after: 2, ratio: 3, isFinal: true });
});

test("the values before a drop have an effective rank of their own, which noise does not raise", () => {
  const { gap, effective } = ranksFor([10, 10, ...Array(98).fill(0.5)]);
  expect(gap).toMatchObject({ after: 2, effective: expect.closeTo(2, 10) });
  expect(effective).toBeGreaterThan(4);
});

test("lower bounds give no rank", () => {
  expect(ranksFor([10, 2, 1], { finalCount: 1, shape: [99, 99] })).toMatchObject({
    gap: { after: 1, isFinal: false },
    forEnergy: [1, undefined],
    effective: undefined,
  });
});
