import { expect, test } from "vitest";
import { torch } from "../index.ts";
import { counting, doubles } from "../testing/tensors.ts";
import { ellipsis, slice } from "./items.ts";

test("numbers, slices, null and ... select views", () => {
  const base = counting(2, 3, 4);
  expect(base.get(1, -1, 2)).toBe(22);
  expect(base.get(ellipsis, null, slice(null, null, -3)).shape).toEqual([2, 3, 1, 2]);
  expect(base.get(0, slice(1, 99), slice(-2)).tolist()).toEqual([
    [6, 7],
    [10, 11],
  ]);
  base.get(1, slice(), 0).zero_();
  expect(base.get(1, 2, 0)).toBe(0);
});

test("assignment fills, broadcasts, or copies in order, and overlap is safe", () => {
  const vector = doubles([1, 2, 3, 4]);
  expect(vector.set([slice(1)], vector.get(slice(null, -1))).tolist()).toEqual([1, 1, 2, 3]);
  expect(torch.zeros(2, 2).set([slice()], vector).tolist()).toEqual([
    [1, 1],
    [2, 3],
  ]);
  expect(torch.zeros(2, 2, { dtype: "int8" }).set([0], 7.9).tolist()).toEqual([
    [7, 7],
    [0, 0],
  ]);
});

test("a bad index names its fault", () => {
  const matrix = counting(2, 3);
  expect(() => matrix.get(0, -4)).toThrow("index -4 is out of range for dimension 1, which has size 3");
  expect(() => matrix.get(0, 0, 0)).toThrow("too many indices");
  expect(() => matrix.get(0.5)).toThrow("but got 0.5");
  expect(() => slice(0, 1, 0)).toThrow("the step cannot be 0");
  expect(() => matrix.set([slice()], matrix.t())).toThrow("cannot assign float64 [3, 2]");
});
