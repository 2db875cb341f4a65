import fc from "fast-check";
import { expect, test } from "vitest";
import { COLOUR_MAPS, pixelOfColour } from "../../drawing/colour-maps.ts";
import { Ruler } from "../../drawing/ruler.ts";
import { torch } from "../../library/torch.ts";
import { hist, imshow, plot, scatter } from "../plots.ts";
import { figureOf } from "../testing/screen.ts";
import { sampleChart } from "./sample-chart.ts";
import { sampleImage } from "./sample-image.ts";

const sample = (handle, width = 100) => sampleChart(figureOf(handle), width, 50);

test("a line keeps the extremes of every column, and only points of its own, in order", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 2, size: "large" }),
      async (ys) => {
        const {
          x: range,
          series: [{ x, y }],
        } = await sample(plot(ys), 7);
        const columnOf = (at) => Math.floor(new Ruler(range, "linear").fractionOf(at) * 7);
        expect([...y]).toEqual([...x].map((at) => ys[at]));
        expect(x).toEqual(x.toSorted());
        for (let column = 0; column < 7; column++) {
          const all = ys.filter((_, at) => columnOf(at) === column);
          const kept = y.filter((_, at) => columnOf(x[at]) === column);
          expect(kept.length).toBeLessThanOrEqual(4);
          expect([Math.min(...kept), Math.max(...kept)]).toEqual([Math.min(...all), Math.max(...all)]);
        }
      },
    ),
  ));

test("what has no place makes a gap and is counted, and y fits what is within the limits of x", async () => {
  const whole = await sample(plot([1, NaN, 2, 0, Infinity, 3], { yscale: "log" }));
  expect([...whole.series[0].y]).toEqual([1, NaN, 2, NaN, 3]);
  expect(whole).toMatchObject({ gaps: [1, 3, 4], skipped: { nan: 1, infinite: 1, nonPositive: 1 } });

  const squares = torch.arange(200_000).double().square();
  for (const data of [[squares], [torch.arange(200_000), squares]]) {
    const { y, series } = await sample(plot(...data, { xlim: [70_000.25, 70_000.75] }));
    expect([...series[0].x]).toEqual(expect.arrayContaining([70_000, 70_001]));
    expect([y.low, y.high].map((end) => Math.round(Math.sqrt(end)))).toEqual([70_000, 70_001]);
  }
});

test("a scatter accounts for every point and keeps an outlier, as does a line too tangled to join", async () => {
  const [x, y] = [torch.rand(200_000), torch.rand(200_000)];
  y.select(0, 123_456).fill_(5);
  for (const draw of [scatter, plot]) {
    const [points] = (await sample(draw(x, y))).series;
    expect(points.x.length).toBeLessThan(400);
    expect(points.counts.reduce((a, b) => a + b)).toBe(200_000);
    expect(points.counts[points.y.indexOf(5)]).toBe(1);
  }
});

test("any values and any one limit give axes that have a length and ticks", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.double(), { maxLength: 3 }),
      fc.constantFrom(plot, scatter, hist),
      fc.constantFrom("linear", "log"),
      fc.constantFrom(undefined, [5, null], [null, 5]),
      async (values, draw, scale, ylim) => {
        const options = { xscale: scale, yscale: scale, ylim };
        const { x, y } = await sample(draw === hist ? hist(values, options) : draw(values, values, options));
        for (const range of [x, y]) {
          const ruler = new Ruler(range, scale);
          expect([ruler.fractionOf(range.low), ruler.fractionOf(range.high)]).toEqual([0, 1]);
          expect(ruler.ticks(8).length).toBeGreaterThan(0);
        }
      },
    ),
    { numRuns: 500 },
  ));

test("an image has its colours, and a spike or a NaN shows through when it is made smaller", async () => {
  const pixels = async (handle, side = 8) => [...(await sampleImage(figureOf(handle), side, side)).pixels];
  const [black, white] = ["black", "white"].map(pixelOfColour);
  expect(await pixels(imshow([[0, 2, 9]], { cmap: "gray_r", vmin: 1, vmax: 2 }))).toEqual([
    white,
    black,
    black,
  ]);
  const colours = ["red", "blue"].map(pixelOfColour);
  const channels = torch.tensor([[[1, 0]], [[0, 0]], [[0, 1]]]);
  for (const image of [channels, channels.mul(255).long(), channels.mul(6).sub(3)])
    expect(await pixels(imshow(image))).toEqual(colours);

  const large = torch.zeros(100, 100);
  large.select(0, 3).select(0, 77).fill_(1);
  large.select(0, 77).select(0, 3).fill_(NaN);
  expect(await pixels(imshow(large, { cmap: "gray" }), 2)).toEqual([
    black,
    white,
    pixelOfColour(COLOUR_MAPS.grey.marks.nan),
    black,
  ]);
  large.select(0, 77).select(0, 3).fill_(-Infinity);
  const bright = pixelOfColour(COLOUR_MAPS.grey.marks.loneNegativeInfinity);
  expect(await pixels(imshow(large, { cmap: "gray" }), 2)).toEqual([black, white, bright, black]);
});
