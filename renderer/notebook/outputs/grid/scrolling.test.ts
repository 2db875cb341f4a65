import fc from "fast-check";
import { expect, test } from "vitest";
import { scrollAtStart, scrollerFor, startAtScroll, startShowing } from "./scrolling.ts";

test("the scroll bar's two ends show the first and the last index, at any length", () => {
  const ends = fc.property(
    fc.integer({ min: 1, max: 2 ** 50 }),
    fc.integer({ min: -50, max: 3000 }),
    (length, viewport) => {
      const axis = scrollerFor(length, 22, viewport);
      expect(startAtScroll(axis, 0)).toBe(0);
      expect(startAtScroll(axis, axis.scrollPixels) + axis.page).toBe(length);
      expect(axis.scrollPixels).toBeLessThanOrEqual(2e6);
    },
  );
  fc.assert(ends, { seed: 1 });
});

test("an axis that is not compressed has a scroll position for every index", () => {
  const axis = scrollerFor(500, 22, 230);
  for (let start = 0; start <= 490; start++)
    expect(startAtScroll(axis, scrollAtStart(axis, start))).toBe(start);
});

test("showing an index moves as little as it can", () => {
  const axis = scrollerFor(100, 22, 220);
  expect([3, 25, 30].map((index) => startShowing(axis, 20, index))).toEqual([3, 20, 21]);
});
