import { expect, test } from "vitest";
import { temporaryFolder } from "../../scripts/testing/folder.js";
import { onScreen, readPlacement, writePlacement } from "./placement.ts";

const laptop = { x: 0, y: 30, width: 1440, height: 870 };
const monitor = { x: 1440, y: 0, width: 2560, height: 1440 };

test("a window stays on its screen, and comes back from one that has gone", () => {
  const window = { x: 2000, y: 100, width: 1800, height: 700 };
  expect(onScreen(window, [laptop, monitor])).toEqual(window);
  expect(onScreen(window, [laptop])).toEqual({ x: 0, y: 100, width: 1440, height: 700 });
});

test("a placement that is missing or damaged is none", () => {
  const { folder, write } = temporaryFolder();
  expect(readPlacement(folder)).toBeUndefined();
  writePlacement(folder, { ...laptop, isMaximized: true });
  expect(readPlacement(folder)).toMatchObject({ ...laptop, isMaximized: true });
  write("window.json", '{"version": 1, "width": -4}');
  expect(readPlacement(folder)).toBeUndefined();
});
