import { expect, test } from "vitest";
import { HAS_NAN, HAS_NEGATIVE_INFINITY, HAS_POSITIVE_INFINITY } from "../protocol/scans.ts";
import { COLOUR_MAPS, pixelOfColour } from "./colour-maps.ts";
import { paintMarks } from "./marked-bins.ts";

const { marks } = COLOUR_MAPS.blueRed;
const SIDE = 256;

/** A square of elements in bins of `step` by `step`. A pixel that is left to its values is 0. */
function painted(step: number, valueAt: (row: number, column: number) => number) {
  const side = SIDE / step;
  const [min, flags] = [new Float64Array(side * side).fill(NaN), new Uint8Array(side * side)];
  const binOf = (row: number, column: number) => Math.floor(row / step) * side + Math.floor(column / step);
  for (let row = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++) {
      const [value, bin] = [valueAt(row, column), binOf(row, column)];
      if (Number.isFinite(value)) min[bin] = value;
      else flags[bin] |= value > 0 ? HAS_POSITIVE_INFINITY : value < 0 ? HAS_NEGATIVE_INFINITY : HAS_NAN;
    }
  }
  const pixels = new Uint32Array(side * side);
  const lone = paintMarks({ shape: [1, side, side], min, max: min, mean: min, flags }, marks, pixels);
  return { lone, binOf, at: (row: number, column: number) => pixels[binOf(row, column)] };
}

const causal = (row: number, column: number) => (column > row ? -Infinity : 1);

test.each([1, 2, 8])("in bins of %d, a mask has no rings, and its edge keeps its values", (step) => {
  const window = (row: number, column: number) => (row - column > 1 ? -Infinity : causal(row, column));
  for (const mask of [causal, window]) {
    const { lone, at } = painted(step, mask);
    expect(lone).toEqual([]);
    expect([at(0, 0), at(100, 100), at(255, 255)]).toEqual([0, 0, 0]);
    expect(at(0, 255)).toBe(pixelOfColour(marks.negativeInfinity));
  }
});

test.each([1, 2, 8])(
  "in bins of %d, a lone element of each kind is painted and ringed beside a mask",
  (step) => {
    const odd = { "40,200": NaN, "41,210": Infinity, "200,30": -Infinity };
    const { lone, at, binOf } = painted(
      step,
      (row, column) => odd[`${row},${column}`] ?? causal(row, column),
    );
    expect(lone).toEqual([binOf(200, 30), binOf(41, 210), binOf(40, 200)]);
    expect([at(40, 200), at(41, 210), at(200, 30)]).toEqual(
      [marks.nan, marks.positiveInfinity, marks.loneNegativeInfinity].map(pixelOfColour),
    );
  },
);

test("the mask of three tokens is not taken for lone elements", () => {
  const flags = Uint8Array.of(0, 1, 1, 0, 0, 1, 0, 0, 0).map((is) => is * HAS_NEGATIVE_INFINITY);
  const min = Float64Array.from(flags, (flag) => (flag ? NaN : 1));
  expect(paintMarks({ shape: [3, 3], min, max: min, mean: min, flags }, marks, new Uint32Array(9))).toEqual(
    [],
  );
});

test("one masked column stays in sight, and so do the few values that top-k leaves", () => {
  const line = painted(4, (_, column) => (column === 77 ? -Infinity : 1));
  expect([line.at(9, 77), line.lone]).toEqual([pixelOfColour(marks.negativeInfinity), []]);
  expect(painted(4, (row, column) => ((row + column) % 50 ? -Infinity : 1)).at(20, 30)).toBe(0);
});
