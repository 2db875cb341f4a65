import { expect, test } from "vitest";
import { pannedWindow, windowShowing, windowWithin, zoomedWindow } from "./line-window.ts";

test("a window zooms about a point, and stays on its line", () => {
  const whole = windowWithin(undefined, 1e9);
  expect(zoomedWindow(whole, 0.25, 2, 1e9)).toEqual({ start: 1.25e8, end: 6.25e8 });
  expect(zoomedWindow(whole, 1, 1e12, 1e9)).toEqual({ start: 1e9 - 4, end: 1e9 });
  expect(zoomedWindow({ start: 5, end: 9 }, 0.5, 0, 1e9)).toEqual(whole);
  expect(pannedWindow({ start: 5, end: 15 }, -3, 100)).toEqual({ start: 0, end: 10 });
  expect(windowShowing({ start: 5, end: 15 }, 20, 100)).toEqual({ start: 11, end: 21 });
  expect(windowWithin({ start: 50, end: 60 }, 3)).toEqual({ start: 0, end: 3 });
});
