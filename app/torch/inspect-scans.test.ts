import fc from "fast-check";
import { expect, test } from "vitest";
import { REDUCTIONS } from "../protocol/scans.ts";
import { readTile } from "./inspect.ts";
import {
  findNonFinite,
  scanDifference,
  scanHistogram,
  scanOverview,
  scanPercentiles,
  scanReductions,
  scanStatistics,
} from "./inspect-scans.ts";
import { indexAt } from "./layout/shape.ts";
import { describeOnEachInstructionSet } from "./testing/instruction-sets.ts";
import {
  binsOf,
  countOf,
  extremeOf,
  meanOf,
  operands,
  partsOf,
  percentileOf,
  REDUCERS,
  sampleOf,
} from "./testing/scan-references.ts";
import { valuesOf } from "./testing/tensors.ts";

const RUNS = 60;

function property(name, inputs, extra, check) {
  test(name, () =>
    fc.assert(
      fc.asyncProperty(inputs, extra, (recipe, drawn) => check(sampleOf(...recipe), drawn)),
      { numRuns: RUNS },
    ),
  );
}

/** Relative to `size`, where rounding errors grow with more than the result. */
function expectNear(actual, expected, size = expected) {
  if (Number.isFinite(expected))
    expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-12 * Math.abs(size));
  else expect(actual).toBe(expected);
}

/** JavaScript and C round a magnitude differently, so a tie among complex elements may break either way. */
const realOperands = (fewest) =>
  operands(fewest).filter(([, ...made]) => made.every(({ dtype }) => !dtype.startsWith("complex")));
const unsigned = (value) => (value === 0 ? 0 : value);
const none = fc.constant(null);

describeOnEachInstructionSet(() => {
  property("a tile holds each value", operands(), none, async ({ operand, integers, parts, hasParts }) => {
    const expected = integers ?? (hasParts ? parts.flat() : parts.map(([real]) => real));
    expect([...(await readTile(operand))]).toEqual(expected);
  });

  property("statistics", operands(), none, async ({ operand, values, integers, hasParts }) => {
    const found = await scanStatistics(operand).result;
    expect(found).toMatchObject({
      count: values.length,
      zeroCount: countOf(values, (value) => value === 0),
      nanCount: countOf(values, Number.isNaN),
      positiveInfinityCount: countOf(values, (value) => value === Infinity),
      negativeInfinityCount: countOf(values, (value) => value === -Infinity),
    });
    const [min, max] = [(x, y) => x < y, (x, y) => x > y].map((beats) =>
      extremeOf(integers ?? values, operand.shape, beats),
    );
    if (!min) return void expect(found).toMatchObject({ min, max, mean: null, deviation: null });
    if (!hasParts) expect(found).toMatchObject({ min, max });
    expectNear(Number(found.min.value), Number(min.value));
    expectNear(Number(found.max.value), Number(max.value));

    const finite = values.filter(Number.isFinite);
    const size = Math.max(-Number(min.value), Number(max.value));
    const mean = meanOf(finite);
    const variance =
      (meanOf(finite.map((value) => (value - mean) ** 2)) * finite.length) / (finite.length - 1);
    expectNear(found.mean, mean, size);
    expectNear(found.deviation, finite.length > 1 ? Math.sqrt(variance) : null, size);
    const magnitudes = finite.filter(Boolean).map(Math.abs);
    expectNear(found.smallestMagnitude, magnitudes.length > 0 ? Math.min(...magnitudes) : null);
  });

  const thirds = fc.integer({ min: -40, max: 40 }).map((value) => value / 3);
  const edgeLists = fc.oneof(
    fc.array(thirds, { minLength: 2, maxLength: 70 }).map((edges) => edges.sort((x, y) => x - y)),
    fc
      .tuple(thirds, fc.constantFrom(1 / 3, 0.1, 1), fc.constantFrom(2, 3, 8, 65, 1025))
      .map(([first, width, length]) => Array.from({ length }, (_, edge) => first + edge * width)),
  );
  property("a histogram", realOperands(), edgeLists, async ({ operand, values }, edges) => {
    const expected = { counts: edges.slice(1).fill(0), below: 0, above: 0 };
    for (const value of values.filter(Number.isFinite)) {
      if (value < edges[0]) expected.below++;
      else if (value > edges.at(-1)) expected.above++;
      else
        expected.counts[
          Math.min(
            countOf(edges, (edge) => edge <= value),
            edges.length - 1,
          ) - 1
        ]++;
    }
    expect(await scanHistogram(operand, edges).result).toEqual(expected);
  });

  const fractionLists = fc.array(
    fc.oneof(
      fc.nat(1),
      fc.nat(1000).map((share) => share / 1000),
    ),
    { maxLength: 5 },
  );
  property("percentiles", realOperands(), fractionLists, async ({ operand, values }, fractions) => {
    const sorted = values.filter(Number.isFinite).sort((x, y) => x - y);
    expect((await scanPercentiles(operand, fractions).result).map(unsigned)).toEqual(
      fractions.map((fraction) => unsigned(percentileOf(sorted, fraction))),
    );
  });

  const binShapes = fc.array(fc.constantFrom(1, 1, 2, 3, 16, 40, 700, 1500, 1e9), {
    minLength: 4,
    maxLength: 4,
  });
  property("an overview", realOperands(), binShapes, async ({ operand, values }, sizes) => {
    const binShape = sizes.slice(0, operand.shape.length);
    const bins = binsOf(values, operand.shape, binShape);
    const { min, max, mean, flags } = await scanOverview(operand, binShape).result;
    const finite = bins.map((bin) => bin.filter(Number.isFinite));
    const each = (reduce) => finite.map((bin) => (bin.length > 0 ? unsigned(reduce(...bin)) : NaN));
    expect([...min.map(unsigned)]).toEqual(each(Math.min));
    expect([...max.map(unsigned)]).toEqual(each(Math.max));
    expect([...flags]).toEqual(
      bins.map((bin) => bin.includes(NaN) + 2 * bin.includes(Infinity) + 4 * bin.includes(-Infinity)),
    );
    const isOff = (bin, at) =>
      bin.length === 0
        ? !Number.isNaN(mean[at])
        : !(Math.abs(mean[at] - meanOf(bin)) <= 1e-12 * Math.max(-min[at], max[at]));
    expect(finite.filter(isOff)).toEqual([]);
  });

  property(
    "the next non-finite element",
    operands(),
    fc.tuple(fc.option(fc.nat()), fc.integer({ min: 1, max: 7 })),
    async ({ operand, values }, [drawn, kinds]) => {
      const wanted = [NaN, Infinity, -Infinity].filter((_, bit) => kinds & (1 << bit));
      const start = drawn === null || values.length === 0 ? -1 : drawn % values.length;
      const all = [...values.keys()].filter((position) => wanted.includes(values[position]));
      const next = all.find((position) => position > start) ?? all[0];
      expect(
        await findNonFinite(operand, start < 0 ? null : indexAt(start, operand.shape), kinds).result,
      ).toEqual(next === undefined ? null : indexAt(next, operand.shape));
    },
  );

  property(
    "reductions",
    operands(),
    fc.tuple(fc.nat(15), fc.boolean(), fc.shuffledSubarray([...REDUCTIONS], { minLength: 1 })),
    async ({ operand, values }, [mask, skipsNaN, reductions]) => {
      const dims = [...operand.shape.keys()].filter((dim) => mask & (1 << dim));
      const start = () => scanReductions(operand, { dims, reductions, skipsNaN });
      if (values.length === 0) return void expect(start).toThrow("no elements to reduce");
      const binShape = operand.shape.map((size, dim) => (dims.includes(dim) ? size : 1));
      const bins = binsOf(values, operand.shape, binShape).map((bin) =>
        bin.filter((value) => !skipsNaN || !Number.isNaN(value)),
      );
      const found = valuesOf(await start().result);
      const expected = reductions.flatMap((name) =>
        bins.map((bin) => [REDUCERS[name](bin), REDUCERS.sum(bin.map(Math.abs))]),
      );
      expect(found).toHaveLength(expected.length);
      const isWrong = ([value, size], at) =>
        !Object.is(unsigned(found[at]), unsigned(value)) &&
        !(
          Number.isFinite(value) &&
          Math.abs(found[at] - value) <= 1e-12 * (Number.isFinite(size) ? size : Math.abs(value))
        );
      expect(expected.findIndex(isWrong)).toBe(-1);
    },
  );

  property("a difference", operands(2), fc.nat(2), async ({ operand, a, b, parts, hasParts }, level) => {
    const tolerance = { absolute: level * 1.01, relative: level * 0.11 };
    const distances = parts.map((pair, at) => {
      const [x, y] = [partsOf(a[at]), partsOf(b[at])];
      const apart = (part, which) =>
        Number.isNaN(part) ? (Object.is(x[which], y[which]) ? 0 : Infinity) : part;
      return Math.hypot(...pair.map(apart));
    });
    const magnitude = (value) => Math.hypot(...partsOf(value));
    const norm = (values) => Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0));
    const isOutside = (distance, at) =>
      distance === Infinity || distance > tolerance.absolute + tolerance.relative * magnitude(b[at]);
    const largest = Math.max(0, ...distances);

    const found = await scanDifference(operand, tolerance).result;
    expect(found).toMatchObject({
      count: countOf(distances, Boolean),
      outsideCount: countOf(distances, isOutside),
    });
    expectNear(found.largest, largest);
    const [x, y] = [a, b].map((side) =>
      side.flatMap(partsOf).map((part) => (Number.isFinite(part) ? part : 0)),
    );
    expectNear(found.normA, norm(x));
    expectNear(found.normB, norm(y));
    expectNear(found.distance, norm(distances));
    expectNear(found.relative, largest && norm(distances) / norm(x));
    const cosine = x.reduce((sum, part, at) => sum + part * y[at], 0) / norm(x) / norm(y);
    if (largest === Infinity || Number.isNaN(cosine)) expect(found.cosine).toBeNull();
    else expectNear(found.cosine, cosine, 1);
    if (!hasParts)
      expect(found.worst).toEqual(largest ? indexAt(distances.indexOf(largest), operand.shape) : []);
  });
});
