// Scans of values at the ends of float64, and of tensors that take many pieces.
import { afterEach, expect, test } from "vitest";
import { NO_TOLERANCE } from "../protocol/checkpoint-comparison.ts";
import { REDUCTIONS } from "../protocol/scans.ts";
import { collectGarbage } from "./host.ts";
import { torch } from "../library/torch.ts";
import { engineStatus, readTile } from "./inspect.ts";
import {
  findNonFinite,
  scanDifference,
  scanHistogram,
  scanOverview,
  scanPercentiles,
  scanReductions,
  scanStatistics,
} from "./inspect-scans.ts";
import { counting, doubles, floats, LAYOUTS, longs } from "./testing/tensors.ts";

const threads = torch.getNumThreads();
afterEach(() => torch.setNumThreads(threads));

const statisticsOf = (tensor) => scanStatistics(tensor.cdata).result;
const RAMP = 3_000_001;
/** Of RAMP values that rise evenly from 0 to 1. */
const RAMP_DEVIATION = Math.sqrt((RAMP * (RAMP + 1)) / 12) / (RAMP - 1);

test.each([
  [1, 2 ** -40],
  [1e-300, 9e-300],
  [1e308, 7e307],
  [-1e308, 1e308],
])("a ramp from %d that rises by %d keeps its mean, spread and median", async (low, rise) => {
  const ramp = counting(RAMP)
    .div(RAMP - 1)
    .mul(rise)
    .add(low);
  const { mean, deviation } = await statisticsOf(ramp);
  const [median] = await scanPercentiles(ramp.cdata, [0.5]).result;
  const overview = await scanOverview(ramp.cdata, [RAMP]).result;
  expect(mean / (low + rise / 2)).toBeCloseTo(1, 14);
  expect(deviation / rise / RAMP_DEVIATION).toBeCloseTo(1, 6);
  expect((overview.mean[0] - low) / rise).toBeCloseTo(0.5, 2);
  expect(median).toBe(ramp.get((RAMP - 1) / 2));
});

test("values whose range overflows are still summed, binned and interpolated", async () => {
  const { cdata } = doubles([-1.5e308, 5e-324, 1.5e308, Number.MAX_VALUE]);
  expect(await scanStatistics({ ...cdata, shape: [3] }).result).toMatchObject({
    mean: 0,
    deviation: 1.5e308,
    smallestMagnitude: 5e-324,
  });
  expect((await scanHistogram(cdata, [-Number.MAX_VALUE, 0, Number.MAX_VALUE]).result).counts).toEqual([
    1, 3,
  ]);
  expect(await scanPercentiles({ ...cdata, shape: [2], strides: [2] }, [0.5]).result).toEqual([0]);
});

test("a magnitude is right where its square would overflow or vanish", async () => {
  for (const unit of [2 ** 1020, 2 ** -1070, 2 ** -530, 1]) {
    const { max } = await statisticsOf(torch.complex(doubles([3 * unit]), doubles([-4 * unit])));
    expect(max.value).toBe(5 * unit);
  }
});

test("64-bit integers that a float64 cannot tell apart stay exact", async () => {
  const near = longs([1n, 0n, 2n, 0n, 2n].map((step) => -(2n ** 63n) + step));
  expect(await statisticsOf(near)).toMatchObject({
    min: { value: -(2n ** 63n), index: [1] },
    max: { value: -(2n ** 63n) + 2n, index: [2] },
    deviation: 1,
  });
  const top = torch.tensor([2n ** 64n - 2n, 2n ** 64n - 1n], "uint64");
  expect((await statisticsOf(top)).max).toEqual({ value: 2n ** 64n - 1n, index: [1] });
  expect(await readTile({ ...top.cdata, minus: top.flip(0).cdata })).toEqual(Float64Array.of(-1, 1));
});

test.each(Object.keys(LAYOUTS))("one spike and one NaN are found among many pieces: %s", async (layout) => {
  const plain = torch
    .zeros(3, 700, 1500)
    .float()
    .set([1, 650, 1499], 9)
    .set([2, 3, 4], 9)
    .set([2, 699, 0], NaN);
  const tensor = LAYOUTS[layout](plain);
  const { cdata } = tensor;
  expect(await statisticsOf(tensor)).toMatchObject({
    min: { value: 0, index: [0, 0, 0] },
    max: { value: 9, index: [1, 650, 1499] },
    mean: 18 / (tensor.numel() - 1),
    zeroCount: tensor.numel() - 3,
    nanCount: 1,
  });
  const { max, mean, flags } = await scanOverview(cdata, [2, 400, 1100]).result;
  expect([...max]).toEqual([0, 0, 0, 9, 9, 0, 0, 0]);
  expect([mean[3], mean[4], ...flags]).toEqual([9 / 240_000, 9 / 440_000, 0, 0, 0, 0, 0, 0, 1, 0]);
  expect(await findNonFinite(cdata, [2, 699, 1]).result).toEqual([2, 699, 0]);
  expect(await scanPercentiles(cdata, [0.999, 1]).result).toEqual([0, 9]);
  const other = plain.clone().set([2, 0, 7], 1).set([0, 699, 1], -1);
  expect(await scanDifference({ ...cdata, minus: other.cdata }, NO_TOLERANCE).result).toMatchObject({
    count: 2,
    worst: [0, 699, 1],
  });
});

test("no answer depends on the number of threads", async () => {
  const [a, b] = [torch.randn(2100, 4100), torch.randn(4100, 2100).t()];
  const answersOn = (count) => {
    torch.setNumThreads(count);
    const scans = [
      scanStatistics(a.cdata),
      scanOverview(b.cdata, [1500, 300]),
      scanDifference({ ...a.cdata, minus: b.cdata }, NO_TOLERANCE),
    ];
    return Promise.all(scans.map(({ result }) => result));
  };
  expect(await answersOn(5)).toEqual(await answersOn(1));
});

test("a broadcast dimension is read once, however long it is", async () => {
  const tensor = floats([NaN, 1, 3]).expand(1e12, 3);
  expect(await statisticsOf(tensor)).toMatchObject({ mean: 2, nanCount: 1e12, deviation: expect.closeTo(1) });
  expect(await scanPercentiles(tensor.cdata, [0.25, 0.5]).result).toEqual([1, 2]);
  expect(await findNonFinite(tensor.cdata, [5e11, 0]).result).toEqual([5e11 + 1, 0]);
});

/** 2^40 elements, in rows that overlap. */
const endless = (tensor) => ({ ...tensor.cdata, shape: [2 ** 20, 2 ** 20], strides: [1, 1] });

test("tiles and small scans pass endless ones, which show progress and can be cancelled", async () => {
  const ones = torch.ones(2 ** 21);
  const scans = Array.from({ length: 4 * threads + 4 }, () => scanStatistics(endless(ones)));
  await expect.poll(() => Math.max(...scans.map((scan) => scan.progress()))).toBeGreaterThan(0);
  expect((await statisticsOf(ones)).mean).toBe(1);
  expect(await readTile({ ...ones.cdata, shape: [1] })).toEqual(Float64Array.of(1));
  expect(Math.max(...scans.map((scan) => scan.progress()))).toBeLessThan(1);
  for (const scan of scans) scan.cancel();
  await Promise.all(scans.map(({ result }) => expect(result).rejects.toThrow("cancelled")));
});

test("a scan holds its bytes while it runs, and no longer", async () => {
  collectGarbage();
  const before = engineStatus().tensorBytes;
  const scan = (() => scanStatistics(endless(torch.ones(2 ** 21))))();
  collectGarbage();
  const during = engineStatus().tensorBytes;
  scan.cancel();
  await expect(scan.result).rejects.toThrow("cancelled");
  expect([during, engineStatus().tensorBytes]).toEqual([before + 8 * 2 ** 21, before]);
});

test("writing to a tensor while it is scanned does no harm", async () => {
  const tensor = torch.randn(2 ** 22);
  const { cdata } = tensor;
  const scans = [
    scanStatistics(cdata),
    scanHistogram(cdata, [-1, 0, 1]),
    scanHistogram(cdata, [-1, 0, 1e-9, 1e9]),
    scanPercentiles(cdata, [0, 0.3, 1]),
  ];
  for (const value of [NaN, 1e308, -Infinity, 0, NaN, -1]) tensor.fill_(value);
  const [{ count }, , , percentiles] = await Promise.all(scans.map(({ result }) => result));
  expect([count, percentiles.some(Number.isNaN)]).toEqual([2 ** 22, false]);
});

test("the addon refuses a request that makes no sense", () => {
  const tensor = counting(2, 3);
  const { cdata } = tensor;
  const refusals = [
    [() => scanStatistics({ ...cdata, minus: tensor.t().cdata }), "one shape"],
    [() => scanStatistics({ ...cdata, minus: { ...cdata, offset: 1 } }), "outside its storage"],
    [() => scanHistogram(cdata, [1]), "from 1 to 1024 bins"],
    [() => scanHistogram(cdata, [1, 0]), "must not fall"],
    [() => scanHistogram(cdata, [0, NaN]), "must be finite"],
    [() => scanPercentiles(cdata, [NaN]), "from 0 to 1"],
    [() => scanPercentiles(cdata, Array(17).fill(0)), "at most 16"],
    [() => scanOverview(cdata, [1]), "for each dimension"],
    [() => scanOverview(cdata, [1, 0]), "above 0"],
    [() => scanOverview(endless(torch.ones(2 ** 21)), [1, 2 ** 19]), "at most 1048576 bins"],
    [() => findNonFinite(cdata, [0]), "for each dimension"],
    [() => findNonFinite(cdata, [0, 3]), "outside the tensor"],
    [() => scanDifference(cdata, NO_TOLERANCE), "two tensors"],
    [() => scanDifference({ ...cdata, minus: cdata }, { absolute: -1, relative: 0 }), "negative"],
  ];
  for (const [start, message] of refusals) expect(start).toThrow(message);
});

test.each([[[0]], [[1]], [[2]], [[0, 2]], [[0, 1, 2]]])(
  "reductions over %j join their pieces",
  async (dims) => {
    torch.manualSeed(0);
    // Far from zero, so that a spread which is taken about zero would be lost.
    const x = torch.randn(150, 130, 170).add(1e9);
    const about = x.sub(1e9);
    const expected = {
      max: x.amax(dims, true),
      min: x.amin(dims, true),
      mean: x.mean(dims, true),
      sum: x.sum(dims, true),
      std: about.std(dims, { keepdim: true }),
      norm: x.square().sum(dims, true).sqrt(),
      absMax: x.amax(dims, true),
    };
    for (const laid of [x, x.permute(2, 0, 1).contiguous().permute(1, 2, 0)]) {
      const found = await scanReductions(laid.cdata, { dims, reductions: REDUCTIONS }).result;
      REDUCTIONS.forEach((name, row) =>
        expect(found.select(0, row).div(expected[name]).sub(1).abs().max().item(), name).toBeLessThan(1e-12),
      );
    }
  },
);

test.each([
  [1e-300, 1e300],
  [1e200, 1e200],
  [1, 1e30],
])("tensors of sizes %d and %d have a cosine", async (ofA, ofB) => {
  const [a, b] = [doubles([3, 4]).mul(ofA), doubles([4, 3]).mul(ofB)];
  const found = await scanDifference({ ...a.cdata, minus: b.cdata }, NO_TOLERANCE).result;
  expect(found.cosine).toBeCloseTo(24 / 25, 14);
  expect(found.normA / ofA).toBeCloseTo(5, 13);
  expect(found.normB / ofB).toBeCloseTo(5, 13);
});
