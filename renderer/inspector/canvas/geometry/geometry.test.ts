import { describe, expect, test } from "vitest";
import { GRID_STYLE } from "../../views/grid/view.tsx";
import { IMAGE_STYLE } from "../../views/image/style.ts";
import { SHEET_STYLE } from "../../views/sheet/style.ts";
import { FITTED, READING } from "../camera.ts";
import { ticksAlong } from "../ticks.ts";
import { cellFontOf } from "../numbers.ts";
import type { Aspect } from "../style.ts";
import { layOut } from "./layout.ts";
import { between, centreOf, revealing, showing, zoomed } from "./moves.ts";
import { cellUnder, positionAt, rectangleOf, sceneOf, visiblePanels } from "./scene.ts";
import { lengthOf, maxOffsetOf } from "./track.ts";

const STYLES = { grid: GRID_STYLE, sheet: SHEET_STYLE, image: IMAGE_STYLE };
type Name = keyof typeof STYLES;

const VIEWPORT = { width: 1000, height: 600 };

function sceneWith(
  aspect: Aspect,
  name: Name,
  [layer, row, column]: number[],
  zoom: number,
  top = 0,
  left = 0,
) {
  const layout = layOut(STYLES[name], { layer, row, column }, VIEWPORT, 9, 1, aspect);
  return sceneOf(layout, { zoom, top, left, characters: 9 });
}

const scene = sceneWith.bind(null, 1);

const CASES: [Name, number[]][] = [
  ["grid", [1, 1, 1]],
  ["grid", [1, 2, 2]],
  ["grid", [1, 384, 1]],
  ["grid", [1, 1e9, 1]],
  ["grid", [1, 3, 1e6]],
  ["grid", [1, 16384, 16384]],
  ["sheet", [512, 3, 3]],
  ["sheet", [4096, 64, 64]],
  ["sheet", [7, 1, 5000]],
  ["image", [3, 300, 400]],
];

const ASPECTS: Aspect[] = [1, 0.3, 2.5, "stretched"];

describe.each(CASES.flatMap((each) => ASPECTS.map((aspect) => [...each, aspect] as const)))(
  "a %s of %j, with cells of aspect %s",
  (name, shape, aspect) => {
    const scene = sceneWith.bind(null, aspect);
    const last = { layer: name === "sheet" ? shape[0] - 1 : 0, row: shape[1] - 1, column: shape[2] - 1 };

    test("fits whole, and has numbers at the reading zoom", () => {
      const fitted = scene(name, shape, FITTED);
      expect([maxOffsetOf(fitted.x), maxOffsetOf(fitted.y)]).toEqual([0, 0]);
      expect(visiblePanels(fitted)).toHaveLength(name === "sheet" ? shape[0] : 1);
      expect(cellFontOf(scene(name, shape, READING))).toEqual({ fontPixels: 12, characters: 9 });
    });

    test("grows with every step of zoom, and never shrinks", () => {
      const { layout, camera } = scene(name, shape, FITTED);
      let before = sceneOf(layout, camera);
      for (let zoom = camera.zoom * 1.1; zoom < 3; zoom *= 1.1) {
        const next = sceneOf(layout, { ...camera, zoom });
        const growth = [next.x.cell / before.x.cell, next.y.cell / before.y.cell];
        expect(Math.min(...growth)).toBeGreaterThanOrEqual(1);
        expect(Math.max(...growth)).toBeGreaterThan(1);
        before = next;
      }
    });

    test("brings its last cell into view", () => {
      const start = scene(name, shape, READING);
      for (const camera of [showing(start, last), revealing(scene(name, shape, FITTED), last)]) {
        const moved = sceneOf(start.layout, camera);
        const { x, y, width, height } = rectangleOf(moved, last);
        expect(Math.min(x, y, VIEWPORT.width - x - width, VIEWPORT.height - y - height)).toBeGreaterThan(
          -0.01,
        );
        expect(cellUnder(moved, centreOf(moved, last))).toEqual(last);
      }
    });
  },
);

test("square data and images fit with square cells, and a strip stays wide enough to see", () => {
  for (const { x, y } of [scene("grid", [1, 900, 700], FITTED), scene("image", [3, 10, 5000], FITTED)])
    expect(x.cell).toBe(y.cell);
  expect(sceneWith("stretched", "grid", [1, 1e9, 1], FITTED).x.cell).toBeGreaterThan(40);
  expect(sceneWith("stretched", "grid", [1, 3, 1e6], FITTED).y.cell).toBeGreaterThan(20);
});

test("a stretched picture fills the pane", () => {
  for (const [name, shape] of [
    ["grid", [1, 8, 4096]],
    ["grid", [1, 11008, 4096]],
    ["image", [3, 30, 4000]],
    ["sheet", [6, 100, 100]],
  ] as const) {
    const { x, y } = sceneWith("stretched", name, [...shape], FITTED);
    expect([lengthOf(x), lengthOf(y)]).toEqual([expect.closeTo(1000), expect.closeTo(600)]);
  }
});

test("cells keep a physical aspect as the zoom grows", () => {
  for (const name of ["grid", "image"] as const) {
    const { camera } = sceneWith(0.4, name, [1, 300, 500], FITTED);
    for (const zoom of [FITTED, 2 * camera.zoom, 4 * camera.zoom]) {
      const { x, y } = sceneWith(0.4, name, [1, 300, 500], zoom);
      expect(x.cell / y.cell).toBeCloseTo(0.4);
    }
  }
});

test("a zoom keeps the cell under the pointer, all through its animation", () => {
  const from = scene("grid", [1, 1e9, 1e5], 0.3, 987_654_321, 5000);
  const pointer = { x: 333, y: 222 };
  const to = sceneOf(from.layout, zoomed(from, 8, pointer));
  expect(to.camera.zoom).toBe(READING);
  for (const progress of [0, 0.3, 0.8, 1])
    expect(positionAt(between(from, to, progress), pointer)).toEqual(positionAt(from, pointer));
});

test("a camera from a larger tensor is kept within a smaller one", () => {
  const shrunk = scene("grid", [1, 100, 5], READING, 1e6, 1e6);
  expect(positionAt(shrunk, { x: 0, y: VIEWPORT.height - 1 })).toEqual({ layer: 0, row: 99, column: 0 });
});

test("headers fall on round indices", () => {
  const places = ticksAlong(scene("grid", [1, 1e9, 1], FITTED).y, 100).map(({ place }) => place);
  expect(places).toEqual([0, 2e8, 4e8, 6e8, 8e8]);
});

test("on a sheet, arrows cross panels unless they extend a selection", () => {
  const sheet = scene("sheet", [11, 3, 3], FITTED);
  const press = (key: string, layer: number, shiftKey = false, ctrlKey = false) =>
    SHEET_STYLE.moveFocus!(sheet, { layer, row: 2, column: 2 }, { key, ctrlKey, metaKey: false, shiftKey });
  expect(press("ArrowRight", 0)).toEqual({ layer: 1, row: 2, column: 0 });
  expect(press("ArrowDown", 0)).toEqual({ layer: sheet.layout.across, row: 0, column: 2 });
  expect(press("ArrowRight", 0, true)).toEqual({ layer: 0, row: 2, column: 2 });
  expect(press("ArrowRight", 10)).toEqual({ layer: 10, row: 2, column: 2 });
  expect(press("End", 0, false, true)).toEqual({ layer: 10, row: 2, column: 2 });
  expect(press("Enter", 0)).toBeUndefined();
});
