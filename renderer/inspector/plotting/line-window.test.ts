import { expect, test } from "vitest";
import { pannedWindow, windowShowing, windowWithin, zoomedWindow } from "../plotting/line-window.ts";
import { indexTicks } from "../plotting/plot-layout.ts";

test("a window zooms about a point, and stays on its line", () => {
  const whole = windowWithin(undefined, 1e9);
  expect(zoomedWindow(whole, 0.25, 2, 1e9)).toEqual({ start: 1.25e8, end: 6.25e8 });
  expect(zoomedWindow(whole, 1, 1e12, 1e9)).toEqual({ start: 1e9 - 4, end: 1e9 });
  expect(zoomedWindow({ start: 5, end: 9 }, 0.5, 0, 1e9)).toEqual(whole);
  expect(pannedWindow({ start: 5, end: 15 }, -3, 100)).toEqual({ start: 0, end: 10 });
  expect(windowShowing({ start: 5, end: 15 }, 20, 100)).toEqual({ start: 11, end: 21 });
  expect(windowWithin({ start: 50, end: 60 }, 3)).toEqual({ start: 0, end: 3 });
});

test("ticks are whole indices of the dimension, also when it runs backwards", () => {
  expect(indexTicks({ start: 2000, step: -1000, count: 3 }, { start: 0, end: 3 }, 150)).toEqual([
    { at: 2.5, text: "0" },
    { at: 1.5, text: "1,000" },
    { at: 0.5, text: "2,000" },
  ]);
  expect(indexTicks({ start: 0, step: 1, count: 2 }, { start: 0, end: 2 }, 900)).toHaveLength(2);
});
