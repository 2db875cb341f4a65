import { lab } from "d3-color";
import { describe, expect, test } from "vitest";
import { COLOUR_MAPS, inTheme, lookupTable, pixelOfColour } from "../../../app/drawing/colour-maps.ts";
import { colourScale } from "../../../app/drawing/colour-scale.ts";
import {
  HAS_NAN,
  HAS_NEGATIVE_INFINITY,
  HAS_POSITIVE_INFINITY,
  type Statistics,
} from "../../../app/protocol/scans.ts";
import { IMAGE } from "../views/image/view.tsx";
import { type Findings, planScale } from "./plan-scale.ts";
import { type ColourSettings, DEFAULT_COLOURS } from "./settings.ts";

function scaleOver(
  low: number,
  high: number,
  settings: Partial<ColourSettings> = {},
  findings: Partial<Findings> = {},
) {
  const statistics = {
    min: { value: low, index: [] },
    max: { value: high, index: [] },
    mean: low / 2 + high / 2,
    smallestMagnitude: low > 0 ? low : 0.001,
  } as Statistics;
  const found = {
    slices: [statistics],
    sources: [statistics],
    percentiles: [],
    isDifference: false,
  };
  const plan = planScale({ ...DEFAULT_COLOURS, ...settings }, { ...found, ...findings });
  return colourScale({ ...plan, isDark: false, isProvisional: false });
}

function overviewOf(...bins: number[][]) {
  const each = (reduce: (bin: number[]) => number) => Float64Array.from(bins, reduce);
  return {
    shape: [bins.length],
    min: each((bin) => Math.min(...bin)),
    max: each((bin) => Math.max(...bin)),
    mean: each((bin) => bin.reduce((sum, value) => sum + value) / bin.length),
    flags: new Uint8Array(bins.length),
  };
}

const viridis = (fraction: number) => pixelOfColour(COLOUR_MAPS.viridis.colourAt(fraction));

describe.each(["linear", "log", "symlog"] as const)("a %s scale", (kind) => {
  test.each([
    [1e-300, 1e-299],
    [1, 1 + 1e-12],
    [1e15, 1e15 + 64],
    [-1e308, 1e308],
    [-Number.MAX_VALUE, Number.MAX_VALUE],
    [1e-320, 1e308],
  ])("is a gradient from %d to %d", (low, high) => {
    const scale = scaleOver(low, high, { kind, map: "viridis" });
    const fractions = Array.from({ length: 65 }, (_, step) => step / 64);
    const values = fractions.map(scale.valueAt);
    expect(new Set(values.map(scale.pixelOf)).size).toBe(65);
    values.forEach((value, step) => expect(scale.fractionOf(value)).toBeCloseTo(fractions[step], 3));
    expect([scale.pixelOf(scale.low), scale.pixelOf(high)]).toEqual([viridis(0), viridis(1)]);
  });

  test("puts a constant in the middle, and other values at the ends", () => {
    const { pixelOf } = scaleOver(7, 7, { kind });
    expect([6, 7, 8].map(pixelOf)).toEqual([0, 0.5, 1].map(viridis));
  });
});

test("log spaces decades evenly, and marks what has no logarithm", () => {
  const scale = scaleOver(-5, 1000, { kind: "log" });
  expect(scale.low).toBe(0.001);
  expect(scale.fractionOf(1)).toBeCloseTo(0.5, 12);
  expect([0, -5].map(scale.pixelOf)).toEqual(Array(2).fill(pixelOfColour(scale.map.marks.nonPositive)));
  expect(scale.outliers).toMatchObject({ nonPositive: true, below: false, above: false });
});

test("signed values diverge about zero, with x and -x equally strong", () => {
  const { pixelOf, low, high } = scaleOver(-1, 4);
  const blueRed = (fraction: number) => pixelOfColour(COLOUR_MAPS.blueRed.colourAt(fraction));
  expect([low, high]).toEqual([-1, 4]);
  expect([-1, 0, 1, 4].map(pixelOf)).toEqual([0.375, 0.5, 0.625, 1].map(blueRed));
  expect(scaleOver(-1, 4, { isReversed: true }).pixelOf(4)).toBe(blueRed(0));
});

test("a locked range holds and reports clipping, but a difference has its own", () => {
  const settings = { lockedRange: { low: 2, high: 3 }, kind: "log" } as const;
  expect(scaleOver(2.5, 9, settings)).toMatchObject({
    low: 2,
    high: 3,
    outliers: { below: false, above: true },
  });
  expect(scaleOver(0, 9, settings, { isDifference: true })).toMatchObject({
    low: -9,
    high: 9,
    kind: "symlog",
    map: { isDiverging: true },
  });
});

test("percentiles set the range, unless they meet", () => {
  expect(scaleOver(0, 99, {}, { percentiles: [1, 8] })).toMatchObject({ low: 1, high: 8 });
  expect(scaleOver(0, 99, {}, { percentiles: [0, 0] })).toMatchObject({ low: 0, high: 99 });
});

test("an image gets the range of its type", () => {
  const imageOf = (dtype) => ({ defaultsFor: (extent) => IMAGE.defaultColours!(dtype, extent) });
  expect(scaleOver(9, 40, {}, imageOf("uint8"))).toMatchObject({ low: 0, high: 255 });
  expect(scaleOver(0.2, 0.4, {}, imageOf("float32"))).toMatchObject({ low: 0, high: 1 });
  expect(scaleOver(-2, 0.4, {}, imageOf("float32"))).toMatchObject({ low: -2, high: 0.4 });
});

test.each(
  Object.entries(COLOUR_MAPS).flatMap(([name, map]) => [
    [name, map, false] as const,
    [`dark ${name}`, map, true] as const,
  ]),
)("the marks of %s are far from it and from each other", (_name, map, isDark) => {
  const labOf = (pixel: number) => lab(`rgb(${pixel & 255},${(pixel >> 8) & 255},${(pixel >> 16) & 255})`);
  const { nonPositive, ...nonFinite } = inTheme(map, isDark).marks;
  const mask = lab(nonFinite.negativeInfinity);
  expect(Math.hypot(mask.a, mask.b), "-Inf is quiet").toBeLessThan(33);
  const marks = [...Object.values(nonFinite), nonPositive].map(pixelOfColour);
  marks.forEach((mark, place) => {
    const others = [...lookupTable(map, isDark), ...marks.slice(0, place)];
    const own = labOf(mark);
    const distances = others.map(labOf).map(({ l, a, b }) => Math.hypot(l - own.l, a - own.a, b - own.b));
    expect(Math.min(...distances)).toBeGreaterThan(place < 4 ? 30 : 20);
  });
});

describe("the extreme reduction", () => {
  test.each([2, 3, 4096])("keeps a spike of either sign among %d", (size) => {
    const among = (spike: number) => [spike, ...Array(size - 1).fill(5)];
    const overview = overviewOf(among(9), among(0), among(-3));
    const { valueOf } = colourScale({
      ...scaleOver(-3, 9),
      map: "viridis",
      reduction: "extreme",
      typical: 5,
    });
    expect([0, 1, 2].map((bin) => valueOf(overview, bin))).toEqual([9, 0, -3]);
  });

  test("keeps a ramp rising by even steps, but for one in the middle", () => {
    const bins = Array.from({ length: 100 }, (_, bin) =>
      [0, 1, 2, 3, 4].map((place) => 0.1 * (5 * bin + place)),
    );
    const overview = overviewOf(...bins);
    const { valueOf } = scaleOver(0, 49.9);
    const steps = bins.slice(1).map((_, bin) => valueOf(overview, bin + 1) - valueOf(overview, bin));
    expect(steps.filter((step) => Math.abs(step - 0.5) > 1e-9)).toEqual([expect.closeTo(0.9)]);
  });

  test("gives way to NaN and +Inf, as every reduction does, but not to a mask", () => {
    const flags = Uint8Array.of(
      HAS_NAN | HAS_POSITIVE_INFINITY,
      HAS_POSITIVE_INFINITY,
      HAS_NEGATIVE_INFINITY,
      HAS_NEGATIVE_INFINITY,
    );
    const overview = { ...overviewOf([1], [1], [NaN], [0, 1]), flags };
    const { valueOf } = scaleOver(0, 1, { reduction: "mean" });
    expect([0, 1, 2, 3].map((bin) => valueOf(overview, bin))).toEqual([NaN, Infinity, -Infinity, 0.5]);
  });
});
