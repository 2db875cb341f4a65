import fc from "fast-check";
import { expect, test } from "vitest";
import { AXES, byAxis, type Position } from "../../../../app/protocol/slicing.ts";
import { elementCount } from "../../../../app/protocol/view-geometry.ts";
import { GRID_STYLE } from "../../views/grid/view.tsx";
import { SHEET_STYLE } from "../../views/sheet/style.ts";
import { FITTED } from "../camera.ts";
import { layOut } from "../geometry/layout.ts";
import { sceneOf, visiblePanels } from "../geometry/scene.ts";
import { binsOf, coarsen } from "../tiles/bins.ts";
import { binFor, type TilePlan, tilesFor, wholeTile } from "../tiles/tiling.ts";
import { shrink } from "./draw-minimap.ts";
import { paintTile } from "./raster.ts";

function blankTile({ first, reach, bin }: TilePlan, whole: Position) {
  const size = byAxis((axis) => Math.min(reach[axis], whole[axis] - first[axis]));
  const shape = AXES.map((axis) => Math.ceil(size[axis] / bin[axis]));
  return { first, size, bin, bins: binsOf(new Float64Array(elementCount(shape)), shape) };
}

function fitted(size: Position, width: number, height: number, ratio = 1) {
  const layout = layOut(size.layer > 1 ? SHEET_STYLE : GRID_STYLE, size, { width, height }, 9, ratio, 1);
  return sceneOf(layout, { zoom: FITTED, top: 0, left: 0, characters: 9 });
}

const length = fc.oneof(fc.integer({ min: 1, max: 700 }), fc.integer({ min: 1, max: 1e9 }));

test("every bin of a fitted picture gets a device pixel of its own", () => {
  const sizes = fc.record({ layer: fc.constantFrom(1, 1, 5, 300), row: length, column: length });
  const side = fc.integer({ min: 150, max: 300 });
  fc.assert(
    fc.property(sizes, side, side, fc.constantFrom(0.67, 1, 1.25, 2), (size, across, down, ratio) => {
      const scene = fitted(size, across, down, ratio);
      const [width, height] = [across, down].map((viewport) => Math.ceil(viewport * ratio) + 1);
      const raster = { pixels: new Uint32Array(width * height), width, height, ratio };
      let count = 0;
      for (const plan of tilesFor(scene, binFor(scene))) {
        const tile = blankTile(plan, size);
        paintTile(
          raster,
          scene,
          visiblePanels(scene),
          tile,
          Uint32Array.from(tile.bins.flags, () => ++count),
        );
      }
      const bin = binFor(scene);
      expect(count).toBe(elementCount(AXES.map((axis) => Math.ceil(size[axis] / bin[axis]))));
      expect(new Set(raster.pixels).add(0).size - 1).toBe(count);
    }),
    { numRuns: 150, examples: [[{ layer: 300, row: 30, column: 81 }, 150, 150, 0.67]] },
  );
});

test("the minimap keeps a NaN and a spike from any bin", () => {
  const sizes = fc.record({ layer: fc.constantFrom(1, 7, 4096, 1e7), row: length, column: length });
  fc.assert(
    fc.property(sizes, fc.nat(), (size, place) => {
      const tile = blankTile(wholeTile(size), size);
      const bin = place % tile.bins.flags.length;
      [tile.bins.flags[bin], tile.bins.max[bin]] = [1, 9];
      const { flags, max } = shrink(tile, fitted(size, 900, 600).layout, { width: 60, height: 40 });
      expect([flags.includes(1), max.includes(9)]).toEqual([true, true]);
    }),
    { numRuns: 40 },
  );
});

test("thousands of small panels take a few tiles", () => {
  for (const [layer, side] of [
    [512, 3],
    [4096, 64],
  ]) {
    const scene = fitted({ layer, row: side, column: side }, 1100, 650);
    expect(tilesFor(scene, binFor(scene)).length).toBeLessThanOrEqual(8);
  }
});

test("merged bins keep their extremes and what is not finite", () => {
  const merged = coarsen(binsOf(Float64Array.of(1, NaN, -Infinity, 5, 3, Infinity), [1, 2, 3]), 2, 2);
  expect([merged.min, merged.max, merged.mean, merged.flags].map((each) => [...each])).toEqual([
    [1, NaN],
    [5, NaN],
    [3, NaN],
    [1, 6],
  ]);
});
